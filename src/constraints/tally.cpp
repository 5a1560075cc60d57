#include "src/constraints/tally.hpp"

#include <numeric>

namespace maxorder {
namespace {

/// Calls `visit(token, value)` for each value but 0.
void for_each_value(const Measure& measure, std::size_t tokens, const auto& visit) {
  if (measure.otherwise == 0) {
    for (const auto& [token, value] : measure.listed)
      if (value != 0) visit(static_cast<std::size_t>(token), value);
    return;
  }
  for (std::size_t token = 0; token < tokens; ++token)
    if (const int value = measure(static_cast<Token>(token)); value != 0) visit(token, value);
}

Tally::Goal goal_of(const Total& total, const Vocabulary& vocabulary) {
  const Measure& measure = total.measure;
  const bool lists_all = !measure.listed.empty() && measure.listed.size() == vocabulary.size();
  int least = lists_all ? measure.listed[0].second : measure.otherwise;
  int most = least;
  std::int64_t unit = std::abs(std::int64_t{least});
  for (Token last = -1; const auto& [token, value] : measure.listed) {
    vocabulary.check(token);
    if (std::exchange(last, token) >= token) throw InputError("a measure lists its tokens in ascending order");
    least = std::min(least, value);
    most = std::max(most, value);
    unit = std::gcd(unit, std::int64_t{value});
  }
  const auto bounded = [](std::int64_t sum) { return std::clamp(sum, -Total::unbounded, Total::unbounded); };
  return {bounded(total.min), bounded(total.max), total.stretch, least, most, std::max<std::int64_t>(unit, 1)};
}

}  // namespace

Tally::Tally(std::span<const Total> totals, const Vocabulary& vocabulary)
    : begins_((totals.empty() ? 0 : vocabulary.size()) + 1) {
  for (const Total& total : totals) {
    goals_.push_back(goal_of(total, vocabulary));
    is_whole_ = is_whole_ && total.stretch.is_whole();
    for_each_value(total.measure, tokens(), [&](std::size_t token, int /*value*/) { ++begins_[token + 1]; });
  }
  std::partial_sum(begins_.begin(), begins_.end(), begins_.begin());
  terms_.resize(begins_.back());
  std::vector<std::size_t> ends = begins_;
  for (std::uint32_t i = 0; i < totals.size(); ++i)
    for_each_value(totals[i].measure, tokens(),
                   [&](std::size_t token, int value) { terms_[ends[token]++] = {i, value}; });
}

void Tally::add_up(Sums& sums, std::span<const Token> prefix, int length) const {
  sums.assign(size(), 0);
  for (int position = 0; const Token token : prefix) add(sums, token, position++, length);
}

bool Tally::holds(std::span<const Token> sequence) const {
  if (empty()) return true;
  thread_local Sums sums;
  add_up(sums, sequence, static_cast<int>(sequence.size()));
  const auto is_met = [](std::int64_t sum, const Goal& goal) { return goal.allows(sum); };
  return std::ranges::equal(sums, goals_, is_met);
}

std::pair<std::int64_t, std::int64_t> Tally::leeway(std::size_t total, const Rest& rest) const {
  const Goal& goal = goals_[total];
  if (goal.stretch.needs_length() && rest.is_open) return {-Total::unbounded, Total::unbounded};
  const auto to_come = [&](int length) {
    const auto [begin, end] = goal.stretch.within(length);
    return std::int64_t{std::max(end - std::max(begin, rest.position), 0)};
  };
  const std::int64_t fewest = to_come(rest.fewest);
  const std::int64_t most = to_come(rest.most);
  return {goal.min - std::max(fewest * goal.most, most * goal.most),
          goal.max - std::min(fewest * goal.least, most * goal.least)};
}

bool Tally::can_be_met(const Sums& sums, const Rest& rest) const {
  for (std::size_t total = 0; total < size(); ++total)
    if (const auto [least, most] = leeway(total, rest); sums[total] < least || sums[total] > most) return false;
  return true;
}

}  // namespace maxorder
