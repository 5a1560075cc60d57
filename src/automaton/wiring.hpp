#pragma once

#include <span>
#include <vector>

#include "src/automaton/circuit.hpp"

namespace maxorder {

/// Adds the junctions of rows to a circuit.
///
/// A row of m tokens is summed by a binary tree in heap order: node i has the children 2i and 2i + 1, and the leaves
/// are m to 2m - 1. Each node also knows the sum of all that is not below it, so "this row without that token" is
/// one slot, and "without those tokens" is the siblings of the paths between them.
class Wiring {
 public:
  struct Node {
    Slot inside;
    Slot outside;
  };

  explicit Wiring(Circuit& circuit) : circuit_(circuit) {}

  Slot add(Slot a, Slot b) {
    if (a == circuit_.zero) return b;
    if (b == circuit_.zero) return a;
    circuit_.junctions.push_back({a, b});
    return static_cast<Slot>(circuit_.slots() - 1);
  }

  /// Sums a tree whose leaves are set.
  Slot sum(std::span<Node> tree) {
    for (std::size_t i = tree.size() / 2; i-- > 1;) tree[i].inside = add(tree[2 * i].inside, tree[2 * i + 1].inside);
    return tree[1].inside;
  }

  /// Makes a summed tree ready for `without`. `rest` is what its row inherits.
  void complement(std::span<Node> tree, Slot rest) {
    tree[1].outside = rest;
    for (std::size_t i = 2; i < tree.size(); ++i) tree[i].outside = add(tree[i / 2].outside, tree[i ^ 1].inside);
  }

  /// The sum of a row and what it inherits, without the leaves in `queue`, which descend. Uses `queue` up.
  Slot without(const Node* tree, std::vector<std::uint32_t>& queue) {
    terms_.clear();
    for (std::size_t at = 0; at + 1 < queue.size(); ++at) {
      const std::uint32_t node = queue[at];
      if (queue[at + 1] == (node ^ 1))
        ++at;
      else
        terms_.push_back(tree[node ^ 1].inside);
      queue.push_back(node / 2);
    }
    terms_.push_back(tree[queue.back()].outside);
    // In pairs, not in a chain, which would round worse and stall the processor.
    for (std::size_t at = 0; at + 1 < terms_.size(); at += 2) terms_.push_back(add(terms_[at], terms_[at + 1]));
    return terms_.back();
  }

 private:
  Circuit& circuit_;
  std::vector<Slot> terms_;
};

}  // namespace maxorder
