#pragma once

// All of maxorder::propagators: the automaton in a Gecode model of your own.

#include <cstdint>
#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <memory>
#include <optional>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/acceptor.hpp"
#include "maxorder/constraints/total.hpp"
#include "maxorder/restarts.hpp"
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

/// The same, and `cost` is the sum over the steps and the ending of -1000 ln p, each rounded. The domains bound the
/// cost, and its bounds prune the tokens.
///
/// With `IPL_DOM` and only an upper bound, each token that is left lies on a solution within it. By default that holds
/// for the first open variable, by the domains that the others had at the last pass over the automaton, and such
/// passes take a bounded share of a search's time. It needs eight bytes for each state at each position.
void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, Gecode::IntVar cost,
               Gecode::IntPropLevel level = Gecode::IPL_DEF);

/// Posts that the automaton accepts the first `length` variables of `x`, and that all the others are -1. Until the
/// length is known, it prunes only the first open variable.
void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, Gecode::IntVar length, const Automaton& automaton,
               Gecode::IntPropLevel level = Gecode::IPL_DEF);

/// With both a length and a cost. The cost takes effect once the length is known.
void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, Gecode::IntVar length, const Automaton& automaton,
               Gecode::IntVar cost, Gecode::IntPropLevel level = Gecode::IPL_DEF);

/// Posts that the tokens all differ, for an `x` of a fixed length whose `cost` is posted with `max_order`. Unlike
/// Gecode's `distinct`, it raises the cost's bound to match, without which an optimum is slow to prove.
void all_different(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, Gecode::IntVar cost);

/// Posts that `x` and `y` have no run of `size` tokens in common. A negative value is no token, and matches nothing.
void no_shared_run(Gecode::Home home, const Gecode::IntVarArgs& x, const Gecode::IntVarArgs& y, int size);

/// Posts that the tokens meet a total, in a form that `branch` can read. A value of -1 adds nothing. Throws InputError
/// if the last variable may be -1 and the total's stretch counts from the end.
void total(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, const Total& wanted);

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

/// Branches by the belief-propagation messages. With no other constraint, the first solution is an exact sample.
///
/// Beside `max_order`, it first offers whole sequences that propagation lets pass, each drawn afresh. Where few pass,
/// it studies the space's other constraints by trials on clones, and weighs its messages by what it learns. That can
/// take a second on a novel, during which a search's `Stop` is not asked. When it finds no more, it goes token by token
/// from the left, so search is complete. It records no-goods, and two branchers with one seed draw differently.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, std::uint64_t seed);

/// Branches from the left, and tries the token with the likeliest way to finish first. It goes by the domains as they
/// are when it is posted.
void branch_best(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton);

/// Branches token by token, with messages that several spaces share, from `Poster::guide`. Without a seed, the heaviest
/// value comes first.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::optional<std::uint64_t> seed);

/// Posts that the tokens all differ, and that one sound ends them all.
void rhyme(Gecode::Home home, const Gecode::IntVarArgs& group, const Rhymes& rhymes);

inline void rhyme(Gecode::Home home, const Gecode::IntVar& a, const Gecode::IntVar& b, const Rhymes& rhymes) {
  rhyme(home, Gecode::IntVarArgs{a, b}, rhymes);
}

}  // namespace maxorder
