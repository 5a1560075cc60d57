#pragma once

#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "src/constraints/plan.hpp"
#include "src/inference/draw.hpp"
#include "src/support/wide.hpp"

namespace maxorder {

/// Walks by the Markov probabilities alone, with no messages. A try may fail; the walk's tokens then say how far it
/// got.
class MarkovWalker {
 public:
  MarkovWalker(const Automaton& automaton, const Plan& plan);
  MarkovWalker(const MarkovWalker&) = delete;
  MarkovWalker& operator=(const MarkovWalker&) = delete;

  /// Gives up at the first step that a constraint forbids, and keeps a step with the chance that its weight gives.
  /// Each solution comes with probability weight / `bound()`.
  bool try_exact(Walk& walk) const;

  /// The paper's baseline: renormalises over the allowed steps, and so favours those with few rivals.
  bool try_biased(Walk& walk) const;

  Wide bound() const { return bound_; }

 private:
  bool begin(Walk& walk) const;
  double share(std::uint32_t stage, std::size_t move, State target) const;
  State markov_step(Walk& walk) const;
  /// Takes the move under `point`, which is measured in shares.
  bool take(Walk& walk, State target, double point) const;

  const States& states_;
  const Plan& plan_;
  Proposals::Index index_;
  Proposals proposals_;
  std::vector<double> totals_;               // by long row, its probabilities
  std::vector<std::vector<double>> ratios_;  // by stage and move: the next stage's bound over this one's
  std::vector<Wide> starts_;                 // running sums of their bounds
  Wide bound_;
};

}  // namespace maxorder
