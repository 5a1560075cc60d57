#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace maxorder {

/// A token's number in its vocabulary. It is an `int`, as the values of Gecode's variables are.
using Token = int;
using Sequence = std::vector<Token>;

/// Stands for a word that the vocabulary lacks.
inline constexpr Token unknown_token = -1;

/// What a token is.
enum class Tokens {
  words,  ///< A word by Unicode's rules, normalised and case-folded.
  chars,  ///< A user-perceived character.
  raw,    ///< Whatever stands between white space.
};

/// Where a token stands in a text, in bytes.
struct Extent {
  std::uint32_t begin;
  std::uint32_t end;

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

}  // namespace maxorder
