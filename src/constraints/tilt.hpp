#pragma once

// Weights that stand in for totals. Each total has a strength, and a token weighs exp(Σ strength × measure). That is
// a unary constraint, so it costs the messages nothing, yet it moves the sums of their samples.
//
// A positive strength pulls a sum up towards its `min`, and a negative one down towards its `max`. That end is the
// total's anchor. So every solution has a tilt of at least exp(Σ strength × anchor), whatever the strengths are, and
// three things follow:
//   - To keep a sample with that least tilt over its own undoes the tilt exactly.
//   - The heaviest tilted sequence, over the least tilt, outweighs every solution. That is the Lagrangian bound.
//   - If no sequence reaches the least tilt, there is no solution.

#include <cmath>
#include <optional>

#include "src/constraints/plan.hpp"
#include "src/support/random.hpp"

namespace maxorder {

class Tilt {
 public:
  Tilt() = default;
  /// By total. A strength may pull only towards an end that the total has.
  Tilt(const Tally& tally, std::vector<double> strengths);

  const std::vector<double>& strengths() const { return strengths_; }
  bool is_level() const { return parts_.empty(); }
  /// The logarithm of the least tilt of a solution.
  double log_least() const { return log_least_; }
  double log_weight(std::span<const Token> sequence) const;
  /// Draws whether to keep a tilted sample. The solutions that it keeps are distributed as if there were no tilt.
  bool keeps(std::span<const Token> sample, Random& random) const {
    return is_level() || std::log(1 - random.uniform()) <= log_least_ - log_weight(sample);
  }

  /// For a plan that has the totals' stretches marked. Nothing if a weight would come near the limits of a double.
  std::optional<Plan> applied_to(const Plan& plan) const;

 private:
  /// What the totals of one stretch add to each token's logarithm.
  struct Part {
    Stretch stretch;
    std::vector<double> exponents;
  };

  double exponent(Token token, const auto& covers) const;

  std::vector<double> strengths_;
  std::vector<Part> parts_;
  double log_least_ = 0;
};

/// Those of a tally's stretches that a plan must mark.
std::vector<Stretch> stretches_of(const Tally& tally);

}  // namespace maxorder
