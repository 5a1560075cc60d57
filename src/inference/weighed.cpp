#include "src/inference/weighed.hpp"

#include <cmath>

#include "src/constraints/tilt.hpp"
#include "src/inference/countable.hpp"

namespace maxorder {

/// In a longer sequence, what conditions imply is too far from them to repay the passes that weights take.
constexpr int longest_to_imply = 64;

Weighed::Weighed(const Vocabulary& vocabulary, const Rung& rung, Guide::Use use) : tally({}, vocabulary) {
  std::vector<Total> totals = rung.checked.totals;
  std::vector<Total> likely;
  for (const Total& total : totals) is_tilted.push_back(total.encoding != Encoding::search);
  const bool for_search = use == Guide::Use::search;
  const bool is_too_long = use == Guide::Use::sampling && rung.checked.unary.min_length() > longest_to_imply;
  for (const auto& condition : is_too_long ? Conditions() : rung.checked.conditions()) {
    const Implied implied = condition->implies(vocabulary, rung.checked.unary.max_length());
    const bool saves = for_search && implied.uses_tokens_up;
    saves_tokens = saves_tokens || saves;
    extend(totals, implied.totals);
    is_tilted.resize(totals.size(), !saves);
    if (for_search) extend(likely, implied.likely);
  }
  certain = totals.size();
  extend(totals, likely);
  is_tilted.resize(totals.size(), true);
  tally = Tally(totals, vocabulary);
}

bool Weighed::refutes(const Automaton& automaton, const Plan& plan, std::vector<double> strengths) const {
  constexpr double greatest_exponent = 20;
  constexpr double rounding = 1e-9;  // for each token
  strengths.resize(certain);
  strengths.resize(tally.size());
  double greatest = 0;
  for (std::size_t i = 0; i < tally.size(); ++i) greatest += std::abs(strengths[i]) * tally[i].magnitude();
  if (greatest == 0) return false;
  for (double& strength : strengths) strength *= greatest_exponent / greatest;
  const Tilt tilt(tally, std::move(strengths));
  const std::optional<Plan> tilted = tilt.applied_to(plan.unweighed());
  return tilted &&
         log_greatest_weight(automaton, *tilted) < tilt.log_least() - rounding * static_cast<double>(plan.longest());
}

}  // namespace maxorder
