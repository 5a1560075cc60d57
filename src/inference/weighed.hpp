#pragma once

#include "src/inference/guide.hpp"
#include "src/inference/ladder.hpp"

namespace maxorder {

/// The totals that weights can stand in for: those that a rung checks, and then those that its conditions imply.
struct Weighed {
  /// Search needs only a good guess, where rejection and bounds need totals that every solution meets.
  Weighed(const Vocabulary& vocabulary, const Rung& rung, Guide::Use use);

  /// Whether no sequence of the plan has the least tilt that a solution would have, under strengths in these
  /// proportions. Then there is no solution.
  bool refutes(const Automaton& automaton, const Plan& plan, std::vector<double> strengths) const;

  Tally tally;
  std::size_t certain = 0;      ///< How many of them every solution meets. The likely ones come last.
  std::vector<bool> is_tilted;  ///< By total, whether it may have a strength.
  /// Whether search should save the common tokens, as each can come only once. Weights are no help with a long
  /// sequence: against the common tokens, they only favour loops of rare ones.
  bool saves_tokens = false;
};

}  // namespace maxorder
