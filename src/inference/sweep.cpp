#include "src/inference/sweep.hpp"

#include <fmt/format.h>

namespace maxorder {

void check_fit(const Automaton& automaton, const Plan& plan) {
  for (const WeightTable& weights : plan.weights)
    if (const auto& listed = weights.sparse().listed; !listed.empty())
      automaton.vocabulary().check(listed.back().first);
  check_tracking(automaton, plan.min_copy);
}

void check_tracking(const Automaton& automaton, int min_copy) {
  if (min_copy != 0 && min_copy != automaton.options().tracked_copy)
    throw InputError(
        fmt::format("to require a copy of {0} tokens, build the automaton with tracked_copy = {0}", min_copy));
}

}  // namespace maxorder
