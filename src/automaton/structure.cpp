#include "maxorder/automaton/structure.hpp"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/range/iterator_range.hpp>

#include "maxorder/automaton/graph.hpp"
#include "src/automaton/circuit.hpp"

namespace maxorder {
namespace {

/// The circuit as a graph: a transition is a path through junctions. It has the same paths between states as the
/// automaton, and at most two edges a vertex.
struct Junctions {
  Automaton automaton;
  const Circuit& circuit = automaton.circuit();

  State size() const { return static_cast<State>(circuit.slots()); }
  std::uint32_t arity(Slot slot) const {
    checkpoint_at(slot);
    return slot == circuit.zero ? 0 : 2;
  }
  Slot target(Slot slot, std::uint32_t i) const {
    const Circuit::Sum sum = slot < circuit.zero ? circuit.totals[slot] : circuit.junctions[slot - circuit.zero - 1];
    const Slot term = i == 0 ? sum.a : sum.b;
    return term > circuit.zero || automaton.states().is_live(term) ? term : no_state;
  }
};
using Graph = ImplicitGraph<Junctions>;

struct Component {
  State first = no_state;  // of its vertices
  State states = 0;
  bool cyclic = false;
  int longest = -1;  // the most tokens from here to a final state, not counting cycles; -1 if there is no way
};

/// Boost numbers a component after all those that it leads to, so one pass in that order settles each.
Buffer<Component> summarise(const Automaton& automaton, const Graph& graph, const Buffer<State>& component_of,
                            State count) {
  Buffer<Component> components(count, Component{});
  Buffer<State> sibling(component_of.size());
  for (State vertex = 0; vertex < sibling.size(); ++vertex)
    sibling[vertex] = std::exchange(components[component_of[vertex]].first, vertex);

  for (Component& component : components)
    for (State vertex = component.first; vertex != no_state; vertex = sibling[vertex]) {
      if (vertex < automaton.size()) {
        ++component.states;
        if (automaton.ending(vertex) > 0) component.longest = std::max(component.longest, 0);
      }
      for (const auto edge : boost::make_iterator_range(out_edges(vertex, graph))) {
        const Component& next = components[component_of[edge.target]];
        if (&next == &component)
          component.cyclic = true;
        else if (next.longest >= 0)
          component.longest = std::max(component.longest, next.longest + (edge.target < automaton.size() ? 1 : 0));
      }
    }
  return components;
}

std::uint64_t count_transitions(const Automaton& automaton, const std::vector<bool>& is_useful) {
  const Circuit& circuit = automaton.circuit();
  Buffer<std::uint32_t> successors(circuit.slots(), 0);
  std::ranges::copy(is_useful, successors.begin());
  circuit.add_up(automaton.states().window(0, circuit.waves.size()), successors.data(), std::plus<>());
  std::uint64_t count = 0;
  for (State state = 0; state < automaton.size(); ++state)
    if (is_useful[state]) count += successors[circuit.totals[state].a] + successors[circuit.totals[state].b];
  return count;
}

}  // namespace

std::uint32_t Transitions::arity(State state) const { return automaton.states().complete_row(state).size; }

State Transitions::target(State state, std::uint32_t i) const {
  return automaton.next(state, automaton.symbol(automaton.states().complete_row(state).first + i)).value_or(no_state);
}

Structure analyse(const Automaton& automaton) {
  const Graph graph(automaton);
  // Boost's own arrays and the stack of its depth-first search.
  require_memory(64.0 * num_vertices(graph), "the analysis of this automaton");
  Buffer<boost::default_color_type> colours(num_vertices(graph));
  boost::breadth_first_search(graph, automaton.start(), boost::color_map(colours.data()));
  Buffer<State> component_of(num_vertices(graph));
  const State count = boost::strong_components(graph, component_of.data());
  Buffer<Component> components = summarise(automaton, graph, component_of, count);

  Structure structure;
  structure.is_useful.resize(automaton.size());
  const auto longest = static_cast<std::size_t>(std::max(components[component_of[automaton.start()]].longest, 0));
  for (State state = 0; state < automaton.size(); ++state) {
    Component& component = components[component_of[state]];
    structure.states += automaton.states().is_live(state) ? 1U : 0U;
    if (colours[state] == boost::white_color) continue;
    ++structure.reachable;
    if (component.longest < 0) continue;
    structure.is_useful[state] = true;
    ++structure.useful;
    if (component.states == 0) continue;  // counted already
    ++structure.components;
    structure.cyclic_components += component.cyclic ? 1U : 0U;
    structure.largest_component =
        std::max<std::size_t>(structure.largest_component, std::exchange(component.states, 0));
  }
  if (structure.cyclic_components == 0) structure.longest = longest;
  structure.transitions = count_transitions(automaton, structure.is_useful);
  return structure;
}

}  // namespace maxorder
