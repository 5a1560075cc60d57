#pragma once

// A hyphen may stand for a space or for nothing: "well-known" is "well known", and "to-day" is "today". The corpus
// decides. Two words with a hyphen between them are one token if it has that word in one piece anywhere.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/corpus/tokenizer.hpp"

namespace maxorder {

/// A hyphen between two words.
struct Hyphen {
  enum class Kind {
    plain,  ///< Alone, or before a space that was once a line end.
    line_end,
    obscured,  ///< Among other signs, such as quotes, which printing may drop.
  };
  std::size_t word;  ///< The index of the word after it.
  Kind kind;
};

/// A text of words that is being read.
struct Draft {
  Draft(std::string_view source, Tokenized& split);

  /// Makes one token of two with a hyphen between them, from the left, wherever `solid` gives a known one for them.
  void join(const std::function<Token(std::span<const Token>)>& solid);

  std::string_view text;
  Tokenized* words;
  std::vector<Hyphen> hyphens;  ///< In order. Those that have joined two words are gone.
};

/// The letters of some tokens, with nothing between them.
std::string letters_of(std::span<const Token> parts, const Interner& spellings);

/// The hyphenated words of a corpus.
class Compounds {
 public:
  Compounds() = default;
  /// Learns them, and joins those of the texts that are one token.
  Compounds(std::span<Draft> drafts, Interner& spellings);

  /// The offsets at which the corpus hyphenates a word with these letters, in order.
  std::span<const std::uint32_t> breaks(std::string_view letters) const;
  /// If the corpus puts a hyphen between these words: whether they are parts of a word that it has in one piece too.
  std::optional<bool> is_solid(std::string_view left, std::string_view right) const;
  /// Calls `visit(left, right)` for each two words of which that is true.
  void for_each_solid(const std::function<void(std::string_view, std::string_view)>& visit) const;

 private:
  void add(std::span<const Token> parts, const Interner& spellings);

  Interner letters_;
  std::vector<std::vector<std::uint32_t>> breaks_;  // by letters
  Interner pairs_;                                  // with a space between them
  std::vector<bool> is_solid_;                      // by pair
};

}  // namespace maxorder
