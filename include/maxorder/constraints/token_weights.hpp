#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "maxorder/corpus/token.hpp"

namespace maxorder {

/// A function of the token that has one value nearly everywhere.
template <class Value>
struct ByToken {
  Value otherwise;
  std::vector<std::pair<Token, Value>> listed = {};  ///< In order of token.

  Value operator()(Token token) const {
    const auto entry = std::ranges::lower_bound(listed, token, {}, &std::pair<Token, Value>::first);
    return entry != listed.end() && entry->first == token ? entry->second : otherwise;
  }

  auto operator<=>(const ByToken&) const = default;
};

/// A weight for every token. 0 forbids it.
using TokenWeights = ByToken<double>;

TokenWeights operator*(const TokenWeights& a, const TokenWeights& b);

/// 1 for these tokens, and 0 for all others.
TokenWeights only(Sequence tokens);

}  // namespace maxorder
