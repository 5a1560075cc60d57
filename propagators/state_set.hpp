#pragma once

// A step between two positions runs their circuit on bytes. For a few states in a large circuit, it follows their rows.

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
class StateSet : public std::enable_shared_from_this<StateSet> {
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

  StateSet(const Automaton& automaton, Bits bits) : automaton_(automaton), size_(bits.count()), bits_(std::move(bits)) {
    if (size_ * list_share > states_.size()) return;
    list_ = members();
    bits_ = Bits();
  }

  StateSet(const Automaton& automaton, Buffer<Member> list, std::shared_ptr<const Cut> cut)
      : automaton_(automaton), size_(list.size()), list_(std::move(list)), cut_(std::move(cut)) {}

  /// For each position up to `length`, the live states of its window; at the last, the final ones.
  static std::vector<Ref> by_position(const Automaton& automaton, std::size_t length) {
    const States& states = automaton.states();
    const auto add_live = [&](Bits& bits, State first, State end) {
      for (std::uint64_t word = 0; first < end; word = 0) {
        const State index = first / 64;
        for (const State stop = std::min(end, 64 * index + 64); first < stop; ++first)
          word |= (states.step[first] != 0 ? std::uint64_t{1} : 0) << (first % 64);
        bits.words[index] |= word;
      }
    };
    Bits body(states.size());
    add_live(body, 0, states.root());
    std::vector<Ref> sets;
    for (std::size_t position = 0; position <= std::min(length, states.heads.size()); ++position) {
      const Window window = states.window(position, position);
      Bits bits = window.body > 0 ? body : Bits(states.size());
      add_live(bits, window.head_begin, window.head_end);
      sets.push_back(std::make_shared<StateSet>(automaton, std::move(bits)));
    }
    sets.resize(length + 1, Ref(sets.back()));
    sets.back() = sets.back()->filter([&](const Member& member) { return states.ending(member.state) > 0; });
    return sets;
  }

  std::size_t size() const { return size_; }
  bool contains(State state) const {
    if (is_list()) return size_ > 0 && nearest(state).state == state;
    return state < states_.size() && bits_[state];
  }

  /// The distinct tokens that lead into these states, in order.
  const Sequence& tokens() const {
    return tokens_.get([&] {
      std::uint8_t* flags = cleared_flags(automaton_.vocabulary().size());
      for_each([flags, symbol = states_.symbol.data()](const Member& member) { flags[symbol[member.state]] = 1; });
      const Bits present = Bits::pack(flags, automaton_.vocabulary().size());
      Sequence tokens;
      tokens.reserve(std::min(size_, automaton_.vocabulary().size()));
      present.for_each([&](std::uint32_t token) { tokens.push_back(static_cast<Token>(token)); });
      return tokens;
    });
  }

  bool operator==(const StateSet& other) const {
    return size_ == other.size_ && cut_ == other.cut_ && list_ == other.list_ && bits_ == other.bits_;
  }

  /// Just this one of them.
  Ref only(State state) const {
    const Member member = is_list() ? nearest(state) : Member{state, state, circuit().totals[state]};
    return std::make_shared<StateSet>(automaton_, Buffer<Member>{member}, cut_);
  }

  /// Those that a token of these ranges leads into. They come as Gecode's iterators give them.
  Ref with_tokens(auto ranges) const {
    std::uint8_t* flags = cleared_flags(automaton_.vocabulary().size());
    for (; ranges(); ++ranges) std::fill(flags + ranges.min(), flags + ranges.max() + 1, 1);
    return filter(
        [flags, symbol = states_.symbol.data()](const Member& member) { return flags[symbol[member.state]]; });
  }

  /// Those with a successor in `next`. These states stand after `position` tokens.
  Ref leading_to(const StateSet& next, std::size_t position) const {
    if (next.is_cheap_to_enter(*this, slots_an_entry)) {
      Bits listed(next.is_list() ? states_.size() : 0);
      for (const Member& member : next.list_) listed.insert(member.state);
      return filter([&, &wanted = next.is_list() ? listed : next.bits_](const Member& member) {
        bool found = false;
        next.for_each_entry(member.state, [&](State target) { return found = wanted[target]; });
        return found;
      });
    }
    std::uint8_t* slots = cleared_flags(circuit().slots());
    next.for_each([slots](const Member& member) { slots[member.slot] = 1; });
    circuit().add_up(states_.window(position, position), slots, either);
    return filter([slots](const Member& member) { return either(slots[member.total.a], slots[member.total.b]); });
  }

