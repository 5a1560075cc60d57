#include "maxorder/inference/sweep.hpp"

#include <fmt/format.h>

namespace maxorder {

void check_fit(const Automaton& automaton, const Plan& plan) {
  for (const WeightTable& weights : plan.weights)
    if (const auto& listed = weights.sparse().listed; !listed.empty())
      automaton.vocabulary().check(listed.back().first);
  if (plan.min_copy != 0 && plan.min_copy != automaton.options().tracked_copy)
    throw InputError(
        fmt::format("to require a copy of {0} tokens, build the automaton with tracked_copy = {0}", plan.min_copy));
}

}  // namespace maxorder
