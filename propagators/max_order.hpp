#pragma once

#include <gecode/int.hh>

#include "maxorder/automaton/automaton.hpp"

namespace maxorder {

/// Posts that the automaton accepts `x`, whose values are tokens, and with `proofread` that it prints as no copy
/// either. A variable may appear more than once.
///
/// With `IPL_DOM` it leaves the same domains as `Gecode::extensional`. By default it prunes the first open variable
/// exactly, takes in a later variable's domain once that has halved, and grows more thorough the more the search fails.
///
/// Its first propagation may throw LimitError. Where memory runs short later, it prunes less, and finds the same
/// solutions.
void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton,
               Gecode::IntPropLevel level = Gecode::IPL_DEF);

/// The same without `proofread`, for a caller that posts a `screen` of its own.
void max_order_of_tokens(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton,
                         Gecode::IntPropLevel level = Gecode::IPL_DEF);

}  // namespace maxorder
