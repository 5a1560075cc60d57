#include "maxorder/support/error.hpp"
#include "src/automaton/circuit.hpp"
#include "src/automaton/summer.hpp"

namespace maxorder {
namespace {

/// Writes a level's rows. A node's children are some of its link's, each lengthened by a token at the front. If they
/// are all of them, the link has nothing to add, and is passed over.
void link_rows(const NumberedLevel& level, std::span<const std::uint32_t> steps, States& states) {
  constexpr std::uint32_t lookahead = NumberedLevel::lookahead;
  const std::span<const State> states_above = level.states_above;
  for (std::uint32_t i = 0, end = 0; i < level.nodes.size(); ++i) {
    if (i + lookahead < level.nodes.size() && level.depth > states.order) {
      const State soon = std::min(states_above[level.nodes[i + lookahead / 2].link], states.size());
      __builtin_prefetch(&states_above[level.nodes[i + lookahead].link]);
      __builtin_prefetch(states.rows.data() + soon);
      __builtin_prefetch(states.step.data() + soon);
    }
    const Trie::Node node = level.nodes[i];
    const State state = level.states[i];
    const Children own = level.children(i, end);
    if (state >= states.size()) continue;
    State link = no_state;
    std::uint32_t step = 0;
    if (!node.dead && !node.is_context) {
      const State linked = states_above[node.link];
      link = own.size < states.rows[linked].size ? linked : states.rows[linked].link;
      step = states.step[linked];
    }
    if (!node.dead && !steps.empty()) step = states.steps[steps[i]].probability > 0 ? steps[i] : 0;
    states.rows[state] = {own.size > 0 ? level.states_below[own.first] : 0, own.size, link};
    states.step[state] = step;
    if (!states.copies.empty()) states.copies[state] = node.copies ? 1 : 0;
  }
}

}  // namespace

void lay_out(Trie trie, const AutomatonOptions& options, States& states, Circuit& circuit) {
  states.order = circuit.order = static_cast<std::size_t>(options.order);
  Numbering numbering = number(trie, states);
  std::vector<Buffer<State>>& numbers = numbering.levels;
  const std::size_t levels = numbers.size();
  numbers.resize(levels + 1);
  trie.levels.resize(levels + 2);
  circuit.zero = states.size();
  circuit.totals = Buffer<Circuit::Sum>(states.size());
  states.rows = SharedBuffer(Buffer<Row>(states.size()));
  states.step = SharedBuffer(Buffer<std::uint32_t>(states.size()));
  states.copies = SharedBuffer(Buffer<std::uint8_t>(options.tracked_copy > 0 ? states.size() : 0));
  states.steps = SharedBuffer(std::move(trie.steps));

  Summer summer(circuit, numbering);
  Buffer<State> states_above;
  for (std::size_t depth = 0; depth < levels; ++depth) {
    checkpoint("building the automaton", levels + depth, 2 * levels);
    const auto& below = trie.levels[depth + 1].nodes;
    const bool is_linked_to =
        depth >= states.order && std::ranges::any_of(below, [](const Trie::Node& node) { return !node.dead; });
    const NumberedLevel level{depth, trie.levels[depth].nodes, below, states_above, numbers[depth], numbers[depth + 1]};
    const auto wire = [&] { summer.add(level, is_linked_to && !trie.levels[depth + 2].nodes.empty()); };
    const auto link = [&] { link_rows(level, trie.levels[depth].steps, states); };
    side_by_side(level.nodes.size() >= nodes_worth_a_thread, wire, link);
    trie.levels[depth] = {};
    states_above = std::move(numbers[depth]);
  }
  if (circuit.slots() >= no_state) throw LimitError("the automaton is too large; lower the max order");
}

}  // namespace maxorder
