#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

/// Every solution once, in an order. Memory grows with the tokens given out.
class Ranking {
 public:
  /// The most probable first, by dynamic programming. Throws if the constraints have a grid.
  static Ranking best_first(const Automaton& automaton, const Constraints& constraints);
  /// Each an exact sample of those that have not come yet. Throws likewise.
  static Ranking at_random(const Automaton& automaton, const Constraints& constraints, std::uint64_t seed);

  /// Nothing once all have come. Throws TooRare if rejection finds no other for several seconds.
  std::optional<Sequence> next();

 private:
  class Tree;
  explicit Ranking(std::shared_ptr<Tree> tree) : tree_(std::move(tree)) {}

  std::shared_ptr<Tree> tree_;
};

}  // namespace maxorder
