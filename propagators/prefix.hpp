#pragma once

// Propagators that read from the left and prune the first open variable. They take any order of assignment, but
// help only search that goes from the left.

#include <gecode/int.hh>
#include <memory>

#include "maxorder/constraints/constraints.hpp"
#include "maxorder/inference/guide.hpp"

namespace maxorder {

/// Posts that `x` is a solution of the guide's plan, with no dead end left: see `Trail`. If there is a `bound`, which
/// may rise during a sequential search, only solutions that weigh more remain; that needs a guide for the best.
void follow(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::shared_ptr<const Wide> bound = nullptr);

/// Posts the constraints that the sampler meets by rejection: no cycles, and the length in characters.
void screen(Gecode::Home home, const Gecode::IntVarArgs& x, const Constraints& constraints);

}  // namespace maxorder
