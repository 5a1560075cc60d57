#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "maxorder/constraints/acceptor.hpp"
#include "maxorder/constraints/condition.hpp"
#include "maxorder/constraints/total.hpp"
#include "maxorder/constraints/unary.hpp"

namespace maxorder {

/// A row of slots, such as syllables or beats, that the tokens must fill exactly. A token may fit in several ways;
/// a sequence then weighs what its heaviest way does.
struct Grid {
  struct Span {
    int width;
    std::size_t weights;
  };
  /// Where the printed text starts a new line.
  struct Break {
    int slot;
    bool opens_stanza;
  };

  std::vector<TokenWeights> weights;
  std::vector<std::vector<Span>> spans;  ///< By slot: the tokens that can begin there. None passes the last slot.
  std::vector<Break> breaks = {};

  int size() const { return static_cast<int>(spans.size()); }
};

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

  /// Messages follow as many as is worth it, and weights stand in for the rest. All can be counted, up to a size.
  std::vector<Total> totals;

  // The sampler meets these by rejection, which is exact. They can be counted only where they come down to totals.
  /// No phrase of up to this many tokens comes straight after itself.
  int cycle_period = 0;
  /// The length of the printed text.
  std::optional<Characters> characters;
  bool all_different = false;
  std::vector<Rhyme> rhymes;

  /// Any others, your own among them.
  Conditions others;

  /// All that messages cannot follow: the last five of the above.
  Conditions conditions() const;
  /// Whether search suits one of them better than rejection does.
  bool needs_search() const;
  /// Whether one of them ties a position to another far ahead.
  bool reaches_ahead() const;

  /// Only what messages can follow.
  Constraints relaxed() const;
  /// The natural logarithm of the weight that the constraints give a sequence that meets them.
  double log_weight(std::span<const Token> sequence) const;
};

}  // namespace maxorder
