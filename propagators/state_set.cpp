// A step between two positions runs their circuit on bytes. For a few states in a large circuit, it follows their rows.

#include "propagators/state_set.hpp"

namespace maxorder {
namespace {

/// Below this share of the states, a list is quicker than the bits.
constexpr std::size_t list_share = 64;

/// What one look-up of a token costs, in entries of a row; and what an entry costs, in slots of the circuit.
constexpr std::size_t entries_a_lookup = 2;
constexpr std::size_t slots_an_entry = 8;
/// Sets get a new circuit once they have shrunk by this factor, unless following their rows is this many times cheaper
/// than the automaton's circuit, or their own has only a few junctions to lose.
constexpr std::size_t shrinkage = 2;
constexpr std::size_t far_cheaper = 8;
constexpr std::size_t few_junctions = 128;

constexpr auto either = [](std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>(a | b); };

/// Valid until the next call on this thread. `Bits::pack` may read them.
std::uint8_t* cleared_flags(std::size_t count) {
  thread_local std::vector<std::uint8_t> flags;
  flags.assign(count + 64, 0);
  return flags.data();
}

/// The junctions that are `reached` and still add two terms. `places` holds the new slot of each state, or `zero` if it
/// has none, and gets those of the junctions.
Circuit excerpt(const Circuit& whole, const std::uint8_t* reached, Slot* places, Slot zero) {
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

}  // namespace

void StateSet::for_each(const auto& visit) const {
  if (is_list()) return void(std::ranges::for_each(list_, visit));
  bits_.for_each([&, totals = circuit().totals.data()](State state) { visit(Member{state, state, totals[state]}); });
}

StateSet::Ref StateSet::filter(const auto& keep) const {
  if (!is_list())
    return std::make_shared<StateSet>(automaton_, bits_.filter([&, totals = circuit().totals.data()](State state) {
      return keep(Member{state, state, totals[state]});
    }));
  thread_local std::vector<Member> kept;
  kept.resize(std::max(kept.size(), size_));
  Member* end = kept.data();
  for (const Member& member : list_) {
    *end = member;
    end += static_cast<std::size_t>(keep(member));
  }
  return std::make_shared<StateSet>(automaton_, Buffer<Member>(kept.data(), end), cut_);
}

Buffer<StateSet::Member> StateSet::members() const {
  Buffer<Member> all(size_);
  Member* next = all.data();
  for_each([&](const Member& member) { *next++ = member; });
  return all;
}

StateSet::StateSet(const Automaton& automaton, Buffer<Member> list, std::shared_ptr<const Cut> cut)
    : automaton_(automaton), size_(list.size()), list_(std::move(list)), cut_(std::move(cut)) {}

StateSet::StateSet(const Automaton& automaton, Bits bits)
    : automaton_(automaton), size_(bits.count()), bits_(std::move(bits)) {
  if (size_ * list_share > states_.size()) return;
  list_ = members();
  bits_ = Bits();
}

std::vector<StateSet::Ref> StateSet::by_position(const Automaton& automaton, std::size_t length) {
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

const Sequence& StateSet::tokens() const {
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

StateSet::Ref StateSet::only(State state) const {
  const Member member = is_list() ? nearest(state) : Member{state, state, circuit().totals[state]};
  return std::make_shared<StateSet>(automaton_, Buffer<Member>{member}, cut_);
}

StateSet::Ref StateSet::with_tokens(const Sequence& tokens) const {
  std::uint8_t* flags = cleared_flags(automaton_.vocabulary().size());
  for (const Token token : tokens) flags[token] = 1;
  return filter([flags, symbol = states_.symbol.data()](const Member& member) { return flags[symbol[member.state]]; });
}

/// Calls `visit` with states that `state` leads to, in order of token, until it returns true. All that lie in this set
/// are among them.
void StateSet::for_each_entry(State state, const auto& visit) const {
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
bool StateSet::is_cheap_to_enter(const StateSet& previous, std::size_t slots_an_entry) const {
  std::size_t left = automaton_.circuit().slots() / slots_an_entry;
  if (!previous.is_list() || previous.cut_ || previous.size_ > left) return false;
  const std::size_t most = is_list() ? entries_a_lookup * tokens().size() : states_.size();
  return std::ranges::all_of(previous.list_, [&](const Member& member) {
    const std::size_t entries = 1 + std::min<std::size_t>(states_.complete_row(member.state).size, most);
    return std::exchange(left, left - entries) >= entries;
  });
}

/// The slots that these states reach in their circuit.
std::uint8_t* StateSet::reach(std::size_t position) const {
  std::uint8_t* slots = cleared_flags(circuit().slots());
  for_each([slots](const Member& member) {
    const Circuit::Sum total = member.total;
    slots[total.a] = slots[total.b] = 1;
  });
  circuit().hand_down(states_.window(position, position), slots, either);
  return slots;
}

StateSet::Ref StateSet::leading_to(const StateSet& next, std::size_t position) const {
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

StateSet::Ref StateSet::following(const StateSet& previous, std::size_t position) const {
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

bool StateSet::has_outgrown_circuit(const StateSet& next) const {
  const std::size_t states = size_ + next.size_;
  const std::size_t junctions = circuit().junctions.size();
  if (cut_) return shrinkage * states < cut_->states && shrinkage * junctions > states + few_junctions;
  return shrinkage * states < junctions && !next.is_cheap_to_enter(*this, far_cheaper * slots_an_entry);
}

std::pair<StateSet::Ref, StateSet::Ref> StateSet::with_own_circuit(const StateSet& next, std::size_t position) const {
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

void StateSet::tokens_from(State state, Sequence& tokens) const {
  tokens.clear();
  for_each_entry(state, [&](State target) {
    if (contains(target)) tokens.push_back(states_.symbol[target]);
    return false;
  });
}

}  // namespace maxorder
