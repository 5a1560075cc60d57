#include "maxorder/request/request.hpp"

#include <cmath>

#include "maxorder/automaton/no_goods.hpp"
#include "maxorder/constraints/placement.hpp"
#include "maxorder/constraints/screen.hpp"

namespace maxorder {

bool Problem::accepts(std::span<const Token> sequence) const {
  const auto meets = [&](const Acceptor& acceptor) { return acceptor.accepts(sequence); };
  if (!automaton.accepts(sequence) || std::isinf(constraints.log_weight(sequence)) ||
      !std::ranges::all_of(constraints.acceptors, meets))
    return false;
  bool owes_copy = constraints.min_copy > 0;
  for (State state = automaton.start(); const Token token : sequence) {
    state = automaton.states().follow(state, token);
    owes_copy = owes_copy && automaton.states().copies.at(state) == 0;
  }
  return !owes_copy && (constraints.grid.size() == 0 || !widths_of(constraints, sequence).empty()) &&
         Screen(automaton, constraints).passes(sequence);
}

Problem Request::build(const Automaton* known) const {
  AutomatonOptions settings = options;
  Constraints constraints(Unary(min_length, max_length));
  for (const Rule& rule : rules) rule.apply(settings, constraints);
  check(settings, corpus.vocabulary());

  const int longest = constraints.unary.max_length();
  // A few tokens may print as more words.
  if (settings.max_order > longest && !Proofreader(corpus, settings.max_order).is_needed()) settings.max_order.reset();
  if (adjust) adjust(settings);
  settings.tracked_copy = constraints.min_copy;
  constraints.cycle_period = std::min(constraints.cycle_period, longest / 2);
  if (constraints.cycle_period > 0) {
    if (auto found = cycles(corpus, settings, constraints.cycle_period, cycle_effort)) {
      std::ranges::move(*found, std::back_inserter(settings.forbidden));
      constraints.cycle_period = 0;
    }
  }
  return {known != nullptr && known->options() == settings ? *known : Automaton(corpus, settings),
          std::move(constraints)};
}

}  // namespace maxorder
