// The commands `sample`, `solve` and `compare`.

#include <fmt/format.h>

#include "commands/common.hpp"
#include "maxorder/models/sequence/solve.hpp"
#include "maxorder/reports/report.hpp"
#include "src/inference/ladder.hpp"
#include "src/printing/proofreader.hpp"
#include "src/support/parallel.hpp"

namespace maxorder::commands {
namespace {

/// Builds the problem, side by side with what it takes to describe its solutions.
Problem build_to_print(const Request& request) {
  std::optional<Problem> problem;
  const auto prepare = [&] {
    request.corpus.typesetter();
    if (request.measures) request.corpus.finder();
  };
  const auto build = [&] { problem = request.build(); };
  side_by_side(request.measures || request.corpus.vocabulary().kind() == Tokens::words, build, prepare);
  return std::move(*problem);
}

/// Turns sequences into solutions, in the same memory each time.
struct Describer {
  void operator()(const Sequence& sequence) {
    batch.resize(1);
    batch[0].tokens = sequence;
    describe(batch[0]);
    sink.add(batch);
  }

  void operator()(std::vector<Sequence> sequences) {
    constexpr std::size_t grain = 256;
    constexpr std::size_t lookahead = 16;  // another thread may have read a text last, so it is asked for early
    batch.resize(sequences.size());
    in_pieces(sequences.size(), grain, [&](std::size_t from, std::size_t to) {
      for (; from < to; ++from) {
        batch[from].tokens.swap(sequences[from]);
        __builtin_prefetch(batch[std::min(from + lookahead, to - 1)].text.data(), 1);
        describe(batch[from]);
      }
    });
    sink.add(batch);
  }

  void describe(Solution& solution) const {
    const Proofreader& proofreader = problem.automaton.proofreader();
    solution.text.clear();
    proofreader.typesetter().append(solution.tokens, solution.text);
    if (!request.measures) return;
    solution.log_weight = problem.log_weight(solution.tokens);
    solution.longest_copy = proofreader.longest_copy(solution.tokens);
  }

  const Request& request;
  const Problem& problem;
  Sink<Solution>& sink;
  std::vector<Solution> batch = {};
};

/// The model keeps it, with its messages, if the request's own values say all that it depends on.
Sampler sampler_for(const Request& request, const Problem& problem) {
  const auto make = [&] { return Sampler(problem.automaton, problem.constraints, request.method); };
  if (!request.clauses.empty() || std::ranges::any_of(request.rules, reads_file)) return make();
  const std::tuple sizes(request.min_length, request.max_length, request.cycle_effort, request.depth,
                         request.dictionary);
  return *request.corpus.kept(std::tuple(request.options, request.rules, request.method, sizes), make);
}

void draw(const Request& request, const Problem& problem, Describer describe) try {
  const std::uint64_t count = request.count.value_or(1);
  if (!request.distinct)
    return sampler_for(request, problem).stream(request.seed, count, request.first, std::ref(describe));
  const std::uint64_t found =
      sample_distinct(problem.automaton, problem.constraints, request.seed, count, std::ref(describe));
  if (found < count) note(fmt::format("there are only {} solutions", found));
} catch (const TooRare&) {
  // The sampler has tried to refute any totals that it weighs, and fitting their weights again is slow.
  if (Ladder(problem.automaton, problem.constraints).left_at(0) == 0 && has_solution(problem) == false)
    throw NoSolution();
  throw;
}

}  // namespace

std::vector<Solution> sample(const Request& request, const Receive<Solution>& receive) {
  if (request.distinct && (request.first > 0 || request.method != Method::automatic))
    throw InputError({Setting{"distinct"}, " takes neither ", Setting{"first"}, " nor ", Setting{"method"},
                      ", as each sample depends on those before it"});
  const Request ready = prepared(request);
  const Problem problem = build_to_print(ready);
  Sink<Solution> sink{receive};
  explaining(ready, [&] { draw(request, problem, {ready, problem, sink}); });
  return std::move(sink.kept);
}

std::vector<Solution> solve(const Request& request, const Receive<Solution>& receive) {
  if (request.all && request.count) throw InputError({"give ", Setting{"all"}, " or ", Setting{"count"}, ", not both"});
  const Request ready = prepared(request);
  const SolveOptions options{.count = request.all ? SolveOptions::all : request.count.value_or(1),
                             .best = request.best,
                             .propagator = request.propagator,
                             .branching = request.branching.value_or(request.all ? Branching::lex : Branching::bp),
                             .seed = request.seed};
  const Problem problem = build_to_print(ready);
  Sink<Solution> sink{receive};
  const SolveReport report = maxorder::solve(problem, options, Describer{ready, problem, sink});
  if (request.statistics)
    note(report.posted.empty()
             ? "posted nothing: no search was needed"
             : fmt::format("posted {}; {} nodes, {} failures", report.posted, report.nodes, report.failures));
  if (report.solutions == 0 && options.count > 0) throw why_not(ready);
  return std::move(sink.kept);
}

std::vector<MethodResult> compare(const Request& request, const Receive<MethodResult>& finished) {
  check_outputs(request, {request.report});
  const Request ready = prepared(request);
  const Problem problem = ready.build();
  const CompareOptions usual;
  const CompareOptions options{request.count.value_or(usual.count), request.budget.value_or(usual.seconds),
                               request.memory_budget.value_or(usual.megabytes), request.seed};
  std::vector<MethodResult> results = explaining(ready, [&] { return maxorder::compare(problem, options); });
  if (finished) finished(results);
  if (!request.report.empty()) write_file(request.report, comparison_report(problem, results, options));
  return results;
}

}  // namespace maxorder::commands
