#pragma once

#include <string>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

/// The lengths at which there is a solution, leaving aside the constraints that need weights, rejection or search.
std::vector<int> possible_lengths(const Automaton& automaton, const Constraints& constraints);

// The rest throw LimitError at once, with the cause, if the constraints are too much for an automaton to follow.

/// The natural logarithm of the sum of all solutions' weights. Minus infinity if, and only if, there are none.
double log_mass(const Automaton& automaton, const Constraints& constraints);

/// The natural logarithm of the number of solutions, which takes one pass where the exact number takes several.
double log_count(const Automaton& automaton, const Constraints& constraints);

/// The exact number of solutions, in decimal.
std::string count(const Automaton& automaton, const Constraints& constraints);

}  // namespace maxorder
