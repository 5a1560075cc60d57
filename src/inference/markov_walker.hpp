#pragma once

// A stage's bound is the most that the user's weights can still multiply a sequence by, summed over its lengths. A
// move is taken with its weight times the ratio of the bounds, which telescopes to the sequence's weight over the
// first bound. Without weights, that draws the length uniformly.

#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "src/constraints/plan.hpp"
#include "src/inference/draw.hpp"
#include "src/inference/sweep.hpp"
#include "src/support/wide.hpp"

namespace maxorder {

/// Walks by the Markov probabilities alone, with no messages. A try may fail; the walk's tokens then say how far it
/// got.
class MarkovWalker {
 public:
  MarkovWalker(const Automaton& automaton, const Plan& plan)
      : states_(automaton.states()), plan_(plan), totals_(index_.end.row) {
    check_fit(automaton, plan);
    for (const Row& row : states_.rows)
      if (row.link == no_state && is_long(states_, row))
        for (State state = row.first; state < row.first + row.size; ++state)
          totals_[index_[row].row] += states_.probability(state);
    std::vector<Wide> bounds;
    for (const Plan::Stage& stage : plan.stages) {
      bounds.push_back(stage.moves.empty() ? 1 : bound_of(plan, stage, bounds));
      const auto ratio = [&](const Plan::Move& move) { return static_cast<double>(bounds[move.next] / bounds.back()); };
      ratios_.push_back(mapped(stage.moves, ratio));
    }
    for (const Plan::Start& start : plan.starts) starts_.push_back(bound_ = bound_ + bounds[start.stage]);
  }

  /// Gives up at the first step that a constraint forbids, and keeps a step with the chance that its weight gives.
  /// Each solution comes with probability weight / `bound()`.
  bool try_exact(Walk& walk) const {
    if (!begin(walk)) return false;
    while (walk.stage != Plan::end) {
      const State target = markov_step(walk);
      if (!states_.is_live(target) || !take(walk, target, walk.random.uniform())) return false;
    }
    return walk.random.uniform() < states_.ending(walk.state);
  }

  /// The paper's baseline: renormalises over the allowed steps, and so favours those with few rivals.
  bool try_biased(Walk& walk) const {
    if (!begin(walk)) return false;
    const auto probability = [&](State state) { return state < states_.size() ? states_.probability(state) : 0; };
    const auto shares = [&](State target) {
      double sum = 0;
      for (std::size_t move = 0; move < ratios_[walk.stage].size(); ++move) sum += share(walk.stage, move, target);
      return sum;
    };
    const auto weigh = [&](State target) { return states_.is_live(target) ? probability(target) * shares(target) : 0; };
    while (walk.stage != Plan::end) {
      const State target = draw_successor(states_, walk.state, proposals_, weigh, probability, walk.random);
      if (target == no_state || !take(walk, target, shares(target) * walk.random.uniform())) return false;
    }
    return states_.ending(walk.state) > 0;
  }

  Wide bound() const { return bound_; }

 private:
  static Wide bound_of(const Plan& plan, const Plan::Stage& stage, const std::vector<Wide>& bounds) {
    Wide bound;
    const auto consider = [&](Token token) {
      for (const Copying excluded : {Copying::no, Copying::yes}) {
        Wide sum;
        for (const Plan::Move& move : stage.moves)
          if (move.copying != excluded) sum = sum + bounds[move.next] * plan.weights[move.weights](token);
        bound = std::max(bound, sum);
      }
    };
    consider(unknown_token);
    for (const Plan::Move& move : stage.moves)
      for (const auto& [token, weight] : plan.weights[move.weights].sparse().listed) consider(token);
    return bound;
  }

  bool begin(Walk& walk) const {
    walk.tokens.clear();
    walk.state = states_.root();
    const std::size_t start = draw_by_sums<Wide>(starts_, walk.random);
    if (start == starts_.size()) return false;
    walk.stage = plan_.starts[start].stage;
    return true;
  }

  double share(std::uint32_t stage, std::size_t move, State target) const {
    const Plan::Move& taken = plan_.stages[stage].moves[move];
    if (!permits(states_, taken.copying, target)) return 0;
    return ratios_[stage][move] * plan_.weights[taken.weights](states_.symbol[target]);
  }

  /// What the row's probabilities leave of 1 is the chance of a no-good, or of the corpus's sequence stopping.
  State markov_step(Walk& walk) const {
    const Row& row = states_.complete_row(walk.state);
    if (row.first >= states_.size()) return no_state;
    const auto probability = [&](State state) { return states_.probability(state); };
    const double point = walk.random.uniform();
    State shallow = no_state;
    if (!is_long(states_, row)) {
      std::array<double, longest_short_row> sums;  // NOLINT(*-member-init): filled as far as it is read
      double sum = 0;
      for (std::uint32_t i = 0; i < row.size; ++i) sums[i] = sum += probability(row.first + i);
      if (point < sum) shallow = row.first + static_cast<State>(index_under<double>({sums.data(), row.size}, point));
    } else if (const double total = totals_[index_[row].row]; point < total) {
      shallow = proposals_.propose(row, probability, std::min(point / total, 1 - 0x1p-53));
    }
    return shallow == no_state ? no_state : states_.follow_until(walk.state, shallow);
  }

  /// Takes the move under `point`, which is measured in shares.
  bool take(Walk& walk, State target, double point) const {
    const auto& moves = plan_.stages[walk.stage].moves;
    for (std::size_t move = 0; move < moves.size(); ++move) {
      if ((point -= share(walk.stage, move, target)) >= 0) continue;
      walk.stage = moves[move].next;
      walk.state = target;
      walk.tokens.push_back(states_.symbol[target]);
      return true;
    }
    return false;
  }

  const States& states_;
  const Plan& plan_;
  Proposals::Index index_{states_};
  Proposals proposals_{index_};
  std::vector<double> totals_;               // by long row, its probabilities
  std::vector<std::vector<double>> ratios_;  // by stage and move: the next stage's bound over this one's
  std::vector<Wide> starts_;                 // running sums of their bounds
  Wide bound_;
};

}  // namespace maxorder
