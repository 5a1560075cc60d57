#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "maxorder/automaton/automaton.hpp"

namespace maxorder {

/// The automaton's shape as a graph.
struct Structure {
  std::size_t states = 0;         ///< The start, and every run that holds no no-good.
  std::size_t reachable = 0;      ///< From the start.
  std::size_t useful = 0;         ///< On the way from the start to a final state.
  std::uint64_t transitions = 0;  ///< Between useful states: what the automaton would take if written out.
  std::size_t components = 0;     ///< Strong components of the useful states.
  std::size_t cyclic_components = 0;
  std::size_t largest_component = 0;
  std::optional<std::size_t> longest;  ///< The most tokens in an accepted sequence, unless there is no bound.
  std::vector<bool> is_useful;         ///< By state.
};

/// Takes time linear in the states, however many transitions there are.
Structure analyse(const Automaton& automaton);

}  // namespace maxorder
