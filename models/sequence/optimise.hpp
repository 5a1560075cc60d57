#pragma once

#include "maxorder/models/sequence/solve.hpp"

namespace maxorder {

/// `solve` for the best solutions, by branch and bound.
SolveReport optimise(const Problem& problem, const SolveOptions& options, Propagator propagator,
                     const std::function<void(const Sequence&)>& receive);

}  // namespace maxorder
