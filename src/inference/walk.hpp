#pragma once

#include "maxorder/automaton/states.hpp"
#include "maxorder/support/random.hpp"

namespace maxorder {

/// A sequence under way.
struct Walk {
  Random random;
  Sequence tokens = {};
  State state = 0;
  std::uint32_t stage = 0;
};

/// Draws an index by weight, and leaves the weights cumulated. Never one of weight zero; `size` if all are.
template <class Weight>
std::size_t pick(Weight* weights, std::size_t size, Random& random) {
  for (std::size_t i = 1; i < size; ++i) weights[i] = weights[i - 1] + weights[i];
  if (size == 0 || weights[size - 1] == Weight{}) return size;
  const Weight point = weights[size - 1] * random.uniform();  // below the total, as the draw is at most 1 - 2^-53
  std::size_t passed = 0;
  for (std::size_t i = 0; i + 1 < size; ++i) passed += weights[i] <= point ? 1U : 0U;
  return passed;
}

template <class Weight>
std::size_t pick(std::vector<Weight> weights, Random& random) {
  return pick(weights.data(), weights.size(), random);
}

}  // namespace maxorder
