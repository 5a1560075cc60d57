#pragma once

#include <cstdint>
#include <vector>

#include "maxorder/automaton/automaton.hpp"

namespace maxorder {

/// An automaton with every transition written out, to be exported. It starts in state 0.
struct Machine {
  enum class View {
    no_good,  ///< The useful states of the no-good automaton.
    dfa,      ///< The Markov model alone, with a state for each context.
    nfa,      ///< The same with a transition for each occurrence, as Pedersen and Leventhal draw it.
  };
  struct Node {
    Sequence run;  ///< What it remembers.
    double ending;
  };
  struct Arc {
    State from;
    State to;
    Token token;
    double probability;
  };
  static constexpr std::uint64_t usual_limit = 5'000'000;

  /// Throws LimitError beforehand if there are more than `limit` transitions, and NoSolution if it accepts nothing.
  Machine(const Automaton& automaton, View view, std::uint64_t limit = usual_limit);

  Vocabulary vocabulary;
  View view;
  std::uint64_t limit;
  std::vector<Node> nodes;
  std::vector<Arc> arcs;  ///< In order of `from`, and then of token.
};

}  // namespace maxorder
