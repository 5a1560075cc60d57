#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

/// What stands between two words, made fit for a single line.
struct Joint {
  enum class Role { plain, space, terminal, open, close };
  struct Sign {
    Role role;
    std::string text;
    std::string partner = {};  ///< The other half of a quote or bracket.
    bool bracket = false;
  };

  /// Reads the bytes between two words. A joint that `ends_sentence` gets a `full_stop` if it has no terminal.
  static Joint parse(std::string_view gap, bool ends_sentence, std::string_view full_stop);

  /// The signs that close the sentence before, and those that open the one after.
  std::span<const Sign> closing() const;
  std::span<const Sign> opening() const;

  std::vector<Sign> signs;
  bool ends_sentence = false;
};

/// A file's words, widened to take in the apostrophes of "'tis" and "sailors'", which are no quotes.
std::vector<Extent> with_apostrophes(const Corpus::File& file, std::span<const Token> tokens);

}  // namespace maxorder
