#pragma once

// Propagators that read from the left and prune the first open variable. They take any order of assignment, but
// help only search that goes from the left.

#include <gecode/int.hh>
#include <memory>

#include "src/constraints/screen.hpp"
#include "src/inference/guide.hpp"

namespace maxorder {

/// Posts that `x` is a solution of the guide's plan, with no dead end left: see `Trail`. If there is a `bound`, which
/// may rise during a sequential search, only solutions that weigh more remain; that needs a guide for the best.
void follow(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::shared_ptr<const Wide> bound = nullptr);

/// Posts that `x` passes a screen, and on a grid that words rhyme as they scan.
void screen(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Screen> screen);

/// Posts that `x` meets a screen's totals. On a grid, it leaves those whose stretch needs the length to `screen`.
void keep_totals(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Screen> screen);

/// `max_order` without `proofread`, for a caller that posts a `screen` of its own.
void max_order_of_tokens(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton,
                         Gecode::IntPropLevel level = Gecode::IPL_DEF);

}  // namespace maxorder
