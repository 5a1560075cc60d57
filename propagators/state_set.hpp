#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "src/automaton/circuit.hpp"
#include "src/support/bits.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {

/// The states that can stand at one position: a bit for each state, or a sorted list once they are few. Immutable, so
/// that spaces and threads share it.
///
/// A circuit joins each set to the next. At first that is the automaton's. Two lists can get one of their own, cut down
/// to what still runs between them, so that a step costs as much as they are large.
class StateSet {
 public:
  using Ref = std::shared_ptr<const StateSet>;

  struct Member {
    State state;
    Slot slot;           ///< Its place in the circuit that leads here.
    Circuit::Sum total;  ///< Its successors, in the circuit that leads on.
    bool operator==(const Member&) const = default;
  };
  /// A circuit of a set's own, and how many states stood on its two sides when it was cut.
  struct Cut {
    Circuit circuit;
    std::size_t states = 0;
  };

  StateSet(const Automaton& automaton, Bits bits);
  StateSet(const Automaton& automaton, Buffer<Member> list, std::shared_ptr<const Cut> cut);

  /// For each position up to `length`, the live states of its window; at the last, the final ones.
  static std::vector<Ref> by_position(const Automaton& automaton, std::size_t length);

  std::size_t size() const { return size_; }
  bool contains(State state) const {
    if (is_list()) return size_ > 0 && nearest(state).state == state;
    return state < states_.size() && bits_[state];
  }
  /// The distinct tokens that lead into these states, in order.
  const Sequence& tokens() const;
  bool operator==(const StateSet& other) const {
    return size_ == other.size_ && cut_ == other.cut_ && list_ == other.list_ && bits_ == other.bits_;
  }

  /// Just this one of them.
  Ref only(State state) const;
  /// Those that one of `tokens` leads into.
  Ref with_tokens(const Sequence& tokens) const;
  /// Those with a successor in `next`. These states stand after `position` tokens.
  Ref leading_to(const StateSet& next, std::size_t position) const;
  /// Those with a predecessor in `previous`, which stand after `position` tokens.
  Ref following(const StateSet& previous, std::size_t position) const;

  /// What a step between this set and the next costs, in states visited.
  std::size_t work(const StateSet& next) const {
    constexpr std::size_t slots_a_state = 4;
    return size_ + next.size_ + circuit().slots() / slots_a_state;
  }
  /// Whether the circuit between this set and the next is much larger than they need.
  bool has_outgrown_circuit(const StateSet& next) const;
  /// This set and the next, with a circuit of their own.
  std::pair<Ref, Ref> with_own_circuit(const StateSet& next, std::size_t position) const;

  /// Replaces `tokens` by those that lead from `state` into this set, in order.
  void tokens_from(State state, Sequence& tokens) const;

 private:
  bool is_list() const { return bits_.words.empty(); }
  const Circuit& circuit() const { return cut_ ? cut_->circuit : automaton_.circuit(); }
  const Member& nearest(State state) const {
    return list_[seek(size_, state, [&](std::size_t i) { return list_[i].state; })];
  }
  Buffer<Member> members() const;
  void for_each(const auto& visit) const;
  Ref filter(const auto& keep) const;
  void for_each_entry(State state, const auto& visit) const;
  bool is_cheap_to_enter(const StateSet& previous, std::size_t slots_an_entry) const;
  std::uint8_t* reach(std::size_t position) const;

  const Automaton& automaton_;
  const States& states_ = automaton_.states();
  std::size_t size_ = 0;
  Buffer<Member> list_;
  Bits bits_;
  std::shared_ptr<const Cut> cut_;  // to the next set
  Lazy<Sequence> tokens_;
};

}  // namespace maxorder
