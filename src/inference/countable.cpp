#include "src/inference/countable.hpp"

#include <fmt/format.h>

#include "src/inference/ladder.hpp"
#include "src/inference/sweep.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

/// Some minutes for each pass.
constexpr double most_sums_a_pass = 1e11;

const std::vector<Remedy>& remedies() {
  static const std::vector both{Remedy::run("sample"), Remedy::run("solve")};
  return both;
}

LimitError too_much(const Ladder& ladder, std::string_view limit) {
  const std::vector<Total>& totals = ladder.totals();
  Wording cause = totals[index_of_greatest(ladder.ways())].name;
  const auto others =
      std::ranges::count_if(totals, [&](const Total& total) { return total.name.parts != cause.parts; });
  if (others > 0) cause += fmt::format(", with {} other total{},", others, others == 1 ? "" : "s");
  const double ways = ladder.whole_size().ways;
  const std::string states = ways < 1e12 ? fmt::format("about {:.0f}", ways) : "over a trillion";
  cause += fmt::format(" is too much for an automaton to follow: it would need {} states at each position, {}", states,
                       limit);
  LimitError error(cause, remedies());
  return error;
}

}  // namespace

Constraints countable(const Vocabulary& vocabulary, const Constraints& constraints) {
  Constraints counted = constraints.relaxed();
  for (const auto& condition : constraints.conditions()) {
    const Implied implied = condition->implies(vocabulary, constraints.unary.max_length());
    if (!implied.is_all) throw LimitError({condition->name(), " is too much for an automaton to follow"}, remedies());
    extend(counted.totals, implied.totals);
  }
  if (constraints.grid.size() > 0) throw InputError("a sequence may lie on a grid in several ways", remedies());
  return counted;
}

Plan whole_plan(const Automaton& automaton, const Constraints& constraints) {
  const Constraints counted = countable(automaton.vocabulary(), constraints);
  if (counted.totals.empty()) return {automaton.vocabulary(), counted};
  const Ladder ladder(automaton, counted);
  const PlanSize& size = ladder.whole_size();
  const double bytes = size.width * sizeof(double) * automaton.states().root();
  if (!size.can_be_tried || (size.sums > most_sums_a_pass && size.ways > 2))
    throw too_much(ladder, "which is past the limit");
  if (bytes > static_cast<double>(memory_left()))
    throw too_much(ladder, fmt::format("and {:.0f} MB, which is past the memory limit", bytes / (1 << 20)));
  try {
    return {automaton.vocabulary(), counted};
  } catch (const LimitError&) {
    checkpoint();
    throw too_much(ladder, "which is past the limit");
  }
}

}  // namespace maxorder
