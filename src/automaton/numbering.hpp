#pragma once

#include <span>
#include <vector>

#include "src/automaton/states.hpp"
#include "src/automaton/trie.hpp"

namespace maxorder {

inline constexpr std::size_t nodes_worth_a_thread = 40'000;

struct Numbering {
  std::vector<Buffer<State>> levels;
  std::vector<std::size_t> with_siblings{0};  ///< By level, how many nodes have some.
};

/// Gives each node its state's number and token, and sets the bounds of the sections. Uses the trie's parents up.
Numbering number(Trie& trie, States& states);

/// A node's children, on their own level.
struct Children {
  std::uint32_t first;
  std::uint32_t size;
};

/// One level of the trie, with its states' numbers and those of its neighbours.
struct NumberedLevel {
  /// Links lead all over the level above, so each is asked for this many nodes ahead.
  static constexpr std::uint32_t lookahead = 128;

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

}  // namespace maxorder
