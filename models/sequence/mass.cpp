// Importance sampling. Messages with any weights draw a sequence with probability weight × bias / their mass, where the
// bias is what the weights add. So the mean of their mass / bias over the samples, with 0 for each that is no solution,
// is the mass of the solutions. Good weights only make it vary less. Each length has weights of its own.

#include "maxorder/models/sequence/post.hpp"
#include "models/sequence/side.hpp"
#include "propagators/learning/study.hpp"
#include "src/inference/rejection.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr std::uint64_t fewest_samples = 100;  // for a length

/// Of one length, or of a grid.
struct Stratum {
  Wide mass;
  Wide variance;
  std::uint64_t solutions = 0;
};

Stratum measure(Study& study, const Screen& screen, const SideConstraints& side, std::uint64_t samples) {
  Stratum stratum;
  Wide squares;
  const auto count = static_cast<double>(samples);
  const Wide share = study.draws().mass() / count;
  for (std::uint64_t i = 0; i < samples; ++i) {
    checkpoint_at(i);
    Walk& walk = study.draws().next();
    if (!keeps(screen, walk) || !side.holds(walk.tokens)) continue;
    const Wide term = share / Wide::exp(study.log_bias(walk.tokens));
    stratum.mass = stratum.mass + term;
    squares = squares + term * term;
    ++stratum.solutions;
  }
  if (stratum.solutions == 0) return stratum;
  const Wide squared = stratum.mass * stratum.mass;
  stratum.variance = squared * (std::max(count * static_cast<double>(squares / squared) - 1, 0.0) / (count - 1));
  return stratum;
}

/// Nothing if there is provably no solution.
std::optional<Stratum> estimate(const Problem& problem, const SideConstraints& side, std::uint64_t samples,
                                Random random) {
  const bool has_grid = problem.constraints.grid.size() > 0;
  const std::optional<Trials> trials = has_grid ? std::nullopt : side.trials(problem.constraints.unary.max_length());
  if (!has_grid && !trials) return std::nullopt;
  const Draws first = draws_for(problem, Guide::Use::sampling, /*length=*/0, Random(random.bits(), 0));
  if (first.is_empty()) return std::nullopt;
  Study study(problem, Guide::Use::sampling, first, random);
  if (trials) {
    study.move_to(*trials);
    study.take_in_domains(*trials);
    while (!study.is_refuted() && study.learn(*trials)) checkpoint();
    if (study.is_refuted()) return std::nullopt;
  }
  return measure(study, Screen(problem.automaton, problem.constraints), side, samples);
}

}  // namespace

MassEstimate estimate_mass(const Problem& problem, const Post& post, const MassOptions& options) {
  std::vector<Problem> parts;
  if (problem.constraints.grid.size() > 0)
    parts.push_back(problem);
  else
    for (const int length : lengths_to_try(problem)) parts.emplace_back(problem).constraints.unary.narrow(length);

  const SideConstraints side(problem, post);
  Stratum all;
  bool may_have_solutions = false;
  for (std::uint64_t done = 0; const Problem& part : parts) {
    checkpoint("estimating the mass", done, parts.size());
    const std::uint64_t samples = std::max(options.samples / parts.size(), fewest_samples);
    const std::optional<Stratum> own = estimate(part, side, samples, Random(options.seed, done++));
    if (!own) continue;
    may_have_solutions = true;
    all = {all.mass + own->mass, all.variance + own->variance, all.solutions + own->solutions};
  }
  if (!may_have_solutions) return {-HUGE_VAL};
  if (all.solutions == 0) refuse<TooRare>("no sample met the constraints; `solve` can tell whether any sequence does");
  return {all.mass.log(), std::sqrt(static_cast<double>(all.variance / (all.mass * all.mass))), all.solutions};
}

}  // namespace maxorder