  /// Those with a predecessor in `previous`, which stand after `position` tokens.
  Ref following(const StateSet& previous, std::size_t position) const {
    Bits entered;
    if (is_cheap_to_enter(previous, slots_an_entry)) {
      entered = Bits(states_.size());
      for (const Member& member : previous.list_)
        for_each_entry(member.state, [&](State target) { return entered.insert(target), false; });
      if (is_list()) return filter([&](const Member& member) { return entered[member.state]; });
    } else {
      const std::uint8_t* slots = previous.reach(position);
      if (is_list()) return filter([slots](const Member& member) { return slots[member.slot]; });
      entered = Bits::pack(slots, states_.size());
    }
    std::ranges::transform(entered.words, bits_.words, entered.words.begin(), std::bit_and());
    return std::make_shared<StateSet>(automaton_, std::move(entered));
  }

  /// What a step between this set and the next costs, in states visited.
  std::size_t work(const StateSet& next) const {
    constexpr std::size_t slots_a_state = 4;
    return size_ + next.size_ + circuit().slots() / slots_a_state;
  }

  /// Whether the circuit between this set and the next is much larger than they need.
  bool has_outgrown_circuit(const StateSet& next) const {
    const std::size_t states = size_ + next.size_;
    const std::size_t junctions = circuit().junctions.size();
    if (cut_) return shrinkage * states < cut_->states && shrinkage * junctions > states + few_junctions;
    return shrinkage * states < junctions && !next.is_cheap_to_enter(*this, far_cheaper * slots_an_entry);
  }

  /// This set and the next, with a circuit of their own.
  std::pair<Ref, Ref> with_own_circuit(const StateSet& next, std::size_t position) const {
    Buffer<Member> from = members();
    Buffer<Member> to = next.members();
    thread_local std::vector<Slot> places;
    const auto zero = static_cast<Slot>(to.size());
    places.assign(circuit().slots(), zero);
    for (Slot slot = 0; slot < zero; ++slot) places[std::exchange(to[slot].slot, slot)] = slot;
    auto cut =
        std::make_shared<Cut>(Cut{excerpt(circuit(), reach(position), places.data(), zero), from.size() + to.size()});
    for (Member& member : from) member.total = {places[member.total.a], places[member.total.b]};
    return {std::make_shared<StateSet>(automaton_, std::move(from), std::move(cut)),
            std::make_shared<StateSet>(automaton_, std::move(to), next.cut_)};
  }

  /// Replaces `tokens` by those that lead from `state` into this set, in order.
  void tokens_from(State state, Sequence& tokens) const {
    tokens.clear();
    for_each_entry(state, [&](State target) {
      if (contains(target)) tokens.push_back(states_.symbol[target]);
      return false;
    });
  }

 private:
  /// Below this share of the states, a list is quicker than the bits.
  static constexpr std::size_t list_share = 64;
  /// What one look-up of a token costs, in entries of a row; and what an entry costs, in slots of the circuit.
  static constexpr std::size_t entries_a_lookup = 2;
  static constexpr std::size_t slots_an_entry = 8;
  /// Sets get a new circuit once they have shrunk by this factor, unless following their rows is this many times
  /// cheaper than the automaton's circuit, or their own has only a few junctions to lose.
  static constexpr std::size_t shrinkage = 2;
  static constexpr std::size_t far_cheaper = 8;
  static constexpr std::size_t few_junctions = 128;
  static constexpr auto either = [](std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>(a | b); };

  /// Valid until the next call on this thread. `Bits::pack` may read them.
  static std::uint8_t* cleared_flags(std::size_t count) {
    thread_local std::vector<std::uint8_t> flags;
    flags.assign(count + 64, 0);
    return flags.data();
  }

