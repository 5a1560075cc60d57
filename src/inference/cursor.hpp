#pragma once

#include <map>
#include <vector>

#include "src/inference/guide.hpp"
#include "src/inference/sweep.hpp"

namespace maxorder {

/// Where a prefix has led. It weighs what can follow by a guide's messages, and so the guide must outlive it.
class Cursor {
 public:
  struct Option {
    Token token = 0;
    int width = 1;
    Wide mass;  ///< Of the solutions that go on this way, the prefix included. Never zero.
  };

  /// At all of the plan's starts, or at the one for `length`.
  explicit Cursor(const Guide& guide, int length = 0) : guide_(&guide), state_(guide.automaton().start()) {
    for (const Plan::Start& start : guide.plan().starts)
      if (length == 0 || start.length == length) threads_.push_back({start.stage, 1});
  }

  /// By width, and then by token.
  std::vector<Option> options() const {
    if (threads_.empty()) return {};
    const States& states = guide_->automaton().states();
    const std::vector<State> targets = states.targets(state_);
    std::map<int, std::vector<Wide>> masses;  // by width
    for (const auto& [stage, weight] : threads_)
      for (std::size_t i = 0; const Plan::Move& move : guide_->plan().stages[stage].moves)
        guide_->weigh(stage, i++, weight, targets, masses.try_emplace(move.width, targets.size()).first->second);
    std::vector<Option> options;
    options.reserve(targets.size());
    for (const auto& [width, row] : masses)
      for (std::size_t i = 0; i < row.size(); ++i)
        if (row[i] > Wide()) options.push_back({states.symbol[targets[i]], width, row[i]});
    return options;
  }

  /// The weight of the prefix as a whole solution; zero if it is none.
  Wide stop() const {
    const auto ended = std::ranges::find(threads_, Plan::end, &Thread::stage);
    return ended == threads_.end() ? Wide() : ended->weight * guide_->automaton().ending(state_);
  }

  void advance(Token token, int width = 1) {
    const Automaton& automaton = guide_->automaton();
    const auto threads = std::exchange(threads_, {});
    const auto target = automaton.next(state_, token);
    if (!target) return;
    state_ = *target;
    for (const Thread& thread : threads)
      for (const Plan::Move& move : guide_->plan().stages[thread.stage].moves) {
        if (move.width != width || !permits(automaton.states(), move.copying, state_)) continue;
        const Wide weight = thread.weight * automaton.probability(state_) * guide_->plan().weights[move.weights](token);
        if (weight == Wide()) continue;
        if (const auto same = std::ranges::find(threads_, move.next, &Thread::stage); same != threads_.end())
          same->weight = guide_->add(same->weight, weight);
        else
          threads_.push_back({move.next, weight});
      }
  }

  /// Sets a walk to go on from here, as an exact sample would. False if nothing can.
  bool resume(Walk& walk) const {
    const auto mass = [&](const Thread& thread) { return thread.weight * guide_->message(thread.stage, state_); };
    const std::size_t picked = pick(mapped(threads_, mass), walk.random);
    if (picked == threads_.size()) return false;
    walk.state = state_;
    walk.stage = threads_[picked].stage;
    return true;
  }

 private:
  /// The prefix may not tell yet how far off the end is.
  struct Thread {
    std::uint32_t stage = 0;
    Wide weight;
  };

  const Guide* guide_;
  State state_;
  std::vector<Thread> threads_;
};

}  // namespace maxorder
