#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <vector>

#include "src/inference/roll.hpp"

namespace maxorder {

/// The backward messages of every stage of a plan. If they are too many to keep, they are cut into blocks, of which
/// one is held at a time; the others are worked out again, to the same bits, from the few messages that cross a cut.
template <class Semiring>
class Messages {
 public:
  struct Block {
    std::uint32_t begin = 0;
    std::vector<Message<Semiring>> messages;

    bool holds(std::uint32_t stage) const { return stage - begin < messages.size(); }
    const Message<Semiring>& operator[](std::uint32_t stage) const { return messages[stage - begin]; }
  };

  /// `keep_all` spends more memory, for callers that go back and forth. `error` is as for `Backward`.
  Messages(const Automaton& automaton, const Plan& plan, bool keep_all, Tiny tiny, double error = 0)
      : plan_(plan), root_(automaton.start()) {
    check_fit(automaton, plan);
    const double layer_bytes = static_cast<double>(automaton.states().root() + 1) * sizeof(typename Semiring::Value);
    const double crossing_bytes = layer_bytes * static_cast<double>(plan.width());
    require_memory(2 * crossing_bytes, "belief propagation over these constraints");
    backward_ = std::make_unique<Backward<Semiring>>(automaton, plan, tiny, error);
    // As much for a block as all the cuts will take, or more where that is little.
    const double balanced = std::sqrt(crossing_bytes * layer_bytes * static_cast<double>(plan.stages.size()));
    const auto left = static_cast<double>(memory_left());
    const double budget = std::max(balanced, keep_all ? left / 2 : std::min(block_bytes, left / 3));

    double all_bytes = 0;
    for (const Plan::Stage& stage : plan.stages)
      all_bytes += 1.0 * sizeof(typename Semiring::Value) * window_of(automaton.states(), stage).size();
    for (const Plan::Start& start : plan.starts) masses_[start.stage] = {};
    for (std::uint32_t begin = 0; begin < plan.stages.size();
         begin += static_cast<std::uint32_t>(held_->messages.size())) {
      cuts_.push_back(begin);
      if (held_) keep_crossing(*std::exchange(held_, nullptr));
      // Of two blocks the first is worked out twice, so it should be the smaller.
      const bool is_short = begin == 0 && all_bytes > budget && all_bytes < 2 * budget;
      held_ = compute(begin, plan.stages.size(), is_short ? all_bytes - budget : budget);
      for (auto start = masses_.lower_bound(begin); start != masses_.end() && held_->holds(start->first); ++start)
        start->second = (*held_)[start->first].at(root_);
    }
    certify(automaton, plan, *backward_, masses_);
    if (is_whole()) backward_.reset();
  }

  /// The sum over all solutions that begin with one of the plan's starts.
  Wide mass(const Plan::Start& start) const { return masses_.at(start.stage); }

  /// Whether every message is at hand.
  bool is_whole() const { return cuts_.size() <= 1; }

  std::shared_ptr<const Block> block(std::uint32_t stage) const {
    // Without an owner, as threads would contend for its count at every step.
    if (is_whole()) return {std::shared_ptr<const Block>(), held_.get()};
    const auto lock = lock_unless_stopped(mutex_);
    if (held_ && held_->holds(stage)) return held_;
    const auto next_cut = std::ranges::upper_bound(cuts_, stage);
    held_.reset();
    return held_ = compute(next_cut[-1], next_cut == cuts_.end() ? plan_.stages.size() : *next_cut, HUGE_VAL);
  }

 private:
  static constexpr double block_bytes = 480 << 20;

  std::shared_ptr<const Block> compute(std::uint32_t begin, std::size_t end, double budget) const {
    auto block = std::make_shared<Block>(Block{begin, {}});
    const auto known = [&](auto stage) {
      return std::cref(block->holds(stage) ? (*block)[stage] : crossing_.at(stage));
    };
    for (std::uint32_t stage = begin; stage < end && budget >= 0; ++stage) {
      const auto& message = block->messages.emplace_back(backward_->compute(stage, known));
      if (!message.orbit)
        budget -= static_cast<double>(message.layer->values.size() * sizeof(typename Semiring::Value));
    }
    return block;
  }

  void keep_crossing(const Block& block) {
    for (std::uint32_t stage = block.begin; block.holds(stage); ++stage)
      if (!block.holds(plan_.stages[stage].last_reader)) (crossing_[stage] = block[stage]).outlook.reset();
  }

  const Plan& plan_;
  State root_;
  std::unique_ptr<Backward<Semiring>> backward_;
  std::vector<std::uint32_t> cuts_;
  std::map<std::uint32_t, Message<Semiring>> crossing_;
  StartMasses masses_;
  mutable std::timed_mutex mutex_;
  mutable std::shared_ptr<const Block> held_;
};

}  // namespace maxorder
