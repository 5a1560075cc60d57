#include "src/inference/relaxation.hpp"

#include "src/inference/cursor.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

/// In the logarithm of the weight.
constexpr double first_hope = 4;
constexpr double least_hope = 0.05;
/// After so many steps without a better bound, it hopes for less. Each total that has a strength may need a step.
constexpr std::ptrdiff_t least_patience = 2;
constexpr std::ptrdiff_t most_patience = 12;
/// The share of the last direction that a step keeps, so that it does not zigzag.
constexpr double momentum = 0.7;
/// What a stage costs beside its sums.
constexpr double sums_a_stage = 2000;

Sequence heaviest_of(const Guide& guide) {
  Sequence tokens;
  for (Cursor cursor(guide);;) {
    const std::vector<Cursor::Option> options = cursor.options();
    const auto best = std::ranges::max_element(options, {}, &Cursor::Option::mass);
    if (best == options.end() || best->mass <= cursor.stop()) return tokens;
    cursor.advance(tokens.emplace_back(best->token), best->width);
  }
}

}  // namespace

Relaxation::Relaxation(const Automaton& automaton, const Rung& rung)
    : automaton_(automaton),
      weighed_(automaton.vocabulary(), rung, Guide::Use::best),
      plain_(automaton.vocabulary(), rung.followed, lengths_for_search(rung), stretches_of(tally_)),
      scales_(tally_.size(), 1),
      strengths_(tally_.size()),
      direction_(tally_.size()) {
  for (std::size_t total = 0; total < tally_.size(); ++total)
    scales_[total] =
        weighed_.is_tilted[total] ? tally_[total].magnitude() * static_cast<double>(tally_[total].unit) : 0;
  evaluate();
}

bool Relaxation::is_settled() const { return hope_ < least_hope || steering_->is_refuted; }

void Relaxation::resume() {
  if (!is_settled() || tally_.empty() || bound_at_start_ - log_bound_ < 10 * least_hope) return;
  bound_at_start_ = log_bound_;
  hope_ = first_hope;
}

double Relaxation::cost() const {
  return sums_in(automaton_, plain_) + sums_a_stage * static_cast<double>(plain_.stages.size());
}

void Relaxation::improve(double reached) {
  checkpoint("working out a bound");
  double norm = 0;
  for (std::size_t i = 0; i < tally_.size(); ++i) {
    const Tally::Goal& goal = tally_[i];
    const std::int64_t wanted = strengths_[i] > 0   ? goal.min
                                : strengths_[i] < 0 ? goal.max
                                                    : std::min(std::max(sums_[i], goal.min), goal.max);
    direction_[i] = scales_[i] == 0 ? 0
                                    : (strengths_[i] == 0 || tally_.size() == 1 ? 0 : momentum * direction_[i]) +
                                          static_cast<double>(wanted - sums_[i]) / scales_[i];
    norm += direction_[i] * direction_[i] * scales_[i];
  }
  hope_ = norm == 0 ? 0 : std::min(hope_, log_bound_ - reached);
  if (is_settled()) return;
  const double size = (value_ - log_bound_ + hope_) / norm;
  for (std::size_t i = 0; i < tally_.size(); ++i) {
    const double least = tally_[i].max < Total::unbounded ? -HUGE_VAL : 0;
    const double most = tally_[i].min > -Total::unbounded ? HUGE_VAL : 0;
    strengths_[i] = std::clamp(strengths_[i] + size * direction_[i], least, most);
  }
  const double before = log_bound_;
  evaluate();
  if (before - log_bound_ > hope_ / 2) hope_ *= 1.5;
  stalls_ = before - log_bound_ > hope_ / 20 ? 0 : stalls_ + 1;
  const auto strong = std::ranges::count_if(strengths_, [](double strength) { return strength != 0; });
  if (stalls_ < std::min(least_patience + strong, most_patience)) return;
  stalls_ = 0;
  hope_ /= 3;
}

void Relaxation::evaluate() {
  Tilt tilt(tally_, strengths_);
  std::optional<Plan> plan = tilt.applied_to(plain_);
  if (!plan) return void(hope_ = 0);
  const auto guide = Guide::make(automaton_, std::move(*plan), Guide::Use::best);
  Wide heaviest;
  for (const Wide mass : guide->masses()) heaviest = std::max(heaviest, mass);
  value_ = heaviest.log() - tilt.log_least();
  if (!tally_.empty()) {
    const Sequence tokens = heaviest_of(*guide);
    tally_.add_up(sums_, tokens, static_cast<int>(tokens.size()));
  }
  if (value_ >= log_bound_) return;
  log_bound_ = value_;
  steering_ =
      std::make_shared<Steering>(Steering{.guide = guide, .tilt = std::move(tilt), .is_refuted = heaviest == 0});
}

void Relaxation::try_to_refute() {
  if (steering_->is_refuted || !weighed_.refutes(automaton_, plain_, steering_->tilt.strengths())) return;
  steering_ = std::make_shared<Steering>(Steering{.guide = steering_->guide, .is_refuted = true});
}

}  // namespace maxorder
