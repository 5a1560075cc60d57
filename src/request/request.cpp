#include "maxorder/request/request.hpp"

#include "maxorder/automaton/no_goods.hpp"

namespace maxorder {

Problem Request::build(const Automaton* known) const {
  AutomatonOptions settings = options;
  Constraints constraints(Unary(min_length, max_length));
  for (const Rule& rule : rules) rule.apply(settings, constraints);
  check(settings, corpus.vocabulary());

  const int longest = constraints.unary.max_length();
  if (settings.max_order > longest) settings.max_order.reset();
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
