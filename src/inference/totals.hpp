#pragma once

#include <string>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

struct Plan;

/// The natural logarithm of the sum of all solutions' weights. Minus infinity if, and only if, there are none.
double log_mass(const Automaton& automaton, const Constraints& constraints);
double log_mass(const Automaton& automaton, const Plan& plan);

/// The exact number of solutions, in decimal.
std::string count(const Automaton& automaton, const Constraints& constraints);

}  // namespace maxorder
