#include <fmt/format.h>

#include "commands.hpp"
#include "json.hpp"
#include "maxorder/models/compare/report.hpp"
#include "maxorder/support/error.hpp"
#include "request.hpp"

namespace maxorder::cli {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json to_json(const MethodResult& result) {
  const auto measured = [&](double value) { return result.failure.empty() ? Json(value) : Json(); };
  return {{"method", result.method},
          {"sequences", result.sequences},
          {"setup_seconds", measured(result.setup_seconds)},
          {"per_second", measured(result.per_second)},
          {"megabytes", measured(result.megabytes)},
          {"nodes", or_null(result.nodes)},
          {"failures", or_null(result.failures)},
          {"posted", result.posted.empty() ? Json() : Json(result.posted)},
          {"distinct", measured(result.distinct)},
          {"mean_logp", measured(result.mean_logp)},
          {"marginal_distance", or_null(result.marginal_distance)},
          {"noise_distance", or_null(result.noise_distance)},
          {"reason", result.failure.empty() ? Json() : Json(result.failure)}};
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows)
    for (std::size_t i = 0; i < (row.size() == widths.size() ? row.size() : 1); ++i)
      widths[i] = std::max(widths[i], row[i].size());
  for (const auto& row : rows) {
    std::string line = fmt::format("{:{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths[i]);
    print(line + '\n');
  }
}

}  // namespace

Status run_compare(const Arguments& arguments) {
  if (!arguments.report.empty()) outputs(arguments).add(arguments.report);
  const Request request = make_request(arguments, read_corpus(arguments));
  const Problem problem = request.build();
  CompareOptions options = arguments.comparison;
  options.count = arguments.count.value_or(options.count);
  options.seed = arguments.seed;
  options.progress = progress;
  std::vector<MethodResult> results;
  try {
    results = compare(problem, options);
  } catch (const NoSolution&) {
    throw NoSolution(why_not(request));
  }
  if (arguments.json)
    for (const MethodResult& result : results) print_json(to_json(result));
  else
    print_table(comparison_table(results));
  flush();
  if (!arguments.report.empty()) write_file(arguments.report, comparison_report(problem, results, options));
  return Status::done;
}

}  // namespace maxorder::cli
