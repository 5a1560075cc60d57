#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <utility>

#include "maxorder/support/wide.hpp"

namespace maxorder {

/// The least of the values above zero, and the greatest. Both are zero if all are.
template <class Value>
std::pair<Wide, Wide> positive_range(std::span<const Value> values) {
  // Independent lanes, which the compiler will keep in vectors.
  constexpr std::size_t lanes = 64 / sizeof(Value);
  constexpr Value top = std::numeric_limits<Value>::max();
  std::array<Value, lanes> least{};
  std::array<Value, lanes> greatest{};
  least.fill(top);
  const auto consider = [&](std::size_t lane, Value value) {
    const Value positive = value + (value == 0 ? top : 0);
    least[lane] = positive < least[lane] ? positive : least[lane];
    greatest[lane] = value > greatest[lane] ? value : greatest[lane];
  };
  for (; values.size() >= lanes; values = values.subspan(lanes)) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < lanes; ++lane) consider(lane, values[lane]);
  }
  for (const Value value : values) consider(0, value);
  if (std::ranges::max(greatest) == 0) return {};
  return {std::ranges::min(least), std::ranges::max(greatest)};
}

/// The least does not matter where nothing underflows.
inline std::pair<Wide, Wide> positive_range(std::span<const Wide> values) {
  Wide greatest;
  for (const Wide value : values) greatest = std::max(greatest, value);
  return {greatest, greatest};
}

}  // namespace maxorder
