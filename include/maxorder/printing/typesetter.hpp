#pragma once

#include <memory>
#include <span>
#include <string>

#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

class Habits;

/// Turns tokens back into text. Words get the capitals and the punctuation that the corpus gives them in the same
/// company, with quotes and brackets balanced. Cheap to copy and to share between threads.
class Typesetter {
 public:
  /// Starts a line of verse, and so with a capital.
  struct Break {
    std::size_t word;
    std::string_view space;
  };

  explicit Typesetter(const Corpus& corpus);

  std::string text(std::span<const Token> tokens, std::span<const Break> breaks = {}) const;
  /// The same, with no sentence ending inside it.
  std::string sentence(std::span<const Token> tokens) const;
  void append(std::span<const Token> tokens, std::string& text, std::span<const Break> breaks = {}) const;

  /// The length of the text, in Unicode code points.
  std::size_t characters(std::span<const Token> tokens) const;
  /// No text of `length` tokens that begins with these is shorter.
  std::size_t least_characters(std::span<const Token> prefix, std::size_t length) const;

  /// Whether it prints the tokens as they are spelt, whatever their company.
  bool is_plain() const { return !habits_; }
  /// No text is shorter than the sum of its tokens' `least`, less one `space`. A plain one is just so long.
  struct Widths {
    std::vector<int> least;  ///< By token.
    int space = 0;
    // Unless it is plain:
    double share = 1;  ///< Of the corpus's printed length, that such sums account for.
    double mean = 0;   ///< Of what a word of the corpus adds to that length.
    double variance = 0;
  };
  const Widths& widths() const;

 private:
  struct Kept;

  Widths measure_widths() const;
  bool is_spaced() const;
  void set_words(std::span<const Token> tokens, std::string& text, std::span<const Break> breaks,
                 bool is_one_sentence) const;

  Vocabulary vocabulary_;
  std::shared_ptr<const Habits> habits_;  // for words alone
  std::shared_ptr<const Kept> kept_;
};

}  // namespace maxorder
