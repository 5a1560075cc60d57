#pragma once

// Propagators that read from the left and prune the first open variable. They take any order of assignment, but
// help only search that goes from the left.

#include <gecode/int.hh>
#include <memory>

#include "propagators/domains.hpp"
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

/// A total that the user has posted with `total`, in a screen that holds nothing else.
using PostedTotal = std::shared_ptr<const Screen>;
/// Those that are still at work on the array that ends in `last`.
std::vector<PostedTotal> totals_posted(const Gecode::Space& space, View last);

}  // namespace maxorder
