#pragma once

#include <cstdint>
#include <functional>

#include "maxorder/inference/sampler.hpp"

namespace maxorder {

/// Samples without repeats: each is an exact sample of the solutions that have not come yet. Gives `receive` up to
/// `count` of them, and fewer only if there are no more. Returns how many, or throws NoSolution.
std::uint64_t sample_distinct(const Automaton& automaton, const Constraints& constraints, std::uint64_t seed,
                              std::uint64_t count, const std::function<void(const Sequence&)>& receive);

}  // namespace maxorder
