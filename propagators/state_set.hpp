#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/support/lazy.hpp"

namespace maxorder {

/// The states that can stand at one position: a sorted list while they are few, and otherwise a bit for each state.
/// Immutable, so that spaces and threads share it.
class StateSet {
 public:
  using Ref = std::shared_ptr<const StateSet>;
  using Bits = Buffer<std::uint64_t>;

  StateSet(const Automaton& automaton, std::vector<State> sorted);
  StateSet(const Automaton& automaton, Bits bits);

  /// For each position up to `length`, the live states of its window; at the last, the final ones.
  static std::vector<Ref> by_position(const Automaton& automaton, std::size_t length);

  std::size_t size() const { return size_; }
  bool contains(State state) const {
    if (bits_.empty()) return std::ranges::binary_search(list_, state);
    return state < states_.size() && (bits_[state / 64] >> (state % 64) & 1) != 0;
  }
  /// The distinct tokens that lead into these states, in order.
  const Sequence& tokens() const;
  bool operator==(const StateSet& other) const { return list_ == other.list_ && bits_ == other.bits_; }

  /// Those that one of `tokens` leads into.
  Ref with_tokens(const Sequence& tokens) const;
  /// Those with a successor in `next`. These states stand after `position` tokens.
  Ref leading_to(const StateSet& next, std::size_t position) const;
  /// Those with a predecessor in `previous`, which stand after `position` tokens.
  Ref following(const StateSet& previous, std::size_t position) const;

  /// Replaces `tokens` by those that lead from `state` into this set, in order.
  void tokens_from(State state, Sequence& tokens) const;

 private:
  template <class Visit>
  void for_each(const Visit& visit) const;
  template <class Keep>
  Ref filter(const Keep& keep) const;
  template <class Visit>
  void for_each_entry(State state, const Visit& visit) const;
  bool is_cheap_to_enter(const StateSet& previous) const;

  const Automaton& automaton_;
  const States& states_;
  std::size_t size_ = 0;
  std::vector<State> list_;
  Bits bits_;
  Lazy<Sequence> tokens_;
};

}  // namespace maxorder
