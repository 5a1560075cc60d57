#pragma once

#include <memory>
#include <span>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/plan.hpp"
#include "maxorder/inference/draw.hpp"
#include "maxorder/support/wide.hpp"

namespace maxorder {

/// Sum-product messages, ready to steer walks: the exact sampler's, or a search's.
class Guide {
 public:
  static std::shared_ptr<const Guide> make(const Automaton& automaton, Plan plan);

  Guide(const Guide&) = delete;
  Guide& operator=(const Guide&) = delete;
  virtual ~Guide() = default;

  const Automaton& automaton() const { return automaton_; }
  const Plan& plan() const { return plan_; }

  /// The mass of the solutions that begin with each of the plan's starts.
  virtual std::vector<Wide> masses() const = 0;
  /// Whether all messages are at hand. If not, each call of `sample` works them out again.
  virtual bool is_whole() const = 0;

  /// Makes each walk an exact sample. Throws NoSolution if there is none.
  virtual void sample(std::span<Walk> walks) const = 0;

  /// Replaces `weights` by the mass of stepping from a stage into each of `targets` and finishing, up to a common
  /// factor. One is zero only if the mass is.
  virtual void weigh(std::uint32_t stage, std::span<const State> targets, std::vector<double>& weights) const = 0;

 protected:
  Guide(Automaton automaton, Plan plan) : automaton_(std::move(automaton)), plan_(std::move(plan)) {}

 private:
  Automaton automaton_;
  Plan plan_;
};

}  // namespace maxorder
