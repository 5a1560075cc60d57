// A step between two positions follows the rows of a few states one by one, and otherwise runs the circuit on bytes.

#include "maxorder/propagators/state_set.hpp"

#include <cstring>

#include "maxorder/automaton/circuit.hpp"

namespace maxorder {
namespace {

/// A list of this share of the states takes as much room as the bits.
constexpr std::size_t list_share = 32;
/// What one look-up of a token costs, in entries of a row; and what an entry costs, in slots of the circuit.
constexpr std::size_t entries_a_lookup = 2;
constexpr std::size_t slots_an_entry = 8;

constexpr auto either = [](std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>(a | b); };

std::size_t words(State states) { return (std::size_t{states} + 63) / 64; }

StateSet::Bits as_bits(const std::vector<State>& list, State states) {
  StateSet::Bits bits(words(states), 0);
  for (const State state : list) bits[state / 64] |= std::uint64_t{1} << (state % 64);
  return bits;
}

std::uint8_t* cleared_slots(const Circuit& circuit) {
  thread_local std::vector<std::uint8_t> slots;
  slots.assign(circuit.slots(), 0);
  return slots.data();
}

template <class Visit>
void for_each_bit(std::uint64_t word, std::size_t index, const Visit& visit) {
  for (; word != 0; word &= word - 1)
    visit(static_cast<State>(64 * index) + static_cast<State>(std::countr_zero(word)));
}

}  // namespace

StateSet::StateSet(const Automaton& automaton, std::vector<State> sorted)
    : automaton_(automaton), states_(automaton.states()), size_(sorted.size()), list_(std::move(sorted)) {
  if (size_ * list_share > states_.size()) bits_ = as_bits(std::exchange(list_, {}), states_.size());
}

StateSet::StateSet(const Automaton& automaton, Bits bits)
    : automaton_(automaton), states_(automaton.states()), bits_(std::move(bits)) {
  for (const std::uint64_t word : bits_) size_ += static_cast<std::size_t>(std::popcount(word));
  if (size_ * list_share > states_.size()) return;
  list_.reserve(size_);
  for_each([&](State state) { list_.push_back(state); });
  bits_ = Bits();
}

template <class Visit>
void StateSet::for_each(const Visit& visit) const {
  if (bits_.empty()) std::ranges::for_each(list_, visit);
  for (std::size_t i = 0, end = bits_.size(); i < end; ++i) for_each_bit(bits_[i], i, visit);
}

template <class Keep>
StateSet::Ref StateSet::filter(const Keep& keep) const {
  if (bits_.empty()) {
    std::vector<State> kept;
    std::ranges::copy_if(list_, std::back_inserter(kept), keep);
    return std::make_shared<StateSet>(automaton_, std::move(kept));
  }
  Bits kept(bits_.size());
  for (std::size_t i = 0; i < bits_.size(); ++i) {
    std::uint64_t word = 0;
    for_each_bit(bits_[i], i, [&](State state) { word |= static_cast<std::uint64_t>(keep(state)) << (state % 64); });
    kept[i] = word;
  }
  return std::make_shared<StateSet>(automaton_, std::move(kept));
}

std::vector<StateSet::Ref> StateSet::by_position(const Automaton& automaton, std::size_t length) {
  const States& states = automaton.states();
  const auto add_live = [&](Bits& bits, State first, State end) {
    for (std::uint64_t word = 0; first < end; word = 0) {
      const State index = first / 64;
      for (const State stop = std::min(end, 64 * index + 64); first < stop; ++first)
        word |= (states.step[first] != 0 ? std::uint64_t{1} : 0) << (first % 64);
      bits[index] |= word;
    }
  };
  Bits body(words(states.size()), 0);
  add_live(body, 0, states.root());
  std::vector<Ref> sets;
  for (std::size_t position = 0; position <= std::min(length, states.heads.size()); ++position) {
    const Window window = states.window(position, position);
    Bits bits = window.body > 0 ? body : Bits(body.size(), 0);
    add_live(bits, window.head_begin, window.head_end);
    sets.push_back(std::make_shared<StateSet>(automaton, std::move(bits)));
  }
  sets.resize(length + 1, Ref(sets.back()));
  sets.back() = sets.back()->filter([&](State state) { return automaton.ending(state) > 0; });
  return sets;
}

const Sequence& StateSet::tokens() const {
  return tokens_.get([&] {
    Sequence tokens;
    if (size_ * list_share < automaton_.vocabulary().size()) {
      for_each([&](State state) { tokens.push_back(states_.symbol[state]); });
      std::ranges::sort(tokens);
      tokens.erase(std::unique(tokens.begin(), tokens.end()), tokens.end());
      return tokens;
    }
    std::vector<std::uint8_t> present(automaton_.vocabulary().size());
    for_each([flags = present.data(), symbol = states_.symbol.data()](State state) { flags[symbol[state]] = 1; });
    for (std::size_t token = 0; token < present.size(); ++token)
      if (present[token] != 0) tokens.push_back(static_cast<Token>(token));
    return tokens;
  });
}

StateSet::Ref StateSet::with_tokens(const Sequence& tokens) const {
  if (bits_.empty())
    return filter([&](State state) { return std::ranges::binary_search(tokens, states_.symbol[state]); });
  std::vector<std::uint8_t> wanted(automaton_.vocabulary().size());
  for (const Token token : tokens) wanted[static_cast<std::size_t>(token)] = 1;
  return filter([flags = wanted.data(), symbol = states_.symbol.data()](State state) { return flags[symbol[state]]; });
}

/// Calls `visit` with each of these states that `state` leads to, in order of token, until it returns true.
template <class Visit>
void StateSet::for_each_entry(State state, const Visit& visit) const {
  const Row& complete = states_.complete_row(state);
  const std::uint32_t size = complete.size;
  if (bits_.empty() && size > entries_a_lookup && size > entries_a_lookup * tokens().size()) {
    for (const Token token : tokens())
      if (const State target = states_.follow(state, token); contains(target) && visit(target)) return;
    return;
  }
  thread_local std::vector<State> targets;
  targets.resize(std::max<std::size_t>(targets.size(), size));
  states_.targets(state, complete, targets.data());
  for (const State target : std::span(targets.data(), size))
    if (contains(target) && visit(target)) return;
}

bool StateSet::is_cheap_to_enter(const StateSet& previous) const {
  if (!previous.bits_.empty()) return false;
  const std::size_t most = bits_.empty() ? entries_a_lookup * tokens().size() : states_.size();
  std::size_t entries = 0;
  for (const State state : previous.list_) entries += 1 + std::min<std::size_t>(states_.complete_row(state).size, most);
  return entries * slots_an_entry <= automaton_.circuit().slots();
}

StateSet::Ref StateSet::leading_to(const StateSet& next, std::size_t position) const {
  if (next.is_cheap_to_enter(*this))
    return filter([&](State state) {
      bool found = false;
      next.for_each_entry(state, [&](State /*target*/) { return found = true; });
      return found;
    });
  const Circuit& circuit = automaton_.circuit();
  std::uint8_t* slots = cleared_slots(circuit);
  next.for_each([slots](State state) { slots[state] = 1; });
  circuit.add_up(states_.window(position, position), slots, either);
  return filter([slots, totals = circuit.totals.data()](State state) {
    return either(slots[totals[state].a], slots[totals[state].b]);
  });
}

StateSet::Ref StateSet::following(const StateSet& previous, std::size_t position) const {
  if (is_cheap_to_enter(previous)) {
    std::vector<State> entered;
    for (const State state : previous.list_)
      for_each_entry(state, [&](State target) { return entered.push_back(target), false; });
    if (entered.size() > words(states_.size()) / 16)
      return std::make_shared<StateSet>(automaton_, as_bits(entered, states_.size()));
    std::ranges::sort(entered);
    entered.erase(std::unique(entered.begin(), entered.end()), entered.end());
    return std::make_shared<StateSet>(automaton_, std::move(entered));
  }
  const Circuit& circuit = automaton_.circuit();
  std::uint8_t* slots = cleared_slots(circuit);
  previous.for_each([slots, totals = circuit.totals.data()](State state) {
    const Circuit::Sum total = totals[state];
    slots[total.a] = slots[total.b] = 1;
  });
  circuit.hand_down(states_.window(position, position), slots, either);
  return filter([slots](State state) { return slots[state]; });
}

void StateSet::tokens_from(State state, Sequence& tokens) const {
  tokens.clear();
  for_each_entry(state, [&](State target) { return tokens.push_back(states_.symbol[target]), false; });
}

}  // namespace maxorder
