#pragma once

#include <numeric>

#include "src/automaton/states.hpp"
#include "src/support/random.hpp"

namespace maxorder {

/// A sequence under way.
struct Walk {
  Random random;
  Sequence tokens = {};
  State state = 0;
  std::uint32_t stage = 0;
};

/// Lays weights end to end, and finds the one under a point. It is given their running sums, and returns their number
/// if the point lies past them all. It never finds a weight of zero.
template <class Weight>
std::size_t index_under(std::span<const Weight> sums, Weight point) {
  constexpr std::size_t few = 16;  // that are quicker to count than to search
  const auto is_passed = [&](Weight sum) { return sum <= point; };
  if (sums.size() <= few) return static_cast<std::size_t>(std::ranges::count_if(sums, is_passed));
  return static_cast<std::size_t>(std::ranges::partition_point(sums, is_passed) - sums.begin());
}

/// Draws an index by weight; their number if all are zero. The point stays below the total, as a uniform draw is at
/// most 1 - 2^-53.
template <class Weight>
std::size_t draw_by_sums(std::span<const Weight> sums, Random& random) {
  return sums.empty() || sums.back() == Weight{} ? sums.size() : index_under(sums, sums.back() * random.uniform());
}

/// The same from the weights themselves, which it sums in place.
template <class Weight>
std::size_t pick(Weight* weights, std::size_t size, Random& random) {
  std::partial_sum(weights, weights + size, weights);
  return draw_by_sums<Weight>({weights, size}, random);
}

template <class Weight>
std::size_t pick(std::vector<Weight> weights, Random& random) {
  return pick(weights.data(), weights.size(), random);
}

}  // namespace maxorder
