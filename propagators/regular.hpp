#pragma once

// The automaton for Gecode's own `extensional`, and Gecode's automata for the sampler.

#include <gecode/int.hh>
#include <gecode/minimodel.hh>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/acceptor.hpp"

namespace maxorder {

/// Writes out every transition. Throws LimitError beforehand if `extensional` on `length` variables could not hold
/// them.
Gecode::DFA to_dfa(const Automaton& automaton, int length = 20);

/// Gecode expands a regular expression in full, so this serves automata of a few dozen states, and throws LimitError on
/// others.
Gecode::REG to_reg(const Automaton& automaton);

/// For `Constraints::acceptors`. A `REG` converts to a `DFA` by itself.
Acceptor to_acceptor(const Gecode::DFA& dfa);

}  // namespace maxorder
