#include "maxorder/constraints/constraints.hpp"

#include "src/constraints/placement.hpp"
#include "src/constraints/rules/rules.hpp"

namespace maxorder {

Conditions Constraints::conditions() const {
  Conditions all = others;
  if (cycle_period > 0) all.push_back(rules::condition_on_cycles(cycle_period));
  if (characters) all.push_back(rules::condition_on(*characters));
  if (all_different) all.push_back(rules::condition_on_repeats());
  for (const Rhyme& group : rhymes) all.push_back(rules::condition_on(group, grid));
  return all;
}

bool Constraints::needs_search() const { return std::ranges::any_of(conditions(), &Condition::needs_search); }
bool Constraints::reaches_ahead() const { return std::ranges::any_of(conditions(), &Condition::reaches_ahead); }

Constraints Constraints::relaxed() const {
  Constraints kept(unary);
  kept.acceptors = acceptors;
  kept.grid = grid;
  kept.min_copy = min_copy;
  kept.totals = totals;
  return kept;
}

double Constraints::log_weight(std::span<const Token> sequence) const {
  return unary.log_weight(sequence) + (grid.size() > 0 ? fit(grid, sequence).heaviest.log() : 0);
}

}  // namespace maxorder
