// Forbidding a phrase without building anything.
//
// A state is the longest run of the corpus that a sequence ends with. So if a phrase is a state, a sequence can
// complete it only in a state that ends with it, and it is enough to make those dead. The rows and the circuit stay as
// they are.

#include "src/automaton/states.hpp"

namespace maxorder {
namespace {

/// Where the tokens lead by own rows alone. It stops at a wall, behind which nothing can occur.
State descend(const States& states, State state, std::span<const Token> tokens) {
  for (std::size_t i = 0; i < tokens.size() && state < states.size(); ++i) state = states.child(state, tokens[i]);
  return state;
}

/// Whether a phrase is no run, although the model may take each of its steps.
bool needs_new_states(const States& states, std::span<const Token> phrase) {
  for (auto rest = phrase; !rest.empty(); rest = rest.subspan(1))
    if (descend(states, states.root(), rest.first(std::min(states.order + 1, rest.size()))) >= states.size())
      return false;
  return descend(states, states.root(), phrase) == no_state;
}

/// With all longer runs that start with it. Past the first `order` tokens, those of a dead state are dead already.
void kill(const States& states, State state) {
  if (!states.is_live(state) && !states.window(0, states.order).contains(state)) return;
  states.step[state] = 0;
  for (std::uint32_t i = 0; i < states.rows[state].size; ++i) kill(states, states.rows[state].first + i);
}

}  // namespace

std::optional<States> masked(const States& states, const std::vector<Sequence>& phrases) {
  std::vector<std::vector<std::span<const Token>>> rests;  // by first token
  for (const std::span<const Token> phrase : phrases) {
    if (needs_new_states(states, phrase)) return std::nullopt;
    const auto first = static_cast<std::size_t>(phrase[0]);
    rests.resize(std::max(rests.size(), first + 1));
    rests[first].push_back(phrase.subspan(1));
  }
  States fewer = states;
  fewer.step = SharedBuffer(Buffer<std::uint32_t>(states.step.begin(), states.step.end()));
  for (State state = 0; state < states.size(); ++state)
    if (const auto token = static_cast<std::size_t>(states.symbol[state]);
        token < rests.size() && state != states.root())
      for (const std::span<const Token> rest : rests[token]) kill(fewer, descend(states, state, rest));
  return fewer;
}

}  // namespace maxorder
