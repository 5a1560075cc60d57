#pragma once

// All of maxorder::propagators: the automaton in a Gecode model of your own.

#include <cstdint>
#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <memory>
#include <optional>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/acceptor.hpp"
#include "maxorder/speech/rhymes.hpp"

namespace maxorder {

class Guide;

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

/// Posts that `x`, which the automaton accepts, copies nothing once it is printed either. It posts
/// nothing for a corpus where that cannot happen.
void proofread(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton);

/// Writes out every transition. Throws LimitError beforehand if `extensional` on `length` variables could not hold
/// them.
Gecode::DFA to_dfa(const Automaton& automaton, int length = 20);

/// Gecode expands a regular expression in full, so this serves automata of a few dozen states, and throws LimitError on
/// others.
Gecode::REG to_reg(const Automaton& automaton);

/// For `Constraints::acceptors`. A `REG` converts to a `DFA` by itself.
Acceptor to_acceptor(const Gecode::DFA& dfa);

/// Branches from the left, and draws each token by the belief-propagation messages for the domains as they are now.
/// With no other constraint, the first solution is an exact sample. Each restart draws afresh.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, std::uint64_t seed);

/// The same with messages that several spaces share, from `Poster::guide`. Without a seed, the heaviest value comes
/// first.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::optional<std::uint64_t> seed);

/// Posts that the tokens all differ, and that one sound ends them all.
void rhyme(Gecode::Home home, const Gecode::IntVarArgs& group, const Rhymes& rhymes);

inline void rhyme(Gecode::Home home, const Gecode::IntVar& a, const Gecode::IntVar& b, const Rhymes& rhymes) {
  rhyme(home, Gecode::IntVarArgs{a, b}, rhymes);
}

}  // namespace maxorder
