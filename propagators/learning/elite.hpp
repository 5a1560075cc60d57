#pragma once

// Weights for constraints on many tokens at once, such as a sum, by the cross-entropy method (Rubinstein, 1999): the
// samples that come nearest to passing are the elite, and tokens are weighed by how much more often those have them.
//
// A sample is near if it passes with a few of its variables left open. What propagation leaves of those variables also
// tells which tokens the constraints treat alike, such as all words of seven letters. Such a class shares one weight,
// so that a hundred samples are enough to weigh a whole vocabulary.

#include <optional>

#include "propagators/learning/trials.hpp"
#include "src/support/random.hpp"

namespace maxorder {

class Elite {
 public:
  explicit Elite(int tokens) : class_of_(static_cast<std::size_t>(tokens)) {}

  /// By token, the factor for its weight. Nothing if enough of the samples pass, or if they show no way to more.
  /// The library's own propagators must be muted.
  std::optional<std::vector<double>> factors(const Trials& trials, std::span<const Values> samples, Random& random);

 private:
  struct Census;

  Census select(const Trials& trials, std::span<const Values> samples, std::size_t open, Random& random);
  /// Parts each class into the tokens that a domain has and those that it lacks.
  void refine(View variable);

  std::vector<std::size_t> class_of_;  // by token
  std::size_t classes_ = 1;
};

}  // namespace maxorder
