#pragma once

#include <cstdint>
#include <string>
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

enum class Format { dot, att, dzn, grammar };

/// For Graphviz.
std::string to_dot(const Machine& machine);

/// OpenFst's text format. A label is a token's number plus 1, and a weight is minus the logarithm of a probability.
std::string to_att(const Machine& machine);
/// The symbol table that goes with it. White space, `%` and `<` are written as in URLs.
std::string att_symbols(const Vocabulary& vocabulary);

/// The arguments `Q`, `S`, `d`, `q0` and `F` of MiniZinc's `regular`, and `tokens`, which spells its values.
std::string to_dzn(const Machine& machine);

/// `tokens` alone.
std::string dzn_tokens(const Vocabulary& vocabulary);

/// A stochastic right-linear grammar that starts from `S`.
std::string to_grammar(const Machine& machine);

}  // namespace maxorder
