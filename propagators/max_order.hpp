#pragma once

#include <gecode/int.hh>

#include "maxorder/automaton/automaton.hpp"

namespace maxorder {

/// Posts that the automaton accepts `x`, whose values are tokens. A variable may appear more than once.
///
/// With `IPL_DOM` it leaves the same domains as `Gecode::extensional`. By default it prunes the first open variable
/// exactly, and takes in a later variable's domain only once that has halved, which is far faster on most models.
void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton,
               Gecode::IntPropLevel level = Gecode::IPL_DEF);

}  // namespace maxorder
