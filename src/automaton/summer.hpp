#pragma once

// Wires the circuit, a level of the trie at a time. Each state needs two slots that together sum its successors:
//
//   total(state) = its own row + (total(link) without the tokens of its own row)
//
// Nothing may be subtracted, so the second term has to be put together from parts that leave those tokens out. For
// that, each row is summed by a tree, in which every node also knows the sum of all that is not below it: see
// `wiring.hpp`. Most rows have one token, and then the term is a slot that the level above has left ready.

#include <array>

#include "src/automaton/numbering.hpp"
#include "src/automaton/wiring.hpp"

namespace maxorder {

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
    leaves_.reserve(leaves[1]);
    leaves_above_.reserve(leaves[0]);
    trees_.reserve(branches[1]);
    trees_above_.reserve(branches[0]);
    // A leaf takes a junction to be summed, two more to be left out, and in a row that inherits about two to leave out.
    std::size_t junctions = 0;
    for (std::size_t below = 0; below < with_siblings.size(); ++below)
      junctions += with_siblings[below] * (below <= circuit.order ? 1 : below == circuit.order + 1 ? 3 : 5);
    circuit.junctions.reserve(junctions);
  }

  /// `has_heirs` if runs on the level below inherit from these, and have children.
  void add(const NumberedLevel& level, bool has_heirs) {
    has_heirs_ = has_heirs;
    leaves_.clear();
    leaves_.resize(has_heirs ? level.below.size() : 0);
    trees_.resize(1);
    auto& bounds = circuit_.waves.emplace_back(1, static_cast<std::uint32_t>(circuit_.junctions.size()));
    for (std::uint32_t i = 0, end = 0; i < level.nodes.size(); ++i) {
      const Trie::Node node = level.nodes[i];
      const Children own = level.children(i, end);
      if (end + NumberedLevel::lookahead < level.below.size() && !leaves_above_.empty())
        for (std::uint32_t child = own.first; child < end; ++child) {
          __builtin_prefetch(&linked_leaf(level, child + NumberedLevel::lookahead));
          __builtin_prefetch(&trees_above_[linked_leaf(level, child + NumberedLevel::lookahead / 2).tree]);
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
  static constexpr std::size_t junctions_a_stretch = 8192;

  /// What a node leaves to the runs whose children link to it.
  struct Leaf {
    Slot others;         // its parent's total without it
    std::uint32_t tree;  // where its row's tree lies, if it has siblings. The first place holds their `Children`.
  };

  Slot slot(const NumberedLevel& level, std::uint32_t child) const {
    return level.below[child].dead ? circuit_.zero : level.states_below[child];
  }

  const Leaf& linked_leaf(const NumberedLevel& level, std::uint32_t child) const {
    return leaves_above_[level.below[child].link];
  }

  /// The link's total without the tokens that a row has of its own.
  Slot inherited(const NumberedLevel& level, Children own) {
    const Wiring::Node* tree = &trees_above_[linked_leaf(level, own.first).tree];
    const Children linked{tree->inside, tree->outside};
    if (own.size == linked.size) return tree[1].outside;
    places_.clear();
    for (std::uint32_t child = own.first + own.size; child-- > own.first;)
      places_.push_back(linked.size + level.below[child].link - linked.first);
    return wiring_.without(tree, places_);
  }

  Circuit::Sum sum_row(const NumberedLevel& level, Children own, Slot rest) {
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

}  // namespace maxorder
