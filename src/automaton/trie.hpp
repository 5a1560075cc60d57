#pragma once

#include <cstdint>
#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/corpus/corpus.hpp"
#include "maxorder/support/memory.hpp"

namespace maxorder {

/// What the Markov model says about a token in its context.
struct Step {
  double probability;  ///< Of taking it.
  double ending;       ///< The factor for stopping after it.
  bool operator==(const Step&) const = default;
};

/// Every distinct run of the corpus up to the max order, and of the user's no-goods. Level d holds those of d tokens
/// in lexicographic order, so siblings are neighbours. It lives only until the automaton is laid out.
struct Trie {
  static constexpr int token_bits = 27;
  static constexpr int node_bits = 30;
  struct Node {
    Token symbol : token_bits + 1;
    bool dead : 1;                   ///< It holds a no-good, or a step that the model never takes.
    bool stops : 1;                  ///< One of its occurrences ends a passage.
    bool copies : 1;                 ///< It ends with a copy of the tracked length.
    bool is_context : 1;             ///< The model remembers all of it.
    std::uint32_t link : node_bits;  ///< On the level above: the run less its first token.
    bool has_children : 1;           ///< The layout sets these two, and then needs no parents.
    bool is_last_child : 1;
  };
  struct Level {
    Buffer<Node> nodes;
    Buffer<std::uint32_t> parents;  ///< By node, on the level above: the run less its last token.
    Buffer<std::uint32_t>
        steps;  ///< By node, up to one level below the highest order. A deeper node takes the step of its link.
  };

  Trie(const Corpus& corpus, const AutomatonOptions& options);

  std::size_t depth;  ///< The length of the longest runs taken from the corpus.
  std::vector<Level> levels;
  Buffer<Step> steps;  ///< What the levels' numbers stand for. The first is all zero.
};

}  // namespace maxorder
