#pragma once

// Messages whose weights stand in for the totals that a rung does not follow, and for what its conditions imply.

#include "src/constraints/tilt.hpp"
#include "src/inference/guide.hpp"
#include "src/inference/ladder.hpp"

namespace maxorder {

struct Steering {
  /// How a total fares in the guide's samples.
  struct Rate {
    double mean = 0;  ///< Of what a token adds.
    double variance = 0;
    double kept = 1;  ///< The share of them that rejection would keep, for this total alone.
  };

  std::shared_ptr<const Guide> guide;
  Tilt tilt = {};                ///< Its first totals are those that the rung checks.
  std::vector<Rate> rates = {};  ///< For those.
  /// If a token can come only once: by token, how often a sample would have it.
  std::vector<double> demands = {};
  double tokens_a_slot = 1;  ///< On a grid.
  double kept = 1;           ///< The share of samples that meet all of the tilt's totals.
  bool is_refuted = false;   ///< If so, there is no solution.
};

/// Search has an array for each length, or one for a grid.
inline Plan::Lengths lengths_for_search(const Rung& rung) {
  return rung.followed.grid.size() > 0 ? Plan::Lengths::pooled : Plan::Lengths::apart;
}

/// Fits the weights to samples, until their mean sums are those that are wanted or enough of them are solutions.
Steering steer(const Automaton& automaton, const Rung& rung, Guide::Use use);

}  // namespace maxorder
