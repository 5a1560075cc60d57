#pragma once

#include <vector>

#include "maxorder/constraints/acceptor.hpp"
#include "maxorder/constraints/unary.hpp"

namespace maxorder {

/// What a request asks beyond the automaton, as plain data that the sampler, the counter and the solver all read.
struct Constraints {
  Constraints(Unary positions) : unary(std::move(positions)) {}  // NOLINT(google-explicit-constructor): the usual case

  Unary unary;
  std::vector<Acceptor> acceptors;
  /// If not 0, at least one run this long is copied. The automaton needs it as `tracked_copy`.
  int min_copy = 0;
  /// No token comes twice. Only search can do this.
  bool all_different = false;
};

}  // namespace maxorder
