#pragma once

#include <string>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

struct Plan;

/// Throws if some of the constraints need rejection, search or a grid.
void require_countable(const Constraints& constraints);

/// A plan that holds all of the constraints. Throws as `require_countable` does.
Plan whole_plan(const Constraints& constraints);

/// The lengths at which there is a solution, leaving aside the constraints that need rejection or search.
std::vector<int> possible_lengths(const Automaton& automaton, const Constraints& constraints);

/// The natural logarithm of the sum of all solutions' weights. Minus infinity if, and only if, there are none.
double log_mass(const Automaton& automaton, const Constraints& constraints);
double log_mass(const Automaton& automaton, const Plan& plan);

/// The natural logarithm of the number of solutions, which takes one pass where the exact number takes several.
double log_count(const Automaton& automaton, const Constraints& constraints);

/// The exact number of solutions, in decimal.
std::string count(const Automaton& automaton, const Constraints& constraints);

}  // namespace maxorder
