#pragma once

#include <cstdint>
#include <vector>

#include "maxorder/automaton/options.hpp"
#include "maxorder/corpus/corpus.hpp"
#include "maxorder/support/memory.hpp"

namespace maxorder {

/// What the Markov model says about a token in its context.
struct Step {
  double probability;  ///< Of taking it.
  double ending;       ///< The factor for stopping after it.
};

/// Every distinct run of the corpus up to the max order, and of the user's no-goods. Level d holds those of d tokens
/// in lexicographic order, so siblings are neighbours. It lives only until the automaton is laid out.
struct Trie {
  struct Node {
    Token symbol;
    std::uint32_t parent;  ///< On the level above: the run less its last token.
    std::uint32_t link;    ///< On the level above: the run less its first token.
    bool dead;             ///< It holds a no-good, or a step that the model never takes.
    bool stops;            ///< One of its occurrences ends a passage.
    bool copies;           ///< It ends with a copy of the tracked length.
    bool is_context;       ///< The model remembers all of it.
  };
  struct Level {
    Buffer<Node> nodes;
    Buffer<Step>
        steps;  ///< By node, up to one level below the highest order. A deeper node takes the step of its link.
  };

  Trie(const Corpus& corpus, const AutomatonOptions& options);

  std::size_t depth;  ///< The length of the longest runs taken from the corpus.
  std::vector<Level> levels;
};

}  // namespace maxorder
