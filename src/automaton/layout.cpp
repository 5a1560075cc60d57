#include "maxorder/automaton/layout.hpp"

#include <array>
#include <fmt/format.h>

#include "maxorder/automaton/wiring.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

constexpr std::size_t junctions_a_stretch = 8192;
constexpr std::size_t nodes_worth_a_thread = 40'000;
/// Links lead all over the level above, so each is asked for this many nodes ahead.
constexpr std::uint32_t lookahead = 128;

/// A state's number is at first its section above its place in that section.
enum Section : State { body, head, wall };
constexpr int section_shift = 30;
constexpr State section_limit = State{1} << section_shift;

/// A node's children, on their own level.
struct Children {
  std::uint32_t first;
  std::uint32_t size;
};

/// One level of the trie, with its states' numbers and those of the level below.
struct Level {
  std::size_t depth;
  std::span<const Trie::Node> nodes, below;
  std::span<const State> states_above, states, states_below;

  /// The children of `node`, given where those of the nodes before it end.
  Children children(std::uint32_t node, std::uint32_t& end) const {
    const std::uint32_t first = end;
    for (bool is_last = !nodes[node].has_children; !is_last;) is_last = below[end++].is_last_child;
    return {first, end - first};
  }
};

struct Numbering {
  std::vector<Buffer<State>> levels;
  std::vector<std::size_t> with_siblings{0};  // how many nodes have some, by level
};

/// Gives each node its state's number, level by level, and sets the bounds of the sections.
Numbering number(Trie& trie, States& states) {
  std::array<std::size_t, 3> sizes{0, 1, 0};
  std::vector<std::size_t> heads{0, 1};
  Numbering numbering;
  std::vector<Buffer<State>>& numbers = numbering.levels;
  numbers.emplace_back(1, head << section_shift);
  for (std::size_t depth = 1; depth < trie.levels.size(); ++depth) {
    const std::span<Trie::Node> nodes = trie.levels[depth].nodes;
    Buffer<State> own = std::move(trie.levels[depth].parents);  // each number takes the place of its node's parent
    Trie::Node* const above = trie.levels[depth - 1].nodes.data();
    const State* const numbers_above = numbers.back().data();
    const State is_shallow = depth <= states.order ? 1 : 0;
    const State may_be_head = depth < trie.depth ? 1 : 0;
    std::size_t with_siblings = 0;
    bool is_first = true;
    for (std::size_t i = 0, walls_end = 0; i < nodes.size(); ++i) {
      const std::uint32_t parent = own[i];
      const auto is_sibling = [&](std::size_t later) { return later < nodes.size() && own[later] == parent; };
      if (nodes[i].dead && is_first) {
        std::size_t end = i;
        while (is_sibling(end) && nodes[end].dead) ++end;
        if (!is_sibling(end)) walls_end = end;
      }
      const bool is_last = !is_sibling(i + 1);
      const State is_only = State{std::exchange(is_first, is_last)} & State{is_last};
      nodes[i].is_last_child = is_last;
      above[parent].has_children = true;
      const State follows_head =
          is_only & may_be_head & State{!above[parent].stops} & numbers_above[parent] >> section_shift;
      const State section = i < walls_end ? wall : is_shallow | follows_head;
      own[i] = section << section_shift | static_cast<State>(sizes[section]++);
      with_siblings += 1 - is_only;
    }
    numbering.with_siblings.push_back(with_siblings);
    numbers.push_back(std::move(own));
    if (sizes[head] > heads.back()) heads.push_back(sizes[head]);
  }
  const std::size_t total = sizes[body] + sizes[head] + sizes[wall];
  if (total >= section_limit)
    throw LimitError(fmt::format("the automaton would pass {} states; lower the max order", section_limit));
  for (const std::size_t begin : heads) states.heads.push_back(static_cast<State>(sizes[body] + begin));
  states.symbol = to_fill<Token>(total);
  const std::array<State, 3> begins{0, states.root(), states.size()};
  for (Buffer<State>& level : numbers)
    for (State& state : level) state = begins[state >> section_shift] + state % section_limit;
  return numbering;
}

