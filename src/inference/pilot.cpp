#include "src/inference/pilot.hpp"

namespace maxorder {
namespace {

constexpr std::size_t most_samples = 2000;
constexpr std::size_t fewest_samples = 32;
constexpr std::size_t most_tokens = 300'000;
/// No user's seed is likely to be this one.
constexpr std::uint64_t pilot_seed = 0x9e3779b97f4a7c15;

constexpr int sweeps = 24;
/// Keeps a step short where totals move together.
constexpr double ridge = 0.1;

/// A count grows by a factor with each unit of strength, where Newton's method expects a fixed amount, and so would
/// overshoot. This is the aim that makes up for that.
double as_linear(double aim, double mean, const Tally::Goal& goal) {
  const bool is_open = aim >= static_cast<double>(Total::unbounded);
  return goal.least < 0 || aim <= mean || is_open ? aim : mean + mean * std::log(aim / mean);
}

}  // namespace

Pilot::Pilot(const Guide& guide, const Tally& tally, std::uint64_t round) : tally_(&tally), columns_(tally.size()) {
  const std::size_t count = std::clamp(most_tokens / guide.plan().longest(), fewest_samples, most_samples);
  while (walks_.size() < count) walks_.push_back({Random(pilot_seed, walks_.size()).for_attempt(round)});
  guide.sample(walks_);
  for (std::size_t sample = 0; sample < count; ++sample) {
    const Sequence& tokens = walks_[sample].tokens;
    for (int position = 0; const Token token : tokens)
      tally.for_each_term(token, position++, static_cast<int>(tokens.size()), [&](const Tally::Term& term) {
        std::vector<Entry>& column = columns_[term.total];
        if (column.empty() || column.back().sample != sample) column.push_back({sample, 0});
        column.back().sum += term.value;
      });
  }
  while (moments_.size() < tally.size()) moments_.push_back(moments(moments_.size()));
}

double Pilot::kept(const Tilt& tilt) const {
  double sum = 0;
  for (const Walk& walk : walks_)
    if (tally_->holds(walk.tokens)) sum += std::exp(tilt.log_least() - tilt.log_weight(walk.tokens));
  return sum / size();
}

double Pilot::mean_length() const {
  double sum = 0;
  for (const Walk& walk : walks_) sum += static_cast<double>(walk.tokens.size());
  return sum / size();
}

std::vector<double> Pilot::token_counts() const {
  std::vector<double> counts(tally_->tokens());
  for (const Walk& walk : walks_)
    for (const Token token : walk.tokens) counts[static_cast<std::size_t>(token)] += 1 / size();
  return counts;
}

// Half a sample is added to each figure, so that what none of them showed still has a chance.
Steering::Rate Pilot::rate(std::size_t total, double strength) const {
  const Tally::Goal& goal = (*tally_)[total];
  std::vector<double> sums(walks_.size());
  for (const auto [sample, sum] : columns_[total]) sums[sample] = sum;
  const auto anchor = static_cast<double>(strength > 0 ? goal.min : goal.max);
  double kept = 0.5;
  for (const double sum : sums) kept += goal.allows(std::llround(sum)) ? std::exp(strength * (anchor - sum)) : 0;

  // A few samples that repeat a keyword in a loop must not make it seem easy to come by.
  if (strength > 0 && goal.min > 0)
    for (double& sum : sums) sum = std::min(sum, std::floor(1.5 * anchor));
  const auto covered = mapped(walks_, [&](const Walk& walk) {
    const auto [begin, end] = goal.stretch.within(static_cast<int>(walk.tokens.size()));
    return static_cast<double>(end - begin);
  });
  const double tokens = std::max(std::accumulate(covered.begin(), covered.end(), 0.0), 1.0);
  const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / tokens;
  double squares = std::pow(static_cast<double>(goal.unit), 2) / 2;
  for (std::size_t i = 0; i < sums.size(); ++i) squares += std::pow(sums[i] - mean * covered[i], 2);
  return {mean, squares / tokens, kept / size()};
}

/// Half a sample is added here too.
Pilot::Moments Pilot::moments(std::size_t total) const {
  double sum = 0;
  for (const Entry& entry : columns_[total]) sum += entry.sum;
  const double mean = sum / size();
  const auto unit = static_cast<double>((*tally_)[total].unit);
  double squares = (size() - static_cast<double>(columns_[total].size())) * mean * mean + unit * unit / 2;
  for (const Entry& entry : columns_[total]) squares += std::pow(entry.sum - mean, 2);
  return {sum == 0 && (*tally_)[total].least >= 0 ? unit / 2 / size() : mean, (1 + ridge) * squares / size()};
}

// The step is solved for one total at a time, round and round, which handles the kink at a strength of 0. The
// covariance is never written out: each sample holds the change in its own logarithm instead.
Pilot::Step Pilot::step(const std::vector<double>& strengths, const std::vector<Aim>& aims) const {
  std::vector<Aim> linear;
  for (std::size_t total = 0; total < tally_->size(); ++total) {
    const double mean = moments_[total].mean;
    const auto [min, max, limit] = aims[total];
    const bool is_held_down = strengths[total] < 0;
    linear.push_back(
        {as_linear(min, mean, (*tally_)[total]), is_held_down ? as_linear(max, mean, (*tally_)[total]) : max, limit});
  }
  Step step{strengths, 0};
  std::vector<double> shifts(walks_.size());
  double mean_shift = 0;
  for (int sweep = 0; sweep < sweeps; ++sweep)
    for (std::size_t total = 0; total < tally_->size(); ++total) {
      const auto [mean, variance] = moments_[total];
      const Aim& aim = linear[total];
      double& strength = step.strengths[total];
      // The mean that the step so far would give, and the same if this total had no strength.
      double expected = mean + (strength - strengths[total]) * variance * ridge;
      for (const auto [sample, sum] : columns_[total]) expected += sum * (shifts[sample] - mean_shift) / size();
      if (columns_[total].empty()) expected = mean + (strength - strengths[total]) * variance;
      const double without = expected - strength * variance;
      const double next = std::clamp((std::min(std::max(without, aim.min), aim.max) - without) / variance,
                                     strengths[total] - aim.longest_step, strengths[total] + aim.longest_step);
      const double change = next - strength;
      if (change == 0) continue;
      strength = next;
      for (const auto [sample, sum] : columns_[total]) {
        shifts[sample] += change * sum;
        mean_shift += change * sum / size();
      }
    }
  step.gain = gain(strengths, step.strengths, aims);
  return step;
}

/// A parabola falls by half of what its slope promises.
double Pilot::gain(const std::vector<double>& from, const std::vector<double>& to, const std::vector<Aim>& aims) const {
  double sum = 0;
  for (std::size_t total = 0; total < tally_->size(); ++total) {
    const auto along_slope = [&](double strength) { return strength * (mean(total) - aims[total].anchor(strength)); };
    sum += along_slope(from[total]) - along_slope(to[total]);
  }
  return sum / 2;
}

}  // namespace maxorder
