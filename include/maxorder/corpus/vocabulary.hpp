#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "maxorder/corpus/token.hpp"

namespace maxorder {

class Compounds;
class Strings;

/// A text as tokens, with the bytes that each came from.
struct Reading {
  Sequence tokens;
  std::vector<Extent> extents = {};

  // What it takes to split the same letters into other words.
  std::vector<std::string> unknown_words = {};  ///< The spelling of each `unknown_token`, in order.
  std::vector<std::uint32_t> hyphenated = {};   ///< The words that a hyphen stands before, in order.
};

/// A phrase with a choice of tokens at each place.
using Choices = std::vector<Sequence>;
/// Reads the names in a constraint. It gives no places for a text without any, and throws UnknownToken for a name that
/// the corpus lacks.
using Lookup = std::function<Choices(std::string_view)>;

/// A corpus's distinct tokens, numbered from 0, the most frequent first.
class Vocabulary {
 public:
  Vocabulary(Tokens kind, std::span<const std::string_view> spellings);
  /// Of spellings that are distinct already.
  Vocabulary(Tokens kind, Strings spellings, Compounds compounds);

  Tokens kind() const { return kind_; }
  std::size_t size() const;

  /// A token as it is compared: for `words`, in lower case. Throws InputError if there is no such token.
  std::string_view spelling(Token token) const;

  std::vector<std::string> spellings(std::span<const Token> tokens) const;
  /// The spellings in a row, with spaces between them unless they are characters.
  std::string join(std::span<const Token> tokens) const;
  void append(std::span<const Token> tokens, std::string& text) const;

  /// The one token that `word` is, folded as the corpus was. Throws InputError, with the closest spellings, if the
  /// corpus lacks it.
  Token at(std::string_view word) const;

  /// The tokens of a phrase, of which there is at least one. Throws as `at` does.
  Sequence parse(std::string_view phrase) const;

  /// Any texts as tokens, with `unknown_token` for those that the corpus lacks.
  std::vector<Reading> read(std::span<const std::string_view> texts) const;
  Reading read(std::string_view text) const { return read(std::span(&text, 1)).front(); }

  /// Throws InputError if there is no such token.
  void check(Token token) const;

  /// The token with exactly this spelling, or `unknown_token`.
  Token find(std::string_view spelling) const;
  /// Whether a longer token starts with these characters. Only its first `longest_prefix` bytes count.
  bool has_prefix(std::string_view letters) const;
  static constexpr std::size_t longest_prefix = 120;

  const Compounds& compounds() const;

 private:
  struct Data;
  Tokens kind_;
  std::shared_ptr<const Data> data_;
};

}  // namespace maxorder
