#pragma once

// Constraints, unrolled into the one form that inference runs on: an acyclic automaton with weights, in which a
// sequence has one path for each way to lay it on the grid. Lengths, fixed positions, preferences, acceptors and
// totals all become its moves, and each of its stages costs one pass over the no-good automaton. Stages with the same
// future are merged, so a range of lengths costs no more than its longest.

#include <cstdint>
#include <limits>
#include <vector>

#include "src/constraints/product.hpp"

namespace maxorder {

struct Plan {
  /// `pooled` may leave the length open until the end is near. `apart` has one start for each length, and then a
  /// token has at most one move.
  enum class Lengths { pooled, apart };

  struct Move {
    std::uint32_t next;
    std::uint32_t weights;
    Copying copying;
    int width;  ///< In slots of the grid, if there is one.
    std::uint32_t covering;
    bool operator==(const Move&) const = default;
  };
  struct Stage {
    std::vector<Move> moves;
    /// How many tokens can stand before it.
    std::size_t earliest = std::numeric_limits<std::size_t>::max();
    std::size_t latest = 0;
    std::uint32_t last_reader = 0;  ///< The last stage that moves to it.
  };
  struct Start {
    std::uint32_t stage;
    int length;  ///< 0 if still open.
  };

  static constexpr std::uint32_t end = 0;                          ///< The stage at which every sequence stops.
  static constexpr std::uint32_t unweighted = WeightTables::ones;  ///< The weights that are all 1.

  /// It follows all the totals, however many stages that takes: see `ladder.hpp`. The moves also know which of the
  /// `marked` stretches they lie in.
  Plan(const Vocabulary& vocabulary, const Constraints& constraints, Lengths lengths = Lengths::pooled,
       const std::vector<Stretch>& marked = {});

  /// The same with each weight above 0 set to 1.
  Plan unweighed() const;

  /// The most stages whose results are needed at once, when they are worked out in order.
  std::size_t width() const;
  /// The most tokens in a sequence, or 1 if there is none.
  std::size_t longest() const { return stages.empty() ? 1 : stages[end].latest; }

  std::vector<WeightTable> weights;
  std::vector<Covering> coverings;
  std::vector<Stage> stages;  ///< Moves lead to earlier ones.
  std::vector<Start> starts;
  std::size_t nodes = 0;  ///< Of the `Product` that it unrolls.
  int min_copy;
  bool has_grid;
};

}  // namespace maxorder
