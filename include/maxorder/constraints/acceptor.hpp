#pragma once

#include <span>
#include <vector>

#include "maxorder/constraints/token_weights.hpp"

namespace maxorder {

/// A small deterministic automaton that a sequence must satisfy too. It starts in node 0.
struct Acceptor {
  static constexpr int reject = -1;
  struct Node {
    ByToken<int> next{reject};
    bool is_final = false;
  };

  std::vector<Node> nodes;

  bool accepts(std::span<const Token> sequence) const {
    int node = 0;
    for (const Token token : sequence)
      if ((node = nodes[static_cast<std::size_t>(node)].next(token)) == reject) return false;
    return nodes[static_cast<std::size_t>(node)].is_final;
  }
};

}  // namespace maxorder
