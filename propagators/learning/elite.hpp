#pragma once

// Weights for constraints on many tokens at once, such as a sum, by the cross-entropy method (Rubinstein, 1999): the
// samples that come nearest to passing are the elite, and the weights are fitted so that all samples resemble them.
//
// A sample is near if it passes with a few of its variables left open. What propagation leaves of such a variable also
// tells which tokens the constraints treat alike, such as all words of seven letters or more. A class of those shares
// one weight, so that a hundred samples are enough to weigh a whole vocabulary.

#include <optional>

#include "propagators/learning/trials.hpp"
#include "src/support/random.hpp"

namespace maxorder {

/// By token, the factor for its weight. Nothing if enough of the samples pass, or if they show no way to more. The
/// library's own propagators must be muted.
std::optional<std::vector<double>> factors_towards_elite(const Trials& trials, std::span<const Values> samples,
                                                         int tokens, Random& random);

}  // namespace maxorder
