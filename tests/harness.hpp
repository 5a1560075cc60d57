#pragma once

// A plain Gecode space, and ways to hold a propagator in it against all of its solutions, found by brute force.

#include <gecode/search.hh>
#include <set>

#include "maxorder/gecode.hpp"
#include "reference.hpp"

namespace maxorder::test {

using Solutions = std::multiset<Sequence>;
using Domains = std::vector<std::set<int>>;

class Row : public Gecode::Space {
 public:
  /// The tokens' domains are wider than the vocabulary. Some other numbers may follow them, such as a cost.
  Row(int size, int tokens, int numbers = 0)
      : x(*this, Gecode::IntVarArgs(*this, size, -1, tokens) + Gecode::IntVarArgs(*this, numbers, -1, 1'000'000)) {}
  Row(Row& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new Row(*this); }

  std::unique_ptr<Row> cloned() { return std::unique_ptr<Row>(dynamic_cast<Row*>(clone())); }
  Gecode::IntVarArgs first(int count) { return x.slice(0, 1, count); }
  Sequence values() const;
  Domains domains() const;

  Gecode::IntVarArray x;
};

template <class Engine>
Solutions drain(Engine&& engine, std::size_t most = ~std::size_t{0}) {
  Solutions found;
  while (found.size() < most) {
    const std::unique_ptr<Row> row(engine.next());
    if (!row) break;
    found.insert(row->values());
  }
  return found;
}

Solutions keys(const Weights& weights);

/// The values that each of the first variables has in some solution.
Domains support(const Solutions& solutions, int variables);

/// Prunes at random until the space fails or is solved, and works on a clone half of the time. No solution may be lost
/// and no other let through, and so many of the first variables must keep only values that lie on one.
void prune_at_random(Dice& dice, std::unique_ptr<Row> row, Solutions left, int exact = 0);

/// All solutions, in a random order of branching, with recomputation and sometimes with threads.
Solutions enumerate_at_random(Dice& dice, Row& row);

/// Large enough for sets to be bits, lists, and lists with circuits of their own.
Automaton larger_automaton(Dice& dice, int order);

}  // namespace maxorder::test
