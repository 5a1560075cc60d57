#pragma once

#include <span>

#include "maxorder/support/memory.hpp"
#include "src/constraints/weight_table.hpp"

namespace maxorder {

/// By token, the moves of a stage that it can take. A stage may have dozens, of which each token has one or two.
class Routes {
 public:
  struct Route {
    double weight = 0;  ///< 0 where a token has fewer routes than another.
    std::size_t move = 0;
  };

  Routes(std::span<const WeightTable* const> moves, std::size_t tokens) {
    std::vector<std::size_t> counts(tokens);
    for (const WeightTable* weights : moves)
      weights->for_each_allowed(
          tokens, [&](std::size_t token, double /*weight*/) { most_ = std::max(most_, ++counts[token]); });
    routes_.assign(most_ * tokens, {});
    std::ranges::fill(counts, 0);
    for (std::size_t move = 0; move < moves.size(); ++move)
      moves[move]->for_each_allowed(
          tokens, [&](std::size_t token, double weight) { routes_[token * most_ + counts[token]++] = {weight, move}; });
  }

  std::span<const Route> of(Token token) const { return {&routes_[static_cast<std::size_t>(token) * most_], most_}; }

 private:
  std::size_t most_ = 1;
  Buffer<Route> routes_;
};

}  // namespace maxorder
