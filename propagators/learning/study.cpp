#include "propagators/learning/study.hpp"

#include <ranges>

#include "propagators/learning/elite.hpp"
#include "propagators/learning/needs.hpp"
#include "src/support/interner.hpp"

namespace maxorder {
namespace {

constexpr int most_lessons = 8;
/// A lesson on weights reads so many samples, unless it takes far more draws to find them.
constexpr std::size_t samples_a_lesson = 1000;
constexpr double draws_a_sample = 4;  // among those that meet the totals
constexpr double least_kept = 0.01;
constexpr double heaviest_weight = 1e6;

bool lies_within(View variable, const Gecode::IntSet& set) {
  Gecode::Int::ViewRanges<View> own(variable);
  Gecode::IntSetRanges others(set);
  return Gecode::Iter::Ranges::subset(own, others);
}

Gecode::IntSet values_of(View variable) {
  Gecode::Int::ViewRanges<View> ranges(variable);
  return Gecode::IntSet(ranges);
}

}  // namespace

Draws draws_for(const Problem& problem, Guide::Use use, int length, Random random) {
  const Rung rung = Ladder(problem.automaton, problem.constraints).rung(0);
  return {std::make_shared<Steering>(steer(problem.automaton, rung, use)),
          std::make_shared<Screen>(problem.automaton, rung.checked), length, random};
}

Study::Study(Problem problem, Guide::Use use, Draws first, Random random, std::shared_ptr<Shared> shared)
    : problem_(std::move(problem)), use_(use), first_(std::move(first)), random_(random), shared_(std::move(shared)) {}

double Study::log_bias(std::span<const Token> sample) const {
  double sum = draws_.steering().tilt.log_weight(sample);
  if (!known_.weights.empty())
    for (const Token token : sample) sum += std::log(known_.weights[static_cast<std::size_t>(token)]);
  return sum;
}

bool Study::move_to(const Trials& trials) {
  is_refuted_ = false;
  const bool has_forgotten = forget_unless_within(trials);
  return take_in_totals(trials) || take_in_shared_needs() || has_forgotten;
}

// Messages for narrower domains would miss some of this space's solutions.
bool Study::forget_unless_within(const Trials& trials) {
  if (known_.domains.empty() || std::ranges::equal(trials.x(), known_.domains, lies_within)) return false;
  known_ = {};
  draws_ = first_.afresh(first_.length(), Random(random_.bits(), 0));
  return true;
}

bool Study::take_in_shared_needs() {
  if (!shared_ || !shared_->draws || known_.lessons > 0 || !is_general()) return false;
  Draws draws = shared_->draws->afresh(first_.length(), Random(random_.bits(), 0));
  if (draws.is_empty()) return false;
  known_ = {.needs = shared_->needs, .lessons = 1};
  draws_ = std::move(draws);
  return true;
}

bool Study::take_in_totals(const Trials& trials) {
  std::vector<PostedTotal> posted = totals_posted(trials.space(), trials.x().back());
  if (std::ranges::is_permutation(posted, known_.posted)) return false;
  known_.posted = std::move(posted);
  return draw_anew(known_.needs.empty());
}

bool Study::take_in_domains(const Trials& trials) {
  const auto is_known = [](View variable, const Gecode::IntSet& set) { return variable.size() == set.size(); };
  if (std::ranges::equal(trials.x(), known_.domains, is_known)) return false;
  known_.domains = mapped(trials.x(), values_of);
  known_.allowed = domains_of(trials.x(), tokens());
  return draw_anew(known_.needs.empty());
}

bool Study::learn(const Trials& trials) {
  if (known_.lessons == most_lessons || draws_.is_empty()) return false;
  const Trials muted = trials.muted();
  if ((known_.lessons++ == 0 && learn_needs(muted)) || (!is_refuted_ && learn_weights(muted))) return true;
  known_.lessons = most_lessons;
  return false;
}

bool Study::learn_needs(const Trials& muted) {
  known_.needs = likely_needs(muted, tokens());
  const bool are_proven = !std::ranges::contains(known_.needs, Encoding::weights, &Total::encoding);
  if (known_.needs.empty() || !draw_anew(are_proven)) {
    known_.needs.clear();
    return false;
  }
  if (shared_ && is_general()) *shared_ = {known_.needs, draws_};
  return true;
}

bool Study::learn_weights(const Trials& muted) {
  std::vector<Values> samples;
  const double most_draws = samples_a_lesson * draws_a_sample / std::max(draws_.steering().kept, least_kept);
  SequenceSet seen;  // repeats would draw the weights towards a few sequences
  for (int drawn = 0; drawn < most_draws && samples.size() < samples_a_lesson; ++drawn)
    if (Walk& walk = draws_.next(); draws_.keeps(walk) && seen.insert(walk.tokens))
      samples.push_back(muted.padded(walk.tokens));
  const auto factors = factors_towards_elite(muted, samples, tokens(), random_);
  return factors && reweigh(*factors);
}

bool Study::reweigh(const std::vector<double>& factors) {
  const std::vector<double> before = known_.weights;
  known_.weights.resize(factors.size(), 1);
  for (auto [weight, factor] : std::views::zip(known_.weights, factors))
    weight = std::clamp(weight * factor, 1 / heaviest_weight, heaviest_weight);
  if (draw_anew(/*is_certain=*/false)) return true;
  known_.weights = before;
  return false;
}

bool Study::draw_anew(bool is_certain) {
  Problem problem = problem_;
  Constraints& constraints = problem.constraints;
  if (first_.length() != 0 && !is_general()) constraints.unary.narrow(first_.length());
  if (known_.allowed) {
    const int shortest = std::max(constraints.unary.min_length(), known_.allowed->min_length());
    const int longest = std::min(constraints.unary.max_length(), known_.allowed->max_length());
    if (shortest > longest) return false;
    constraints.unary.add(*known_.allowed).narrow(shortest, longest);
  }
  for (const PostedTotal& screen : known_.posted) extend(constraints.totals, screen->constraints().totals);
  extend(constraints.totals, known_.needs);
  for (Token token = 0; const double weight : known_.weights) constraints.unary.weigh(token++, weight);
  Draws draws = draws_for(problem, use_, first_.length(), Random(random_.bits(), 0));
  is_refuted_ = is_refuted_ || (is_certain && draws.is_empty());
  if (draws.is_empty()) return false;
  draws_ = std::move(draws);
  return true;
}

}  // namespace maxorder
