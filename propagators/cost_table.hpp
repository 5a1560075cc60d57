#pragma once

// The cost of a sequence is the sum over its steps and its ending of -1000 ln p, each rounded. A table holds, for each
// position and each state that can stand there, the least and the greatest cost of entering that state and finishing.
// Both come from one backward pass over the circuit, with the hull of two intervals in place of a sum.

#include <memory>
#include <vector>

#include "propagators/domains.hpp"
#include "src/inference/sweep.hpp"

namespace maxorder {

inline constexpr double units_a_nat = 1000;

/// The costs from `least` to `most`. By default there are none.
struct Costs {
  /// No sequence costs this much, and two such numbers add up to an int.
  static constexpr int beyond = (1 << 30) - 1;

  int least = beyond;
  int most = -beyond;

  static Costs exactly(int cost) { return {cost, cost}; }
  static Costs hull(Costs a, Costs b) { return {std::min(a.least, b.least), std::max(a.most, b.most)}; }

  bool is_empty() const { return least > most; }
  /// Of one part of a sequence and then another.
  Costs operator+(Costs more) const {
    return is_empty() || more.is_empty() ? Costs() : Costs{least + more.least, most + more.most};
  }
  bool meets(Costs other) const { return std::max(least, other.least) <= std::min(most, other.most); }
  bool operator==(const Costs&) const = default;
};

struct Prices {
  /// Throws LimitError if the cost of `length` tokens might not fit in a variable.
  Prices(Automaton priced, int length, std::vector<int> token_tolls = {});

  Costs of_entering(State state) const {
    if (state >= states.size()) return {};
    const Costs step = entering[states.step[state]];
    return tolls.empty() ? step : step + Costs::exactly(tolls[static_cast<std::size_t>(states.symbol[state])]);
  }
  Costs of_ending(State state) const { return ending[states.step[state]]; }

  Automaton automaton;
  const States& states = automaton.states();
  std::vector<Costs> entering;  ///< By step.
  std::vector<Costs> ending;
  std::vector<int> tolls;  ///< By token, what it costs besides. There may be none.
};

/// It may be out of date, which is sound, since its intervals are then only too wide. Clones share its layers.
/// Throughout, `x` is what follows an assigned prefix.
class CostTable {
 public:
  CostTable(std::shared_ptr<const Prices> prices, int length);

  const Prices& prices() const { return *prices_; }
  /// Of entering a state with the first variable of `x`, and finishing. Until the table is first revised, any cost.
  Costs through(const Views& x, State state) const;

  bool is_made() const { return columns_.back().costs != nullptr; }
  /// How many layers a revision would work out: those up to the last whose domain has changed. The first variable
  /// does not count, as the propagator looks at its values one by one.
  int stale_layers(const Views& x) const;
  CostTable revised(const Views& x) const;

  /// For each variable, the tokens that a sequence may have there if its cost lies within `wanted`. The prefix has led
  /// to `state`, and cost `spent`.
  std::vector<Sequence> supports(const Views& x, State state, Costs spent, Costs wanted) const;

 private:
  struct Column {
    std::shared_ptr<const Layer<Costs>> costs;
    unsigned int tokens = ~0U;  // that its variable had
  };

  /// Of the column of the first variable.
  std::size_t first(const Views& x) const { return columns_.size() - static_cast<std::size_t>(x.size()); }
  Layer<Costs> layer_at(std::size_t column, View variable, Buffer<Costs>& slots) const;

  std::shared_ptr<const Prices> prices_;
  std::vector<Column> columns_;  // one for each token
};

}  // namespace maxorder
