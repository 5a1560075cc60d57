#pragma once

#include <memory>
#include <span>

#include "maxorder/automaton/automaton.hpp"
#include "src/constraints/plan.hpp"
#include "src/inference/draw.hpp"
#include "src/support/wide.hpp"

namespace maxorder {

/// Backward messages, ready to steer walks: the exact sampler's, or a search's.
class Guide {
 public:
  enum class Use {
    sampling,  ///< Sums over the ways to finish, in little memory.
    search,    ///< The same sums, all kept at hand if they fit.
    rough,     ///< As for search, but far from the end only right about where they are zero, and so fewer.
    best,      ///< The heaviest way to finish, wherever a mass is spoken of below.
  };
  static std::shared_ptr<const Guide> make(const Automaton& automaton, Plan plan, Use use);

  virtual ~Guide() = default;

  const Automaton& automaton() const { return automaton_; }
  const Plan& plan() const { return plan_; }

  /// The mass of the solutions that begin with each of the plan's starts.
  virtual std::vector<Wide> masses() const = 0;
  /// The same, with zero for each start of another length. A `length` of 0 stands for all.
  std::vector<Wide> masses_of(int length) const;
  /// Whether all messages are at hand. If not, each call of `sample` works them out again.
  virtual bool is_whole() const = 0;

  /// Makes each walk an exact sample. Throws NoSolution if there is none.
  void sample(std::span<Walk> walks, int length = 0) const;

  /// Draws one more token for a walk that can finish, and returns its width.
  virtual int step(Walk& walk) const = 0;
  /// The same for many, which is faster.
  virtual std::vector<int> step(std::span<Walk> walks) const = 0;

  /// The mass of entering a state at a stage, and finishing.
  virtual Wide message(std::uint32_t stage, State state) const = 0;
  /// Adds to each of `masses` that of taking a stage's move into its target and finishing, times `factor`.
  virtual void weigh(std::uint32_t stage, std::size_t move, Wide factor, std::span<const State> targets,
                     std::span<Wide> masses) const = 0;
  /// How the masses of two ways combine.
  Wide add(Wide a, Wide b) const { return use_ == Use::best ? std::max(a, b) : a + b; }

 protected:
  Guide(Automaton automaton, Plan plan, Use use)
      : automaton_(std::move(automaton)), plan_(std::move(plan)), use_(use) {}

 private:
  /// Takes walks from where they stand to the end.
  virtual void finish(std::span<Walk> walks) const = 0;

  Automaton automaton_;
  Plan plan_;
  Use use_;
};

}  // namespace maxorder
