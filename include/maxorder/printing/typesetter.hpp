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

 private:
  void set_words(std::span<const Token> tokens, std::string& text, std::span<const Break> breaks,
                 bool is_one_sentence) const;

  Vocabulary vocabulary_;
  std::shared_ptr<const Habits> habits_;  // for words alone
};

}  // namespace maxorder
