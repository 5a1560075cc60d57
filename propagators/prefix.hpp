#pragma once

// Propagators that read from the left and prune the first open variable. They take any order of assignment, but
// help only search that goes from the left.

#include <gecode/int.hh>
#include <memory>

#include "maxorder/constraints/screen.hpp"
#include "maxorder/inference/guide.hpp"

namespace maxorder {

/// Posts that `x` is a solution of the guide's plan, with no dead end left: see `Trail`. If there is a `bound`, which
/// may rise during a sequential search, only solutions that weigh more remain; that needs a guide for the best.
void follow(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::shared_ptr<const Wide> bound = nullptr);

/// Posts what the sampler meets by rejection, and on a grid that words rhyme as they scan.
void screen(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Screen> screen);

/// Posts that `x`, which the automaton accepts, copies nothing once it is printed either: see `Proofreader`. It posts
/// nothing for a corpus where that cannot happen.
void proofread(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton);

}  // namespace maxorder
