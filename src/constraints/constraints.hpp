#pragma once

#include <map>
#include <optional>
#include <vector>

#include "maxorder/constraints/acceptor.hpp"
#include "maxorder/constraints/grid.hpp"
#include "maxorder/constraints/rhymes.hpp"
#include "maxorder/constraints/unary.hpp"
#include "maxorder/corpus/copies.hpp"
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
    /// One way to end at a position of the group, on a grid.
    struct Ending {
      std::size_t member;  ///< An index into `positions`.
      Token token;
      int width;
      auto operator<=>(const Ending&) const = default;
    };

    Rhymes rhymes;
    std::vector<int> positions;  ///< Counted as `Unary` does. Lengths that lack one drop out.
    /// For tokens with several sounds, those that they have as they scan. Otherwise any will do.
    std::map<Ending, std::vector<int>> sounds = {};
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
  /// If there is one, the whole sequence is no run of its corpus, however short.
  std::optional<CopyFinder> novel;

  // Only search can do these.
  bool all_different = false;
  std::vector<Rhyme> rhymes;

  bool needs_rejection() const { return cycle_period > 0 || characters || novel; }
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
