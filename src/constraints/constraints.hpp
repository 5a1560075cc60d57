#pragma once

#include <optional>
#include <vector>

#include "maxorder/constraints/acceptor.hpp"
#include "maxorder/constraints/grid.hpp"
#include "maxorder/constraints/rhymes.hpp"
#include "maxorder/constraints/unary.hpp"
#include "maxorder/printing/typesetter.hpp"

namespace maxorder {

/// What a request asks beyond the automaton, as plain data that the sampler, the counter and the solver all read.
struct Constraints {
  struct Characters {
    Typesetter typesetter;
    std::size_t min;
    std::size_t max;
  };
  struct Rhyme {
    Rhymes rhymes;
    std::vector<int> positions;  ///< Counted as `Unary` does. Lengths that lack one drop out.
  };

  Constraints(Unary positions) : unary(std::move(positions)) {}  // NOLINT(google-explicit-constructor): the usual case

  // Messages follow these exactly.
  Unary unary;
  std::vector<Acceptor> acceptors;
  Grid grid;
  /// If not 0, at least one run this long is copied. The automaton needs it as `tracked_copy`.
  int min_copy = 0;

  // The sampler meets these by rejection, which is exact, but they cannot be counted.
  /// No phrase of up to this many tokens comes straight after itself.
  int cycle_period = 0;
  /// The length of the printed text.
  std::optional<Characters> characters;

  // Only search can do these.
  bool all_different = false;
  std::vector<Rhyme> rhymes;

  bool needs_rejection() const { return cycle_period > 0 || characters; }
  bool needs_search() const { return all_different || !rhymes.empty(); }

  /// Only what messages can follow.
  Constraints relaxed() const;
  /// Whether a sequence meets the rest, but for rhymes between the slots of a grid.
  bool passes(std::span<const Token> sequence) const;
  /// The natural logarithm of the weight that the constraints give a sequence that meets them.
  double log_weight(std::span<const Token> sequence) const;
};

/// The token, if any, that would repeat the phrase of `period` tokens that a prefix is repeating.
Token closes_cycle(std::span<const Token> prefix, std::size_t period);

}  // namespace maxorder
