#include "maxorder/models/compare/compare.hpp"

#include <chrono>

#include "maxorder/automaton/structure.hpp"
#include "maxorder/inference/marginals.hpp"
#include "maxorder/inference/sampler.hpp"
#include "maxorder/models/sequence/solve.hpp"
#include "propagators/domains.hpp"
#include "src/constraints/screen.hpp"
#include "src/inference/ladder.hpp"
#include "src/inference/markov_walker.hpp"
#include "src/support/interner.hpp"
#include "src/support/job.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

using Clock = std::chrono::steady_clock;
/// By position and token. What a position lacks of 1 is the share of sequences that end before it.
using Frequencies = std::vector<HashMap<Token, double>>;

constexpr double megabyte = 1 << 20;
/// Gecode cannot be stopped while it unrolls an automaton, so that is judged beforehand, by its measured speed.
constexpr double seconds_an_unrolled_edge = 1e-7;
constexpr std::uint64_t reference_factor = 10;
/// How many time budgets the reference has for its marginals, and for its samples by each method.
constexpr double budgets_for_marginals = 2;
constexpr double budgets_for_samples = 3;
/// A method that has not ended by itself is stopped after so many budgets.
constexpr double grace = 1.1;

/// Collects one method's sequences, within its budget.
struct Trial {
  std::uint64_t count;
  double budget;
  Clock::time_point began = Clock::now();
  std::vector<Sequence> sequences = {};
  double setup = 0;
  double bytes = 0;
  std::optional<SolveReport> search = {};

  double elapsed() const { return std::chrono::duration<double>(Clock::now() - began).count(); }
  bool is_late() const { return elapsed() > budget; }
  bool is_over() const {
    checkpoint();
    return sequences.size() >= count || is_late();
  }

  void add(const Sequence& sequence) {
    if (sequences.empty()) {
      setup = elapsed();
      bytes += static_cast<double>(memory_limit() - memory_left());
    }
    if (sequences.size() < count) sequences.push_back(sequence);
  }
};

/// Does some work within the memory budget and a time limit. Says why, if it was refused.
std::optional<std::string> within_budget(const CompareOptions& options, double seconds, std::optional<int> threads,
                                         const std::function<void()>& work) {
  const Context context{.megabytes = std::min(options.megabytes, static_cast<double>(memory_left()) / megabyte),
                        .time_limit = seconds,
                        .threads = threads,
                        .progress = [](const auto&...) {}};
  try {
    context.run(work);
    return std::nullopt;
  } catch (const Stopped&) {
    checkpoint();  // the caller's own limit is no budget
    return std::nullopt;
  } catch (const LimitError& error) {
    checkpoint();
    return error.cause().text();
  }
}

void run_messages(const Problem& problem, std::uint64_t seed, Trial& trial) {
  const Sampler sampler(problem.automaton, problem.constraints.relaxed(), Method::bp);
  const Screen screen(problem.automaton, problem.constraints);
  for (std::size_t index = 0; !trial.is_over();) {
    const std::size_t batch = std::min({index + 1, sampler.batch_size(index), std::size_t{256}});
    for (const Sequence& sample : sampler.samples(seed, batch, std::exchange(index, index + batch)))
      if (screen.meets_conditions(sample)) trial.add(sample);
  }
}

void run_walker(const Problem& problem, std::uint64_t seed, bool biased, Trial& trial) {
  const Rung rung = Ladder(problem.automaton, problem.constraints).ground();
  const Plan plan(problem.automaton.vocabulary(), rung.followed);
  const MarkovWalker walker(problem.automaton, plan);
  const Screen screen(problem.automaton, rung.checked);
  for (Walk walk{Random(seed, 0)}; !trial.is_over();)
    for (int i = 0; i < 32; ++i)
      if ((biased ? walker.try_biased(walk) : walker.try_exact(walk)) && screen.passes(walk.tokens))
        trial.add(walk.tokens);
}

/// Returns the bytes that Gecode will take for it, which it does not tell.
double check_unrolling(const Problem& problem, const CompareOptions& options) {
  const auto edges = static_cast<double>(analyse(problem.automaton).transitions);
  const double seconds = edges * problem.constraints.unary.min_length() * seconds_an_unrolled_edge;
  if (seconds > options.seconds)
    refuse<LimitError>("unrolling {:.0f} transitions would take about {:.0f} s, over the budget", edges,
                       std::ceil(seconds));
  return unrolled_bytes(edges, problem.constraints.unary.min_length());
}

Frequencies frequencies(std::span<const Sequence> sequences) {
  Frequencies shares;
  for (const Sequence& sequence : sequences) {
    shares.resize(std::max(shares.size(), sequence.size()));
    for (std::size_t i = 0; i < sequence.size(); ++i)
      shares[i][sequence[i]] += 1 / static_cast<double>(sequences.size());
  }
  return shares;
}

double distance(Frequencies observed, const Frequencies& exact) {
  observed.resize(std::max(observed.size(), exact.size()));
  double sum = 0;
  for (std::size_t i = 0; i < observed.size(); ++i) {
    if (i < exact.size())
      for (const auto& [token, share] : exact[i]) observed[i][token] -= share;
    double ended = 0;
    for (const auto& [token, excess] : observed[i]) sum += std::abs(excess), ended += excess;
    sum += std::abs(ended);
  }
  return sum / 2 / static_cast<double>(observed.size());
}

