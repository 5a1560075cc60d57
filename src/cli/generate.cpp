// The commands `sample` and `solve`.

#include <fmt/format.h>

#include "commands.hpp"
#include "maxorder/inference/distinct.hpp"
#include "maxorder/support/error.hpp"
#include "printer.hpp"
#include "request.hpp"
#include "terminal.hpp"

namespace maxorder::cli {
namespace {

void print_samples(const Arguments& arguments, Printer& printer) {
  const std::uint64_t count = arguments.count.value_or(1);
  const Problem& problem = printer.problem();
  std::uint64_t done = 0;
  if (arguments.distinct) {
    sample_distinct(problem.automaton, problem.constraints, arguments.seed, count, [&](const Sequence& sample) {
      printer.print(sample);
      progress("sampling", ++done, count);
    });
    if (done < count) note(fmt::format("there are only {} solutions", done));
    return;
  }
  progress("passing messages");
  const Sampler sampler(problem.automaton, problem.constraints, arguments.method);
  sampler.stream(arguments.seed, count, arguments.first, [&](const std::vector<Sequence>& samples) {
    printer.print(samples);
    progress("sampling", done += samples.size(), count);
  });
}

}  // namespace

Status run_sample(const Arguments& arguments) {
  if (arguments.all_different || !arguments.rhymes.empty())
    throw InputError(
        fmt::format("{} needs search: use `maxorder solve`", arguments.all_different ? "--all-different" : "--rhyme"));
  if (arguments.distinct && (arguments.first > 0 || arguments.method != Method::automatic))
    throw InputError("--distinct takes neither --first nor --method, as each sample depends on those before it");
  const Request request = make_request(arguments, read_corpus(arguments));
  Printer printer(request, arguments);
  try {
    print_samples(arguments, printer);
  } catch (const NoSolution&) {
    throw NoSolution(why_not(request));
  } catch (const TooRare&) {
    if (has_solution(printer.problem()) == false) throw NoSolution(why_not(request));
    throw;
  }
  return Status::done;
}

Status run_solve(const Arguments& arguments) {
  if (arguments.all && arguments.count) throw InputError("give --all or --count, not both");
  const Request request = make_request(arguments, read_corpus(arguments));
  const SolveOptions options{.count = arguments.all ? SolveOptions::all : arguments.count.value_or(1),
                             .best = arguments.best,
                             .propagator = arguments.propagator,
                             .branching = arguments.branching.value_or(arguments.all ? Branching::lex : Branching::bp),
                             .seed = arguments.seed};
  Printer printer(request, arguments);
  std::uint64_t done = 0;
  progress("searching");
  const SolveReport report = solve(printer.problem(), options, [&](const Sequence& solution) {
    printer.print(solution);
    progress("searching", ++done, arguments.all ? 0 : options.count);
  });
  if (arguments.statistics)
    note(report.posted.empty()
             ? "posted nothing: no search was needed"
             : fmt::format("posted {}; {} nodes, {} failures", report.posted, report.nodes, report.failures));
  if (done == 0 && options.count > 0) throw NoSolution(why_not(request));
  return Status::done;
}

}  // namespace maxorder::cli
