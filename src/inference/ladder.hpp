#pragma once

// Which totals the messages follow, and which are left to weights and checks.
//
// A total as an automaton multiplies the messages by the sums that it must tell apart: by two for a keyword, and by
// dozens for a sum of letters. As weights it costs a few passes to fit them, and then rejection or search. So the
// totals are put in order of size, and each rung of the ladder follows more of them than the one before, at a greater
// cost. An engine starts on the first, and climbs once it has worked as long as the next would take. All of this is
// estimated from the request alone, with no clock and no seed.

#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

/// A problem's constraints in two parts. Each has all but the totals of the other.
struct Rung {
  Constraints followed;  ///< For a plan, so without the conditions.
  Constraints checked;   ///< For a screen.
};

/// An estimate of a plan. Work is measured in sums of the circuit, which take a nanosecond or two.
struct PlanSize {
  double ways = 1;   ///< How many combinations of sums a position has.
  double width = 1;  ///< As `Plan::width`.
  double stages = 0;
  double sums = 0;           ///< In one pass.
  bool can_be_tried = true;  ///< Building it soon ends, if perhaps at a limit.
  bool can_be_built = true;
};

class Ladder {
 public:
  Ladder(const Automaton& automaton, Constraints constraints);

  std::size_t size() const { return steps_.size(); }
  Rung rung(std::size_t index) const { return following(steps_[index].followed); }
  /// What it takes to make a rung's messages, with the passes that fit its weights. 0 if there are no totals.
  double cost(std::size_t index) const { return steps_[index].cost; }
  double stages(std::size_t index) const { return steps_[index].stages; }
  /// How many totals a rung leaves to be checked. They are the last of those of any rung before it.
  std::size_t left_at(std::size_t index) const { return constraints_.totals.size() - steps_[index].followed; }

  /// Whether the last rung follows every total.
  bool reaches_whole() const { return left_at(size() - 1) == 0; }
  /// Whether that costs less than a Lagrangian bound would, which takes dozens of passes.
  bool is_whole_cheap() const { return reaches_whole() && cost(size() - 1) <= 4 * cost(0); }
  Rung whole_or_first() const { return rung(reaches_whole() ? size() - 1 : 0); }
  /// Follows only what costs nothing, or must be followed.
  Rung ground() const { return following(least_followed_); }

  /// The totals, the smallest first; the size of each alone; and that of all together.
  const std::vector<Total>& totals() const { return constraints_.totals; }
  const std::vector<double>& ways() const { return ways_; }
  const PlanSize& whole_size() const { return whole_size_; }

 private:
  struct Step {
    std::size_t followed;
    double cost;
    double stages;
  };

  Rung following(std::size_t totals) const;

  Constraints constraints_;
  std::vector<double> ways_;
  PlanSize whole_size_;
  std::size_t least_followed_ = 0;
  std::vector<Step> steps_;
};

}  // namespace maxorder
