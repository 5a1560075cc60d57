#include <chrono>
#include <fmt/format.h>

#include "commands/common.hpp"
#include "maxorder/models/sequence/solve.hpp"
#include "maxorder/request/explain.hpp"
#include "src/inference/ladder.hpp"

namespace maxorder::commands {

namespace {

/// Fitting weights takes seconds on a large corpus, and an explanation asks about dozens of requests. So all those
/// that need weights share one allowance.
Judge judge_within_allowance() {
  constexpr double seconds = 8;
  return [spent = 0.0](const Problem& problem) mutable -> std::optional<bool> {
    if (Ladder(problem.automaton, problem.constraints).left_at(0) == 0) return has_solution(problem);
    if (spent >= seconds) return std::nullopt;
    const auto began = std::chrono::steady_clock::now();
    std::optional<bool> known;
    try {
      Context{.time_limit = seconds - spent}.run([&] { known = has_solution(problem); });
    } catch (const Stopped&) {
      checkpoint();
    }
    spent += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return known;
  };
}

}  // namespace

NoSolution why_not(const Request& request, std::string_view work) {
  checkpoint("finding out why there is no solution");
  Explanation found;
  Context{.progress = [](const auto&...) {}}.run([&] { found = explain(request, judge_within_allowance()); });
  std::string name = fmt::format("sequence of {} to {} tokens", request.min_length, request.max_length);
  if (request.min_length == request.max_length) name = fmt::format("sequence of {} tokens", request.min_length);
  Wording cause = fmt::format("no solution: no {} at order {} ", work.empty() ? name : work, request.options.order);
  for (const char* link = "meets "; const Wording& rule : found.culprits)
    (cause += std::exchange(link, " and ")) += rule;
  if (found.culprits.empty()) cause += "starts and ends as this corpus allows";
  if (found.culprits.size() > 1) cause += " together";
  if (found.opens_nowhere)
    cause += fmt::format("\nNo {} of the corpus starts that way.",
                         request.corpus.vocabulary().kind() == Tokens::words ? "sentence" : "sequence");
  if (found.cannot_recombine)
    cause += fmt::format(
        "\nThe corpus is too small to recombine at order {}: it can only be repeated word for word. Give it more text.",
        request.options.order);

  std::vector<Remedy> remedies;
  const auto add = [&](const char* option, const auto& value) {
    remedies.push_back({Remedy::Change::proven, {option, fmt::to_string(value)}});
  };
  if (found.start_anywhere) add("start", "anywhere");
  if (found.max_order) add("max-order", *found.max_order);
  if (found.without_max_order) add("max-order", "none");
  if (found.order) add("order", *found.order);
  if (found.length && work.empty()) add("length", *found.length);
  if (found.end_anywhere) add("end", "anywhere");
  NoSolution error(cause, remedies);
  return error;
}

}  // namespace maxorder::commands
