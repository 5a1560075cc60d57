#pragma once

// Exact sums need a plan that holds all of the constraints.

#include "maxorder/automaton/automaton.hpp"
#include "src/constraints/plan.hpp"

namespace maxorder {

/// With totals in the place of the conditions that come down to them. Throws if another is left, or a grid.
Constraints countable(const Vocabulary& vocabulary, const Constraints& constraints);

/// Throws as `countable` does, and LimitError with the size and its cause if the totals are too much to follow.
Plan whole_plan(const Automaton& automaton, const Constraints& constraints);

// These two are in `totals.cpp`.
double log_mass(const Automaton& automaton, const Plan& plan);
/// The most that a plan's weights give any sequence of the automaton, leaving its probability aside.
double log_greatest_weight(const Automaton& automaton, const Plan& plan);

}  // namespace maxorder
