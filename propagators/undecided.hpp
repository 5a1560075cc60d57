#pragma once

#include <gecode/kernel.hh>

namespace maxorder {

/// Whether a propagator of a stable space still waits for a variable that is not assigned.
bool is_undecided(const Gecode::Space& space);

}  // namespace maxorder