/// Writes a level's rows. A node's children are some of its link's, each lengthened by a token at the front. If they
/// are all of them, the link has nothing to add, and is passed over.
void link_rows(const Level& level, std::span<const std::uint32_t> steps, States& states) {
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
    states.symbol[state] = node.symbol;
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

/// Adds each level's sums to the circuit.
class Summer {
 public:
  /// Takes all its room at once, as growing would leave holes in the heap. Two sets of arrays serve the levels in turn.
  Summer(Circuit& circuit, const Numbering& numbering) : circuit_(circuit), wiring_(circuit) {
    const std::vector<std::size_t>& with_siblings = numbering.with_siblings;
    std::array<std::size_t, 2> leaves{};
    std::array<std::size_t, 2> branches{};
    for (std::size_t below = circuit.order + 1; below + 1 < with_siblings.size(); ++below) {
      leaves[below % 2] = std::max(leaves[below % 2], numbering.levels[below].size());
      branches[below % 2] = std::max(branches[below % 2], 2 * with_siblings[below] + 1);
    }
    make_room(leaves_, leaves[1]);
    make_room(leaves_above_, leaves[0]);
    make_room(trees_, branches[1]);
    make_room(trees_above_, branches[0]);
    // A leaf takes a junction to be summed, two more to be left out, and in a row that inherits about two to leave out.
    std::size_t junctions = 0;
    for (std::size_t below = 0; below < with_siblings.size(); ++below)
      junctions += with_siblings[below] * (below <= circuit.order ? 1 : below == circuit.order + 1 ? 3 : 5);
    circuit.junctions.reserve(junctions);
    make_room(circuit.junctions, junctions / 2);
  }

  /// `has_heirs` if runs on the level below inherit from these, and have children.
  void add(const Level& level, bool has_heirs) {
    has_heirs_ = has_heirs;
    leaves_.clear();
    leaves_.resize(has_heirs ? level.below.size() : 0);
    trees_.resize(1);
    auto& bounds = circuit_.waves.emplace_back(1, static_cast<std::uint32_t>(circuit_.junctions.size()));
    for (std::uint32_t i = 0, end = 0; i < level.nodes.size(); ++i) {
      const Trie::Node node = level.nodes[i];
      const Children own = level.children(i, end);
      if (end + lookahead < level.below.size() && !leaves_above_.empty())
        for (std::uint32_t child = own.first; child < end; ++child) {
          __builtin_prefetch(&linked_leaf(level, child + lookahead));
          __builtin_prefetch(&trees_above_[linked_leaf(level, child + lookahead / 2).tree]);
        }
      Circuit::Sum total{circuit_.zero, circuit_.zero};
      if (node.dead) {
        if (has_heirs) std::fill_n(leaves_.data() + own.first, own.size, Leaf{circuit_.zero, 0});
      } else if (own.size == 1) {
        total = {slot(level, own.first), node.is_context ? circuit_.zero : linked_leaf(level, own.first).others};
        if (has_heirs) leaves_[own.first] = {total.b, 0};
      } else if (own.size > 1) {
        total = sum_row(level, own, node.is_context ? circuit_.zero : inherited(level, own));
        if (circuit_.junctions.size() >= bounds.back() + junctions_a_stretch)
          bounds.push_back(static_cast<std::uint32_t>(circuit_.junctions.size()));
      } else if (!node.is_context) {
        total = circuit_.totals[level.states_above[node.link]];
      }
      if (level.states[i] < circuit_.zero) circuit_.totals[level.states[i]] = total;
    }
    bounds.push_back(static_cast<std::uint32_t>(circuit_.junctions.size()));
    leaves_above_.swap(leaves_);
    trees_above_.swap(trees_);
  }

 private:
  /// What a node leaves to the runs whose children link to it.
  struct Leaf {
    Slot others;         // its parent's total without it
    std::uint32_t tree;  // where its row's tree lies, if it has siblings. The first place holds their `Children`.
  };

  Slot slot(const Level& level, std::uint32_t child) const {
    return level.below[child].dead ? circuit_.zero : level.states_below[child];
  }

  const Leaf& linked_leaf(const Level& level, std::uint32_t child) const {
    return leaves_above_[level.below[child].link];
  }

  /// The link's total without the tokens that a row has of its own.
  Slot inherited(const Level& level, Children own) {
    const Wiring::Node* tree = &trees_above_[linked_leaf(level, own.first).tree];
    const Children linked{tree->inside, tree->outside};
    if (own.size == linked.size) return tree[1].outside;
    places_.clear();
    for (std::uint32_t child = own.first + own.size; child-- > own.first;)
      places_.push_back(linked.size + level.below[child].link - linked.first);
    return wiring_.without(tree, places_);
  }

  Circuit::Sum sum_row(const Level& level, Children own, Slot rest) {
    const auto place = static_cast<std::uint32_t>(trees_.size());
    trees_.resize(place + 2 * std::size_t{own.size});
    const auto tree = std::span(trees_).subspan(place);
    tree[0] = {own.first, own.size};
    for (std::uint32_t i = 0; i < own.size; ++i) tree[own.size + i].inside = slot(level, own.first + i);
    const Slot sum = wiring_.sum(tree);
    if (has_heirs_) {
      wiring_.complement(tree, rest);
      for (std::uint32_t i = 0; i < own.size; ++i) leaves_[own.first + i] = {tree[own.size + i].outside, place};
    } else {
      trees_.resize(place);
    }
    return {sum, rest};
  }

  Circuit& circuit_;
  Wiring wiring_;
  bool has_heirs_ = false;
  Buffer<Leaf> leaves_above_, leaves_;  // by node of this level, and of the level below
  Buffer<Wiring::Node> trees_above_, trees_;
  std::vector<std::uint32_t> places_;
};

}  // namespace

void lay_out(Trie trie, const AutomatonOptions& options, States& states, Circuit& circuit) {
  states.order = circuit.order = static_cast<std::size_t>(options.order);
  Numbering numbering = number(trie, states);
  std::vector<Buffer<State>>& numbers = numbering.levels;
  const std::size_t levels = numbers.size();
  numbers.resize(levels + 1);
  trie.levels.resize(levels + 2);
  circuit.zero = states.size();
  circuit.totals = to_fill<Circuit::Sum>(states.size());
  states.rows = to_fill<Row>(states.size());
  states.step = to_fill<std::uint32_t>(states.size());
  states.copies.resize(options.tracked_copy > 0 ? states.size() : 0);
  states.steps = std::move(trie.steps);

  Summer summer(circuit, numbering);
  Buffer<State> states_above;
  for (std::size_t depth = 0; depth < levels; ++depth) {
    const auto& below = trie.levels[depth + 1].nodes;
    const bool is_linked_to =
        depth >= states.order && std::ranges::any_of(below, [](const Trie::Node& node) { return !node.dead; });
    const Level level{depth, trie.levels[depth].nodes, below, states_above, numbers[depth], numbers[depth + 1]};
    side_by_side(
        level.nodes.size() >= nodes_worth_a_thread,
        [&] { summer.add(level, is_linked_to && !trie.levels[depth + 2].nodes.empty()); },
        [&] { link_rows(level, trie.levels[depth].steps, states); });
    trie.levels[depth] = {};
    states_above = std::move(numbers[depth]);
  }

  if (circuit.slots() >= no_state) throw LimitError("the automaton is too large; lower the max order");
}

}  // namespace maxorder
