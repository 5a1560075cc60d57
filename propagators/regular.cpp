
#include "maxorder/automaton/structure.hpp"
#include "maxorder/propagators.hpp"
#include "propagators/domains.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {

constexpr double most_unrolled = 0x1p31;  // Gecode counts states and edges in an int

Gecode::DFA to_dfa(const Automaton& automaton, int length) {
  const Structure structure = analyse(automaton);
  const auto edges = static_cast<double>(structure.transitions);
  const double bytes = unrolled_bytes(edges, length);
  const double most = std::max(edges, static_cast<double>(structure.useful) * (length + 1.0));
  if (most >= most_unrolled || bytes > static_cast<double>(memory_left()))
    refuse<LimitError>(
        "Gecode's extensional cannot hold {} states and {} transitions at each of {} positions "
        "(about {:.0f} MB); use the native propagator, max_order",
        structure.useful, structure.transitions, length, bytes / (1 << 20));

  std::vector<State> numbers(automaton.size());  // Gecode starts in 0
  for (State state = 0, last = 0; state < automaton.size(); ++state)
    if (structure.is_useful[state] && state != automaton.start()) numbers[state] = ++last;
  std::vector<Gecode::DFA::Transition> transitions;
  transitions.reserve(structure.transitions + 1);
  std::vector<int> finals;
  for (State state = 0; state < automaton.size(); ++state) {
    if (!structure.is_useful[state]) continue;
    const auto number = static_cast<int>(numbers[state]);
    if (automaton.ending(state) > 0) finals.push_back(number);
    for (const State target : automaton.successors(state))
      if (structure.is_useful[target]) transitions.emplace_back(number, automaton.symbol(target), numbers[target]);
  }
  transitions.emplace_back(-1, 0, 0);
  finals.push_back(-1);
  return {0, transitions.data(), finals.data(), /*minimize=*/false};  // minimising takes quadratic time
}

Acceptor to_acceptor(const Gecode::DFA& dfa) {
  Acceptor acceptor;
  acceptor.nodes.resize(static_cast<std::size_t>(std::max(dfa.n_states(), 1)));
  for (Gecode::DFA::Transitions edge(dfa); edge(); ++edge)
    if (edge.symbol() >= 0)
      acceptor.nodes[static_cast<std::size_t>(edge.i_state())].next.listed.emplace_back(edge.symbol(), edge.o_state());
  for (int state = 0; Acceptor::Node& node : acceptor.nodes) {
    std::ranges::sort(node.next.listed);
    node.is_final = state >= dfa.final_fst() && state < dfa.final_lst();
    ++state;
  }
  return acceptor;
}

}  // namespace maxorder
