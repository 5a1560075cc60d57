#include "src/inference/steering.hpp"

#include "src/inference/pilot.hpp"
#include "src/inference/weighed.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

constexpr int most_passes = 14;
/// Another pass is not worth it once rejection keeps this share, or if it promises less than a third more.
constexpr double enough_kept = 0.02;
constexpr double least_gain = 0.3;
/// If steps go on promising this much, there may be no solution.
constexpr double suspect_gain = 3;
/// What is left of a step that went too far.
constexpr double cut_back = 0.5;
/// The most by which a step changes the logarithm of the weight of a measure's unit.
constexpr double longest_step = 8;

Wide mass_of(const Guide& guide) {
  const std::vector<Wide> masses = guide.masses();
  return std::accumulate(masses.begin(), masses.end(), Wide());
}

/// So that the last bits of `exp` and `log`, in which machines differ, change no draw.
double rounded(double strength) {
  constexpr int bits = 12;
  int exponent = 0;
  const double mantissa = std::frexp(strength, &exponent);
  return std::ldexp(std::round(std::ldexp(mantissa, bits)), exponent - bits);
}

class Fitting {
 public:
  Fitting(const Automaton& automaton, const Rung& rung, Guide::Use use)
      : automaton_(automaton),
        rung_(rung),
        use_(use),
        weighed_(automaton.vocabulary(), rung, use),
        plain_(automaton.vocabulary(), rung.followed,
               use == Guide::Use::search ? lengths_for_search(rung) : Plan::Lengths::pooled, stretches_of(tally_)) {
    for (std::size_t total = 0; total < tally_.size(); ++total) {
      const auto bound = [&](std::int64_t own, std::int64_t none) {
        return static_cast<double>(weighed_.is_tilted[total] ? own : none);
      };
      aims_.push_back({bound(tally_[total].min, -Total::unbounded), bound(tally_[total].max, Total::unbounded),
                       longest_step / static_cast<double>(tally_[total].unit)});
    }
    // Fitting needs the mass, which rough messages do not know.
    if (weighed_.saves_tokens && !contains(weighed_.is_tilted, true)) use_ = Guide::Use::rough;
  }

  Steering run() && {
    if (tally_.empty()) {
      steering_.guide = Guide::make(automaton_, std::move(plain_), use_);
      steering_.is_refuted = mass_of(*steering_.guide) == 0;
      return std::move(steering_);
    }
    take(Tilt(tally_, std::vector<double>(tally_.size())));
    const Unary& unary = rung_.followed.unary;
    const Tally::Rest all{0, unary.min_length(), unary.max_length(), unary.min_length() < unary.max_length()};
    const Tally own(checked_, automaton_.vocabulary());
    steering_.is_refuted = std::isinf(excess_) || !own.can_be_met(Tally::Sums(own.size()), all);
    if (!steering_.is_refuted) fit();
    return std::move(steering_);
  }

 private:
  void fit() {
    Pilot pilot = draw_pilot();
    for (double last_gain = HUGE_VAL; pilot.kept(steering_.tilt) < enough_kept;) {
      const Pilot::Step step = pilot.step(steering_.tilt.strengths(), aims_);
      if (step.gain < least_gain) break;
      // If a total cannot be met, the steps promise no less as they go on, and their proportions prove it.
      const bool is_suspect = step.gain > std::max(suspect_gain, last_gain / 2) && pilot.kept() == 0;
      steering_.is_refuted = is_suspect && weighed_.refutes(automaton_, plain_, step.strengths);
      if (steering_.is_refuted || !go_towards(step.strengths, pilot)) break;
      last_gain = step.gain;
    }
    steering_.kept = pilot.kept();
    steering_.tokens_a_slot = plain_.has_grid ? pilot.mean_length() / rung_.followed.grid.size() : 1;
    for (std::size_t total = 0; total < checked_.size(); ++total)
      steering_.rates.push_back(pilot.rate(total, steering_.tilt.strengths()[total]));
    if (weighed_.saves_tokens) steering_.demands = pilot.token_counts();
  }

  Pilot draw_pilot() const {
    checkpoint("fitting the weights");
    return {*steering_.guide, tally_, static_cast<std::uint64_t>(passes_)};
  }

  /// Takes as much of a step as helps, with the pilot that goes with it, and says whether any did. Past some strength,
  /// a loop of the automaton that repeats a keyword outweighs all else, and its samples say nothing of the other
  /// totals. So a step is cut back for those totals alone that it has carried far past their aims.
  bool go_towards(std::vector<double> strengths, Pilot& pilot) {
    const Tilt last = steering_.tilt;
    const std::vector<double>& from = last.strengths();
    const double before = excess_;
    while (passes_ < most_passes) {
      std::ranges::transform(strengths, strengths.begin(), rounded);
      const double promised = pilot.gain(from, strengths, aims_);
      if (promised < least_gain) break;
      std::vector<double> slopes(from.size());  // at the end of the step, along each total's part of it
      if (take(Tilt(tally_, strengths))) {
        Pilot there = draw_pilot();
        for (std::size_t i = 0; i < slopes.size(); ++i)
          slopes[i] =
              (strengths[i] - from[i]) * (there.mean(i) - aims_[i].anchor(strengths[i] != 0 ? strengths[i] : from[i]));
        if (excess_ < before && (std::ranges::max(slopes) < promised || passes_ == most_passes)) {
          pilot = std::move(there);
          return true;
        }
      }
      const double steepest = std::ranges::max(slopes);
      for (std::size_t i = 0; i < slopes.size(); ++i) {
        if (strengths[i] == from[i] || (steepest > 0 && slopes[i] < steepest / 4)) continue;
        strengths[i] = std::lerp(from[i], strengths[i], cut_back);
        aims_[i].longest_step = std::abs(strengths[i] - from[i]);
      }
    }
    if (steering_.tilt.strengths() != from) take(last);
    return false;
  }

  bool take(Tilt tilt) {
    ++passes_;
    std::optional<Plan> plan = tilt.applied_to(plain_);
    if (!plan) return false;
    steering_.guide.reset();  // so that one is held at a time
    steering_.guide = Guide::make(automaton_, std::move(*plan), use_);
    steering_.tilt = std::move(tilt);
    excess_ = mass_of(*steering_.guide).log();
    for (std::size_t total = 0; const double strength : steering_.tilt.strengths())
      excess_ -= strength * aims_[total++].anchor(strength);
    return true;
  }

  const Automaton& automaton_;
  const Rung& rung_;
  const std::vector<Total>& checked_ = rung_.checked.totals;
  Guide::Use use_;
  Weighed weighed_;
  const Tally& tally_ = weighed_.tally;
  Plan plain_;
  std::vector<Pilot::Aim> aims_;
  Steering steering_;
  double excess_ = 0;  // the function that `pilot.hpp` describes
  int passes_ = 0;
};

}  // namespace

Steering steer(const Automaton& automaton, const Rung& rung, Guide::Use use) {
  return Fitting(automaton, rung, use).run();
}

}  // namespace maxorder
