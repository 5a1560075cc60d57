#include "maxorder/automaton/layout.hpp"

#include <array>
#include <fmt/format.h>

#include "maxorder/automaton/wiring.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

constexpr std::size_t junctions_a_stretch = 8192;
constexpr std::uint32_t lookahead = 32;

/// A state's number is at first its section above its place in that section.
enum Section : State { body, head, wall };
constexpr int section_shift = 30;
constexpr State section_limit = State{1} << section_shift;

/// The end of the siblings that begin at `first`.
std::uint32_t siblings_end(const Buffer<Trie::Node>& nodes, std::uint32_t first, std::uint32_t parent) {
  while (first < nodes.size() && nodes[first].parent == parent) ++first;
  return first;
}

class Layout {
 public:
  Layout(Trie trie, const AutomatonOptions& options, States& states, Circuit& circuit)
      : trie_(std::move(trie)), states_(states), circuit_(circuit), wiring_(circuit) {
    states.order = circuit.order = static_cast<std::size_t>(options.order);
    number();
    trie_.levels.emplace_back();  // so that every level has one below
    numbers_.emplace_back();
    circuit.zero = states.size();
    circuit.totals.resize(states.size());
    circuit.junctions.reserve(2 * std::size_t{states.size()});
    states.rows.resize(states.size());
    states.step.resize(states.size());
    states.copies.resize(options.tracked_copy > 0 ? states.size() : 0);
    states.steps = std::move(trie_.steps);
  }

  void run() {
    for (std::size_t depth = 0; depth + 1 < trie_.levels.size(); ++depth) {
      add_level(depth);
      trie_.levels[depth] = {};
      numbers_[depth] = Buffer<State>();
    }
    if (circuit_.slots() >= no_state) throw LimitError("the automaton is too large; lower the max order");
  }

 private:
  /// What the level below needs to know of a node that it links to.
  struct Linked {
    std::uint32_t tree;  // where its row's tree lies; 0 or 1 for a row of that size, which has none
    State state;
    State link;
    std::uint32_t step;
    Circuit::Sum total;  // its own row, and what it inherits
  };
  /// A node's children, on their own level. The unused first place of a tree holds this.
  struct Children {
    std::uint32_t first;
    std::uint32_t size;
  };

  Section classify(std::size_t depth, std::uint32_t first, std::uint32_t end) const {
    const auto siblings = std::span(trie_.levels[depth].nodes).subspan(first, end - first);
    if (std::ranges::all_of(siblings, [](const Trie::Node& node) { return node.dead; })) return wall;
    if (depth <= states_.order) return head;
    const std::uint32_t parent = siblings[0].parent;
    const bool always_follows = siblings.size() == 1 && !trie_.levels[depth - 1].nodes[parent].stops;
    return always_follows && depth < trie_.depth && numbers_[depth - 1][parent] >> section_shift == head ? head : body;
  }

  void number() {
    std::array<std::size_t, 3> sizes{0, 1, 0};
    std::vector<std::size_t> heads{0, 1};
    numbers_.emplace_back(1, head << section_shift);
    for (std::size_t depth = 1; depth < trie_.levels.size(); ++depth) {
      const Buffer<Trie::Node>& nodes = trie_.levels[depth].nodes;
      Buffer<State> numbers(nodes.size());
      widest_ = std::max(widest_, nodes.size());
      for (std::uint32_t i = 0; i < nodes.size();) {
        const std::uint32_t end = siblings_end(nodes, i + 1, nodes[i].parent);
        const Section section = classify(depth, i, end);
        for (; i < end; ++i) numbers[i] = section << section_shift | static_cast<State>(sizes[section]++);
      }
      numbers_.push_back(std::move(numbers));
      if (sizes[head] > heads.back()) heads.push_back(sizes[head]);
    }
    const std::size_t total = sizes[body] + sizes[head] + sizes[wall];
    if (total >= section_limit)
      throw LimitError(fmt::format("the automaton would pass {} states; lower the max order", section_limit));
    for (const std::size_t begin : heads) states_.heads.push_back(static_cast<State>(sizes[body] + begin));
    section_begin_ = {0, states_.root(), states_.size()};
    states_.symbol.resize(total);
  }

  State state_of(std::size_t depth, std::uint32_t node) const {
    const State number = numbers_[depth][node];
    return section_begin_[number >> section_shift] + number % section_limit;
  }

