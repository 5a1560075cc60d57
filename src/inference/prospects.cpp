#include "src/inference/prospects.hpp"

namespace maxorder {
namespace {

/// The power that chances are raised to, as totals get in each other's way.
constexpr double caution = 1.5;

double log_logistic(double x) { return x > 0 ? -std::log1p(std::exp(-x)) : x - std::log1p(std::exp(x)); }

/// That a number lies from `low` to `high`. The logistic distribution has wider tails than the normal, as counts do.
double log_chance_between(double low, double high, double mean, double variance) {
  const double scale = std::sqrt(3 * variance) / std::numbers::pi;
  return log_logistic((high - mean) / scale) + log_logistic((mean - low) / scale) +
         std::log(-std::expm1((low - high) / scale));
}

}  // namespace

Prospects::Prospects(const Steering& steering, const Screen& screen, int slots)
    : steering_(steering),
      screen_(screen),
      slots_(slots),
      has_grid_(steering.guide->plan().has_grid),
      memos_(memos_a_total * screen.tally().size()) {}

double Prospects::of(const Tally::Sums& sums, int tokens, int filled) {
  double outlook = 0;
  for (std::size_t total = 0; const std::int64_t sum : sums) {
    Memo& memo = memos_[total * memos_a_total + static_cast<std::size_t>(sum + 7 * (filled - tokens)) % memos_a_total];
    if (memo.sum != sum || memo.tokens != tokens || memo.filled != filled)
      memo = {sum, tokens, filled, of_total(total, sum, tokens, filled)};
    outlook += memo.outlook;
    ++total;
  }
  return outlook;
}

double Prospects::of_total(std::size_t total, std::int64_t sum, int tokens, int filled) const {
  const Tally& tally = screen_.tally();
  const Tally::Goal& goal = tally[total];
  const int left = slots_ - filled;
  const Tally::Rest rest = has_grid_ ? Tally::Rest::on_grid(tokens, left) : Tally::Rest::of_length(tokens, slots_);
  if (const auto [least, most] = tally.leeway(total, rest); sum < least || sum > most) return -HUGE_VAL;
  if (has_grid_ && goal.stretch.needs_length()) return 0;

  // The tilt goes on rewarding a sum that has reached its anchor, where the untilted model would not. So that is taken
  // back, and such a total aims only as far as the tilt keeps its samples.
  const double strength = steering_.tilt.strengths()[total];
  const auto [so_far, min, max] =
      std::array{static_cast<double>(sum), static_cast<double>(goal.min), static_cast<double>(goal.max)};
  const double excess = strength > 0 ? strength * std::max(so_far - min, 0.0) : 0;
  const double aim = strength > 0 ? std::clamp(std::max(min + 1 / strength, so_far), min, std::max(min, max)) : max;
  const auto [begin, end] = goal.stretch.within(tokens + static_cast<int>(std::ceil(left * steering_.tokens_a_slot)));
  const int to_come = end - std::max(begin, tokens);
  if (to_come <= 0) return -excess;
  const Steering::Rate& rate = steering_.rates[total];
  const double half = static_cast<double>(goal.unit) / 2;
  return caution * log_chance_between(min - half, aim + half, so_far + to_come * rate.mean, to_come * rate.variance) -
         excess;
}

// Had the token stayed, the rest could have had it once, which for a Poisson count is 1 + its mean times as likely.
// Common tokens are also the crossroads that the max order needs, so they are made dearer than that.
double Prospects::price(Token token, int filled) const {
  constexpr double crossroads = 3;
  if (steering_.demands.empty()) return 0;
  const double share_left = 1 - static_cast<double>(filled) / slots_;
  return crossroads * std::log1p(2 * share_left * steering_.demands[static_cast<std::size_t>(token)]);
}

}  // namespace maxorder
