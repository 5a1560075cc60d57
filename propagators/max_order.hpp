#pragma once

// The parts of `max_order`, for the library's own use.

#include "maxorder/automaton/automaton.hpp"
#include "propagators/domains.hpp"

namespace maxorder {

/// When a propagator is posted, which says what it does if there is no memory for its first pass over the automaton.
enum class Posted {
  with_model,  ///< It throws LimitError, which is safe in the thread that builds the model.
  in_search,   ///< It prunes less. An exception in one of Gecode's threads would end the process.
};

/// A base of the propagators that stand for the automaton, and yet are quick to clone.
struct LightAutomaton {};

/// The work that this thread's propagators have spent on passes over an automaton, in sums of the circuit.
inline thread_local double work_on_passes = 0;

/// `max_order` without `proofread`, for a caller that posts a `screen` of its own.
void max_order_of_tokens(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton,
                         Gecode::IntPropLevel level = Gecode::IPL_DEF, Posted posted = Posted::with_model);

/// What the steps of an automaton cost: see `cost_table.hpp`.
struct Prices;

/// Posts that the automaton accepts `x` at this cost. It is for variables that have `max_order_of_tokens` too.
void keep_cost(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Prices> prices,
               Gecode::IntVar cost, Gecode::IntPropLevel level, Posted posted);

}  // namespace maxorder
