#include "maxorder/automaton/layout.hpp"

#include <array>
#include <fmt/format.h>
#include <tbb/parallel_invoke.h>

#include "maxorder/automaton/wiring.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

constexpr std::size_t junctions_a_stretch = 8192;
constexpr std::size_t nodes_worth_a_thread = 40'000;
/// Links lead all over the level above, so each is asked for this many nodes ahead.
constexpr std::uint32_t lookahead = 32;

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
  std::span<const State> states, states_below;
  bool is_linked_to;

  /// The children of `node`, given where those of the nodes before it end.
  Children children(std::uint32_t node, std::uint32_t& end) const {
    const std::uint32_t first = end;
    while (end < below.size() && below[end].parent == node) ++end;
    return {first, end - first};
  }
};

/// Gives each node its state's number, level by level, and sets the bounds of the sections.
std::vector<Buffer<State>> number(const Trie& trie, States& states) {
  std::array<std::size_t, 3> sizes{0, 1, 0};
  std::vector<std::size_t> heads{0, 1};
  std::vector<Buffer<State>> numbers;
  numbers.emplace_back(1, head << section_shift);
  for (std::size_t depth = 1; depth < trie.levels.size(); ++depth) {
    const std::span<const Trie::Node> nodes = trie.levels[depth].nodes;
    Buffer<State> own(nodes.size());
    for (std::size_t i = 0, end = 0; i < nodes.size();) {
      const std::uint32_t parent = nodes[i].parent;
      bool all_dead = true;
      for (; end < nodes.size() && nodes[end].parent == parent; ++end) all_dead &= nodes[end].dead;
      const bool always_follows = (end == i + 1) & !trie.levels[depth - 1].nodes[parent].stops;
      const bool follows_head =
          always_follows & (depth < trie.depth) & (numbers.back()[parent] >> section_shift == head);
      const Section section = all_dead ? wall : depth <= states.order || follows_head ? head : body;
      for (; i < end; ++i) own[i] = section << section_shift | static_cast<State>(sizes[section]++);
    }
    numbers.push_back(std::move(own));
    if (sizes[head] > heads.back()) heads.push_back(sizes[head]);
  }
  const std::size_t total = sizes[body] + sizes[head] + sizes[wall];
  if (total >= section_limit)
    throw LimitError(fmt::format("the automaton would pass {} states; lower the max order", section_limit));
  for (const std::size_t begin : heads) states.heads.push_back(static_cast<State>(sizes[body] + begin));
  states.symbol.resize(total);
  const std::array<State, 3> begins{0, states.root(), states.size()};
  for (Buffer<State>& level : numbers)
    for (State& state : level) state = begins[state >> section_shift] + state % section_limit;
  return numbers;
}

