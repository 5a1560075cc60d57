#pragma once

// A bound on the best solution, by Lagrangian relaxation: see `tilt.hpp`. Any strengths give a true bound, and the
// subgradient method looks for those that give the least. Each step finds the heaviest tilted sequence, and then
// strengthens each total by as much as that sequence misses it. Polyak's rule sizes the step by how far the bound is
// hoped to fall.

#include "src/inference/steering.hpp"
#include "src/inference/weighed.hpp"

namespace maxorder {

class Relaxation {
 public:
  Relaxation(const Automaton& automaton, const Rung& rung);

  /// The messages for the least bound so far.
  const std::shared_ptr<const Steering>& steering() const { return steering_; }
  /// No solution has a greater log weight.
  double log_bound() const { return log_bound_; }
  /// Whether there is anything to relax.
  bool has_totals() const { return !tally_.empty(); }
  /// Whether its steps have become too short to gain much.
  bool is_settled() const;
  /// Goes back to long steps, unless they gained next to nothing the last time.
  void resume();
  /// Of one step, in sums of the circuit.
  double cost() const;

  /// Takes one step. Some solution is known to have the log weight `reached`, which may be minus infinity.
  void improve(double reached);
  /// Takes steps until it is settled, has spent the effort, or is told to stop.
  void improve_for(double effort, double reached, const std::function<bool()>& stop = {}) {
    while (effort > 0 && !is_settled() && !(stop && stop())) {
      improve(reached);
      effort -= cost();
    }
  }
  /// Looks whether the strengths prove that there is no solution.
  void try_to_refute();

 private:
  void evaluate();

  Automaton automaton_;
  Weighed weighed_;
  const Tally& tally_ = weighed_.tally;
  Plan plain_;
  std::vector<double> scales_;  // by total: what one token may add to it, squared
  std::shared_ptr<const Steering> steering_;
  double log_bound_ = HUGE_VAL;

  // The search for strengths.
  std::vector<double> strengths_;
  double value_ = 0;  // their bound
  Tally::Sums sums_;  // of their heaviest sequence
  std::vector<double> direction_;
  double hope_ = 0;  // by how much the bound is hoped to fall
  int stalls_ = 0;
  double bound_at_start_ = HUGE_VAL;  // of the last run of long steps
};

}  // namespace maxorder
