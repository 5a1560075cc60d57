#pragma once

#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

struct Marginal {
  Token token;
  double probability;  ///< That an exact sample has the token at the position. Never 0, however small.
};

/// By position, every token that can stand there, the likeliest first. Where a range of lengths lets a sample end
/// before a position, its probabilities sum to less than 1. Throws NoSolution if there is none.
std::vector<std::vector<Marginal>> marginals(const Automaton& automaton, const Constraints& constraints);

}  // namespace maxorder