/// Writes a level's rows. A node's children are some of its link's, each lengthened by a token at the front. If they
/// are all of them, the link has nothing to add, and is passed over.
void link_rows(const Level& level, std::span<const std::uint32_t> steps, std::span<const State> states_above,
               States& states) {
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
  explicit Summer(Circuit& circuit) : circuit_(circuit), wiring_(circuit) {}

  void add(const Level& level, bool has_grandchildren) {
    current_.clear();
    current_.reserve(level.is_linked_to ? level.nodes.size() : 0);
    trees_ = Buffer<Wiring::Node>();
    trees_.reserve(level.is_linked_to ? 2 * level.below.size() + 2 : 0);
    trees_.assign({{0, 0}, {0, 1}});
    auto& bounds = circuit_.waves.emplace_back(1, static_cast<std::uint32_t>(circuit_.junctions.size()));
    for (std::uint32_t i = 0, end = 0; i < level.nodes.size(); ++i) {
      if (i + lookahead < level.nodes.size() && !above_.empty()) {
        __builtin_prefetch(&above_[level.nodes[i + lookahead].link]);
        __builtin_prefetch(&trees_above_[above_[level.nodes[i + lookahead / 2].link].tree]);
      }
      const Trie::Node node = level.nodes[i];
      const Children own = level.children(i, end);
      Linked self{0, {circuit_.zero, circuit_.zero}};
      if (!node.dead && !node.is_context) inherit(self, own, above_[node.link], level);
      if (!node.dead && own.size > 0) sum_row(self, own, level, has_grandchildren);
      if (level.is_linked_to) current_.push_back(self);
      if (level.states[i] < circuit_.zero) circuit_.totals[level.states[i]] = self.total;
      if (circuit_.junctions.size() >= bounds.back() + junctions_a_stretch)
        bounds.push_back(static_cast<std::uint32_t>(circuit_.junctions.size()));
    }
    bounds.push_back(static_cast<std::uint32_t>(circuit_.junctions.size()));
    above_.swap(current_);
    trees_above_.swap(trees_);
  }

 private:
  /// What the level below needs to know of a node that it links to.
  struct Linked {
    std::uint32_t
        tree;  // where its row's tree lies, whose unused first place holds its `Children`; 0 or 1 for that many
    Circuit::Sum total;  // its own row, and what it inherits
  };

  void inherit(Linked& self, Children own, const Linked& link, const Level& level) {
    const Wiring::Node* tree = &trees_above_[link.tree];
    const Children linked{tree->inside, tree->outside};
    if (own.size == 0) {
      self.total = link.total;
    } else if (own.size == linked.size) {
      self.total.b = link.total.b;
    } else {
      const auto leaf = [&](std::uint32_t child) {
        return linked.size + level.below[own.first + child].link - linked.first;
      };
      if (own.size == 1) return void(self.total.b = tree[leaf(0)].outside);
      leaves_.clear();
      for (std::uint32_t child = own.size; child-- > 0;) leaves_.push_back(leaf(child));
      self.total.b = wiring_.without(tree, leaves_);
    }
  }

  void sum_row(Linked& self, Children own, const Level& level, bool has_grandchildren) {
    const auto slot = [&](std::uint32_t child) {
      return level.below[own.first + child].dead ? circuit_.zero : level.states_below[own.first + child];
    };
    self.tree = own.size == 1 ? 1 : static_cast<std::uint32_t>(trees_.size());
    if (own.size == 1) return void(self.total.a = slot(0));
    trees_.resize(self.tree + 2 * std::size_t{own.size});
    const auto tree = std::span(trees_).subspan(self.tree);
    tree[0] = {own.first, own.size};
    for (std::uint32_t child = 0; child < own.size; ++child) tree[own.size + child].inside = slot(child);
    self.total.a = wiring_.sum(tree);
    if (!level.is_linked_to)
      trees_.resize(self.tree);
    else if (has_grandchildren)
      wiring_.complement(tree, self.total.b);
  }

  Circuit& circuit_;
  Wiring wiring_;
  Buffer<Linked> above_, current_;
  Buffer<Wiring::Node> trees_above_, trees_;
  std::vector<std::uint32_t> leaves_;
};

}  // namespace

void lay_out(Trie trie, const AutomatonOptions& options, States& states, Circuit& circuit) {
  states.order = circuit.order = static_cast<std::size_t>(options.order);
  std::vector<Buffer<State>> numbers = number(trie, states);
  const std::size_t levels = numbers.size();
  numbers.resize(levels + 1);
  trie.levels.resize(levels + 2);
  circuit.zero = states.size();
  circuit.totals.resize(states.size());
  circuit.junctions.reserve(2 * std::size_t{states.size()});
  states.rows.resize(states.size());
  states.step.resize(states.size());
  states.copies.resize(options.tracked_copy > 0 ? states.size() : 0);
  states.steps = std::move(trie.steps);

  Summer summer(circuit);
  Buffer<State> states_above;
  for (std::size_t depth = 0; depth < levels; ++depth) {
    const auto& below = trie.levels[depth + 1].nodes;
    const bool is_linked_to =
        depth >= states.order && std::ranges::any_of(below, [](const Trie::Node& node) { return !node.dead; });
    const Level level{depth, trie.levels[depth].nodes, below, numbers[depth], numbers[depth + 1], is_linked_to};
    const auto rows = [&] { link_rows(level, trie.levels[depth].steps, states_above, states); };
    const auto sums = [&] { summer.add(level, !trie.levels[depth + 2].nodes.empty()); };
    if (level.nodes.size() >= nodes_worth_a_thread)
      tbb::parallel_invoke(rows, sums);
    else
      rows(), sums();
    trie.levels[depth] = {};
    states_above = std::move(numbers[depth]);
  }
  if (circuit.slots() >= no_state) throw LimitError("the automaton is too large; lower the max order");
}

}  // namespace maxorder