  void add_level(std::size_t depth) {
    const auto& [nodes, steps] = trie_.levels[depth];
    const Buffer<Trie::Node>& below = trie_.levels[depth + 1].nodes;
    const bool is_linked_to =
        depth >= states_.order && std::ranges::any_of(below, [](const Trie::Node& node) { return !node.dead; });
    const bool has_links = depth > states_.order;
    current_.clear();
    current_.reserve(is_linked_to ? widest_ : 0);
    trees_ = Buffer<Wiring::Node>();
    trees_.reserve(is_linked_to ? 2 * below.size() + 2 : 0);
    trees_.assign({{0, 0}, {0, 1}});
    auto& bounds = circuit_.waves.emplace_back(1, static_cast<std::uint32_t>(circuit_.junctions.size()));

    for (std::uint32_t i = 0, first = 0, end = 0; i < nodes.size(); ++i, first = end) {
      const Trie::Node& node = nodes[i];
      const State state = state_of(depth, i);
      states_.symbol[state] = node.symbol;
      end = siblings_end(below, first, i);
      if (has_links && i + lookahead < nodes.size() && !above_.empty()) prefetch(nodes, i);
      Linked self{0, state, no_state, 0, {circuit_.zero, circuit_.zero}};
      const Children children{first, end - first};
      if (!node.dead) {
        if (!node.is_context) inherit(self, children, above_[node.link], below);
        if (!steps.empty()) self.step = states_.steps[steps[i]].probability > 0 ? steps[i] : 0;
        if (children.size > 0) sum_row(self, children, depth, is_linked_to);
      }
      if (is_linked_to) current_.push_back(self);
      if (state >= states_.size()) continue;
      states_.rows[state] = {children.size > 0 ? state_of(depth + 1, first) : 0, children.size, self.link};
      states_.step[state] = self.step;
      if (!states_.copies.empty()) states_.copies[state] = node.copies ? 1 : 0;
      circuit_.totals[state] = self.total;

      if (circuit_.junctions.size() >= bounds.back() + junctions_a_stretch)
        bounds.push_back(static_cast<std::uint32_t>(circuit_.junctions.size()));
    }
    bounds.push_back(static_cast<std::uint32_t>(circuit_.junctions.size()));
    above_.swap(current_);
    trees_above_.swap(trees_);
  }

  /// Links lead all over the level above. GCC drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(const Buffer<Trie::Node>& nodes, std::uint32_t i) const {
    __builtin_prefetch(&above_[nodes[i + lookahead].link]);
    __builtin_prefetch(&trees_above_[above_[nodes[i + lookahead / 2].link].tree]);
  }

  /// A node's children are some of its link's, each lengthened by a token at the front.
  void inherit(Linked& self, Children own, const Linked& link, const Buffer<Trie::Node>& below) {
    const Wiring::Node* tree = &trees_above_[link.tree];
    const Children linked{tree->inside, tree->outside};
    self.step = link.step;
    self.link = own.size < linked.size ? link.state : link.link;
    if (own.size == 0) {
      self.total = link.total;
    } else if (own.size == linked.size) {
      self.total.b = link.total.b;
    } else {
      const auto leaf = [&](std::uint32_t child) { return linked.size + below[own.first + child].link - linked.first; };
      if (own.size == 1) return void(self.total.b = tree[leaf(0)].outside);
      leaves_.clear();
      for (std::uint32_t child = own.size; child-- > 0;) leaves_.push_back(leaf(child));
      self.total.b = wiring_.without(tree, leaves_);
    }
  }

  void sum_row(Linked& self, Children own, std::size_t depth, bool is_linked_to) {
    const auto slot = [&](std::uint32_t child) {
      const std::uint32_t node = own.first + child;
      return trie_.levels[depth + 1].nodes[node].dead ? circuit_.zero : state_of(depth + 1, node);
    };
    self.tree = own.size == 1 ? 1 : static_cast<std::uint32_t>(trees_.size());
    if (own.size == 1) return void(self.total.a = slot(0));
    trees_.resize(self.tree + 2 * std::size_t{own.size});
    const auto tree = std::span(trees_).subspan(self.tree);
    tree[0] = {own.first, own.size};
    for (std::uint32_t child = 0; child < own.size; ++child) tree[own.size + child].inside = slot(child);
    self.total.a = wiring_.sum(tree);
    if (!is_linked_to)
      trees_.resize(self.tree);
    else if (!trie_.levels[depth + 2].nodes.empty())
      wiring_.complement(tree, self.total.b);
  }

  Trie trie_;
  States& states_;
  Circuit& circuit_;
  Wiring wiring_;
  std::vector<Buffer<State>> numbers_;  // by level and node
  std::array<State, 3> section_begin_{};
  Buffer<Linked> above_, current_;
  Buffer<Wiring::Node> trees_above_, trees_;
  std::size_t widest_ = 0;  // of the levels
  std::vector<std::uint32_t> leaves_;
};

}  // namespace

void lay_out(Trie trie, const AutomatonOptions& options, States& states, Circuit& circuit) {
  Layout(std::move(trie), options, states, circuit).run();
}

}  // namespace maxorder