  /// The junctions that are `reached` and still add two terms. `places` holds the new slot of each state, or `zero` if
  /// it has none, and gets those of the junctions.
  static Circuit excerpt(const Circuit& whole, const std::uint8_t* reached, Slot* places, Slot zero) {
    thread_local std::vector<Circuit::Sum> kept;
    kept.resize(std::max(kept.size(), whole.junctions.size()));
    Circuit::Sum* const sums = kept.data();
    Slot count = 0;
    for (Slot slot = whole.zero + 1; const Circuit::Sum sum : whole.junctions) {
      const Slot a = places[sum.a];
      const Slot b = places[sum.b];
      const Slot adds = static_cast<Slot>(a != zero) & static_cast<Slot>(b != zero);
      sums[count] = {a, b};
      count += adds & reached[slot];
      // The new junction, or else the one term that is not zero. By masks, as a branch would be as good as random.
      places[slot++] = ((zero + count) & -adds) | ((a ^ b ^ zero) & ~-adds);
    }
    return {.zero = zero, .junctions = {sums, sums + count}, .totals = {}, .waves = {{0, count}}};
  }

  bool is_list() const { return bits_.words.empty(); }
  const Circuit& circuit() const { return cut_ ? cut_->circuit : automaton_.circuit(); }
  const Member& nearest(State state) const {
    return list_[seek(size_, state, [&](std::size_t i) { return list_[i].state; })];
  }

  Buffer<Member> members() const {
    Buffer<Member> all(size_);
    Member* next = all.data();
    for_each([&](const Member& member) { *next++ = member; });
    return all;
  }

  void for_each(const auto& visit) const {
    if (is_list()) return void(std::ranges::for_each(list_, visit));
    bits_.for_each([&, totals = circuit().totals.data()](State state) { visit(Member{state, state, totals[state]}); });
  }

  Ref filter(const auto& keep) const {
    if (!is_list())
      return std::make_shared<StateSet>(automaton_, bits_.filter([&, totals = circuit().totals.data()](State state) {
        return keep(Member{state, state, totals[state]});
      }));
    const auto first_lost = std::ranges::find_if_not(list_, keep);
    if (first_lost == list_.end()) return shared_from_this();  // which may know its tokens already
    Buffer<Member> kept(size_);
    Member* end = std::copy(list_.begin(), first_lost, kept.data());
    for (const Member& member : std::span(first_lost, list_.end())) {
      *end = member;
      end += static_cast<std::size_t>(keep(member));
    }
    kept.resize(static_cast<std::size_t>(end - kept.data()));
    if (2 * kept.size() < size_) kept.shrink_to_fit();
    return std::make_shared<StateSet>(automaton_, std::move(kept), cut_);
  }

  /// Calls `visit` with states that `state` leads to, in order of token, until it returns true. All that lie in this
  /// set are among them.
  void for_each_entry(State state, const auto& visit) const {
    const Row& complete = states_.complete_row(state);
    const std::uint32_t size = complete.size;
    if (is_list() && size > entries_a_lookup && size > entries_a_lookup * tokens().size()) {
      for (const Token token : tokens())
        if (const State target = states_.follow(state, token); target < states_.size() && visit(target)) return;
      return;
    }
    thread_local std::vector<State> targets;
    targets.resize(std::max<std::size_t>(targets.size(), size));
    states_.targets(state, complete, targets.data());
    for (const State target : std::span(targets.data(), size))
      if (target < states_.size() && visit(target)) return;
  }

  /// Whether following the rows of `previous` into this set reads no more entries than one for so many slots.
  bool is_cheap_to_enter(const StateSet& previous, std::size_t slots_an_entry) const {
    std::size_t left = automaton_.circuit().slots() / slots_an_entry;
    if (!previous.is_list() || previous.cut_ || previous.size_ > left) return false;
    const std::size_t most = is_list() ? entries_a_lookup * tokens().size() : states_.size();
    return std::ranges::all_of(previous.list_, [&](const Member& member) {
      const std::size_t entries = 1 + std::min<std::size_t>(states_.complete_row(member.state).size, most);
      return std::exchange(left, left - entries) >= entries;
    });
  }

  /// The slots that these states reach in their circuit.
  std::uint8_t* reach(std::size_t position) const {
    std::uint8_t* slots = cleared_flags(circuit().slots());
    for_each([slots](const Member& member) {
      const Circuit::Sum total = member.total;
      slots[total.a] = slots[total.b] = 1;
    });
    circuit().hand_down(states_.window(position, position), slots, either);
    return slots;
  }

  const Automaton& automaton_;
  const States& states_ = automaton_.states();
  std::size_t size_ = 0;
  Buffer<Member> list_;
  Bits bits_;
  std::shared_ptr<const Cut> cut_;  // to the next set
  Lazy<Sequence> tokens_;
};

}  // namespace maxorder
