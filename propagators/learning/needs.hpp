#pragma once

// Tokens that the constraints need. Samples would never show a rare one, so trials look for them directly.

#include "maxorder/constraints/total.hpp"
#include "propagators/learning/trials.hpp"

namespace maxorder {

/// Small sets of tokens, of each of which every solution has at least one.
std::vector<Sequence> proven_needs(const Trials& trials, int tokens);

/// Totals for those, and for the tokens that the constraints only seem to need, with guesses at how often. A guess is
/// left to weights, so that it rules nothing out. The library's own propagators must be muted.
std::vector<Total> likely_needs(const Trials& trials, int tokens);

}  // namespace maxorder
