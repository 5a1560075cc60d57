#include "src/constraints/tilt.hpp"

#include <cmath>

namespace maxorder {
namespace {

/// No token is weighed down further, so that messages stay within a float. More tilt keeps the least tilt true.
constexpr double least_exponent = -40;
constexpr double least_weight = 1e-250;
constexpr double greatest_weight = 1e250;

}  // namespace

Tilt::Tilt(const Tally& tally, std::vector<double> strengths) : strengths_(std::move(strengths)) {
  std::vector<std::size_t> part_of(tally.size());
  for (std::size_t i = 0; i < tally.size(); ++i) {
    if (strengths_[i] == 0) continue;
    log_least_ += strengths_[i] * static_cast<double>(strengths_[i] > 0 ? tally[i].min : tally[i].max);
    part_of[i] = static_cast<std::size_t>(std::ranges::find(parts_, tally[i].stretch, &Part::stretch) - parts_.begin());
    if (part_of[i] == parts_.size()) parts_.push_back({tally[i].stretch, std::vector<double>(tally.tokens())});
  }
  if (is_level()) return;
  for (std::size_t token = 0; token < tally.tokens(); ++token)
    for (const auto [total, value] : tally.terms(static_cast<Token>(token)))
      parts_[part_of[total]].exponents[token] += strengths_[total] * value;
}

double Tilt::exponent(Token token, const auto& covers) const {
  double sum = 0;
  for (const Part& part : parts_)
    if (covers(part.stretch)) sum += part.exponents[static_cast<std::size_t>(token)];
  return std::max(sum, least_exponent);
}

double Tilt::log_weight(std::span<const Token> sequence) const {
  const int length = static_cast<int>(sequence.size());
  double sum = 0;
  for (int position = 0; const Token token : sequence) {
    sum += exponent(token, [&](const Stretch& stretch) { return stretch.covers(position, length); });
    ++position;
  }
  return sum;
}

std::optional<Plan> Tilt::applied_to(const Plan& plan) const {
  Plan tilted = plan;
  if (is_level()) return tilted;
  const auto factors = mapped(plan.coverings, [&](const Covering& covering) {
    const auto covers = [&](const Stretch& stretch) { return is_covered(stretch, covering); };
    TokenWeights weights{1};
    for (Token token = 0; token < std::ssize(parts_[0].exponents); ++token)
      if (const double own = exponent(token, covers); own != 0) weights.listed.emplace_back(token, std::exp(own));
    return WeightTable(std::move(weights));
  });

  tilted.weights = {plan.weights[Plan::unweighted]};
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> products;
  for (Plan::Stage& stage : tilted.stages)
    for (Plan::Move& move : stage.moves) {
      const WeightTable& own = plan.weights[move.weights];
      const WeightTable& factor = factors[move.covering];
      if (own.lightest() * factor.lightest() < least_weight || own.heaviest() * factor.heaviest() > greatest_weight)
        return std::nullopt;
      const auto [entry, added] = products.try_emplace({move.weights, move.covering}, tilted.weights.size());
      if (added) tilted.weights.emplace_back(own.sparse() * factor.sparse());
      move.weights = entry->second;
    }
  return tilted;
}

std::vector<Stretch> stretches_of(const Tally& tally) {
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < tally.size(); ++i)
    if (!tally[i].stretch.is_whole()) stretches.push_back(tally[i].stretch);
  return stretches;
}

}  // namespace maxorder