/// The exact marginals, and exact samples to show what noise alone does. It has as much of each as its budget allows.
struct Reference {
  Reference(const Problem& problem, const CompareOptions& options) {
    if (problem.constraints.conditions().empty())
      within_budget(options, budgets_for_marginals * options.seconds, std::nullopt, [&] { work_out(problem); });
    draw(problem, options, exact.empty() ? (reference_factor + 1) * options.count : options.count);
    if (!exact.empty()) return;
    const std::size_t for_noise = std::min<std::size_t>(options.count, samples.size() / 2);
    if (for_noise > 0) exact = frequencies(std::span(samples).subspan(for_noise));
    samples.resize(for_noise);
  }

  void work_out(const Problem& problem) {
    if (Ladder(problem.automaton, problem.constraints).left_at(0) > 0) return;
    for (const std::vector<Marginal>& row : marginals(problem.automaton, problem.constraints))
      for (auto& shares = exact.emplace_back(); const auto& [token, probability] : row) shares[token] = probability;
  }

  /// By messages, or by rejection where those do not fit the budget.
  void draw(const Problem& problem, const CompareOptions& options, std::uint64_t count) {
    for (const bool by_messages : {true, false}) {
      Trial trial{count, budgets_for_samples * options.seconds};
      within_budget(options, trial.budget, std::nullopt, [&] {
        by_messages ? run_messages(problem, options.seed + 1, trial)
                    : run_walker(problem, options.seed + 1, false, trial);
      });
      samples = std::move(trial.sequences);
      if (!samples.empty()) return;
    }
  }

  Frequencies exact;
  std::vector<Sequence> samples;
};

MethodResult measure(std::string name, const std::function<void(Trial&)>& run, const Problem& problem,
                     const Reference& reference, const CompareOptions& options) {
  MethodResult result{std::move(name)};
  Trial trial{options.count, options.seconds};
  const auto refusal = within_budget(options, grace * options.seconds, /*threads=*/1, [&] { run(trial); });
  const double seconds = trial.elapsed();
  if (trial.sequences.empty())
    result.failure = refusal.value_or(fmt::format("no sequence within the budget of {:g} s", options.seconds));
  if (const auto& search = trial.search)
    std::tie(result.nodes, result.failures, result.posted) =
        std::tuple(search->nodes, search->failures, search->posted);
  if (trial.sequences.empty()) return result;

  const auto count = static_cast<double>(result.sequences = trial.sequences.size());
  result.setup_seconds = trial.setup;
  result.per_second = count > 1 ? (count - 1) / (seconds - trial.setup) : 1 / seconds;
  result.megabytes = trial.bytes / megabyte;
  SequenceSet seen;
  for (const Sequence& sequence : trial.sequences) {
    seen.insert(sequence);
    result.mean_logp += problem.log_weight(sequence) / count;
  }
  result.distinct = static_cast<double>(seen.size()) / count;
  if (reference.exact.empty()) return result;
  const std::size_t as_many = std::min(reference.samples.size(), trial.sequences.size());
  const auto distance_of = [&](std::span<const Sequence> some) {
    return distance(frequencies(as_many > 0 ? some.first(as_many) : some), reference.exact);
  };
  result.marginal_distance = distance_of(trial.sequences);
  if (as_many > 0) result.noise_distance = distance_of(reference.samples);
  return result;
}

}  // namespace

std::vector<MethodResult> compare(const Problem& problem, const CompareOptions& options) {
  if (options.count == 0) refuse("a comparison needs at least one sequence");
  require_memory(
      static_cast<double>(options.count) * (4.0 * problem.constraints.unary.max_length() + 48) * (reference_factor + 2),
      "comparing that many sequences");
  const auto search = [&](Propagator propagator, Branching branching) {
    return [&, propagator, branching](Trial& trial) {
      if (propagator == Propagator::extensional) trial.bytes = check_unrolling(problem, options);
      const SolveOptions asked{.count = options.count,
                               .propagator = propagator,
                               .branching = branching,
                               .seed = options.seed,
                               .post = options.post,
                               .stop = [&] { return trial.is_late(); }};
      trial.search = solve(problem, asked, [&](const Sequence& solution) { trial.add(solution); });
      if (trial.sequences.empty() && !trial.search->stopped) throw NoSolution();
    };
  };
  const Problem whole = with_post(problem, options.post);
  const std::vector<std::pair<const char*, std::function<void(Trial&)>>> methods{
      {"bp", [&](Trial& trial) { run_messages(whole, options.seed, trial); }},
      {"reject", [&](Trial& trial) { run_walker(whole, options.seed, false, trial); }},
      {"walk", [&](Trial& trial) { run_walker(whole, options.seed, true, trial); }},
      {"native-bp", search(Propagator::native, Branching::bp)},
      {"native-random", search(Propagator::native, Branching::random)},
      {"native-lex", search(Propagator::native, Branching::lex)},
      {"extensional", search(Propagator::extensional, Branching::lex)}};
  std::vector<MethodResult> results;
  Context{.progress = options.progress}.run([&] {
    checkpoint("working out the exact marginals");
    const Reference reference(whole, options);
    for (const auto& [name, run] : methods) {
      checkpoint("comparing the methods", results.size(), methods.size());
      results.push_back(measure(name, run, problem, reference, options));
    }
  });
  return results;
}

}  // namespace maxorder
