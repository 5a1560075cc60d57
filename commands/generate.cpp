#include <chrono>
#include <fmt/format.h>

#include "commands/common.hpp"
#include "maxorder/models/sequence/solve.hpp"

namespace maxorder::commands {
namespace {

/// For each solution, unless the user has set a time limit.
constexpr std::chrono::seconds patience(60);

void search(const Problem& problem, SolveOptions options, std::string_view work, const Sampler::Receive& receive) {
  auto last = std::chrono::steady_clock::now();
  options.stop = [&] { return !has_time_limit() && std::chrono::steady_clock::now() > last + patience; };
  const SolveReport report = maxorder::solve(problem, options, [&](const Sequence& solution) {
    receive({solution});
    last = std::chrono::steady_clock::now();
  });
  if (report.stopped)
    throw LimitError(fmt::format("a minute of search found no {}", work),
                     {Remedy::lower("order"), Remedy::give("time-limit")});
  if (report.solutions == 0 && options.count > 0) throw NoSolution();
}

}  // namespace

void generate(const Problem& problem, const Request& request, std::string_view work, const Sampler::Receive& receive) {
  std::uint64_t left = request.count.value_or(1);
  if (!problem.constraints.needs_search()) try {
      return Sampler(problem.automaton, problem.constraints)
          .stream(request.seed, left, 0, [&](std::vector<Sequence> samples) {
            left -= samples.size();
            receive(std::move(samples));
          });
    } catch (const TooRare&) {
      note(fmt::format("exact samples are too rare, so search finds each {}", work));
    }
  search(problem, {.count = left, .seed = request.seed}, work, receive);
}

}  // namespace maxorder::commands
