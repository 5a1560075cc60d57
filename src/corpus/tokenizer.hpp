#pragma once

#include <memory>
#include <string_view>
#include <unicode/brkiter.h>

#include "maxorder/corpus/token.hpp"
#include "maxorder/support/memory.hpp"
#include "src/support/interner.hpp"

namespace maxorder {

/// A text as tokens, with the bytes that each came from.
struct Tokenized {
  Buffer<Token> tokens;
  Buffer<Extent> extents;
};

/// Splits texts into tokens, which it numbers in order of first appearance.
class Tokenizer {
 public:
  /// With `unwraps`, a word goes on in the next line after a soft hyphen, and between two letters of a script without
  /// spaces.
  explicit Tokenizer(Tokens kind, bool unwraps = false);

  Tokenized split(std::string_view text);
  Interner& spellings() { return spellings_; }
  Strings take_spellings() && { return std::move(spellings_).take_strings(); }

 private:
  struct Piece {
    Token token;
    Extent extent;
  };

  void split_at_space(std::string_view text, Tokenized& result);
  void split_characters(std::string_view text, Tokenized& result);
  void append(std::string_view chunk, std::size_t offset, Tokenized& result);
  void find_words(std::string_view chunk);
  template <class Visit>
  void for_each_segment(std::string_view text, const Visit& visit);

  Tokens kind_;
  bool unwraps_;
  std::unique_ptr<icu::BreakIterator> breaks_;
  Interner spellings_;
  // A chunk is what stands between white space. No word spans two, so ICU needs to see each distinct chunk only once.
  Interner chunks_;
  Buffer<Piece> pieces_;
  Buffer<std::size_t> first_piece_{0};
};

}  // namespace maxorder
