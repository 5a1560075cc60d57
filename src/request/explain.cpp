#include "maxorder/request/explain.hpp"

#include <cmath>
#include <fmt/format.h>

#include "maxorder/constraints/plan.hpp"
#include "maxorder/inference/totals.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

constexpr int longest_suggestion = 2000;
constexpr std::size_t lengths_to_try = 12;

class Inquiry {
 public:
  Inquiry(const Request& request, const Judge& judge) : request_(request), judge_(judge) {}

  /// Leaves out one rule after another, for good if the rest still clash.
  std::vector<std::string> clash() {
    Request rest = request_;
    for (std::size_t i = rest.rules.size(); i-- > 0;) {
      Request fewer = rest;
      fewer.rules.erase(fewer.rules.begin() + static_cast<std::ptrdiff_t>(i));
      if (works(fewer) == false) rest = std::move(fewer);
    }
    std::vector<std::string> names;
    for (const Rule& rule : rest.rules) names.push_back(rule.name);
    const std::optional<int> max_order = std::exchange(rest.options.max_order, std::nullopt);
    if (max_order && works(rest) != false) names.push_back(fmt::format("--max-order {}", *max_order));
    return names;
  }

  void raise_max_order(Explanation& explanation) {
    const auto works_with = [&](std::optional<int> max_order) {
      Request changed = request_;
      changed.options.max_order = max_order;
      return works(changed) == true;
    };
    if (!request_.options.max_order || !works_with(std::nullopt)) return;
    const int most = std::min(request_.max_length, longest_run);
    int fails = *request_.options.max_order;
    int holds = most + 1;
    for (int stride = 1; fails + 1 < holds; stride *= 2) {
      const int tried = std::min(fails + stride, (fails + holds) / 2);
      (works_with(tried) ? holds : fails) = tried;
    }
    if (holds <= most) explanation.max_order = holds;
    explanation.without_max_order = holds > most;
  }

  std::optional<int> lower_order() {
    Request changed = request_;
    // A lower order allows all that a higher one does, so the search can halve.
    int holds = 0;
    for (int fails = request_.options.order; holds + 1 < fails;) {
      changed.options.order = (holds + fails) / 2;
      (works(changed) == true ? holds : fails) = changed.options.order;
    }
    return holds > 0 ? std::optional(holds) : std::nullopt;
  }

  std::optional<int> other_length() {
    Request changed = request_;
    changed.min_length = 1;
    changed.max_length = std::max(std::min(2 * request_.max_length + 20, longest_suggestion), request_.max_length);
    std::vector<int> lengths;
    try {
      const Problem problem = build(changed);
      lengths = possible_lengths(problem.automaton, problem.constraints);
    } catch (const Error&) {
      return std::nullopt;
    }
    const auto distance = [&](int length) {
      return std::max(request_.min_length - length, length - request_.max_length);
    };
    std::erase_if(lengths, [&](int length) { return distance(length) <= 0; });
    std::ranges::stable_sort(lengths, {}, distance);
    lengths.resize(std::min(lengths.size(), lengths_to_try));
    for (const int length : lengths) {
      changed.min_length = changed.max_length = length;
      if (works(changed) == true) return length;
    }
    return std::nullopt;
  }

 private:
  Problem build(const Request& request) {
    Problem problem = request.build(last_ ? &*last_ : nullptr);
    last_ = problem.automaton;
    return problem;
  }

  std::optional<bool> works(const Request& request) {
    try {
      return judge_(build(request));
    } catch (const Error&) {
      return std::nullopt;  // the changed request is past a limit, or has a position out of range
    }
  }

  const Request& request_;
  const Judge& judge_;
  std::optional<Automaton> last_;
};

}  // namespace

std::optional<bool> has_mass(const Problem& problem) {
  if (std::isinf(log_mass(problem.automaton, Plan(problem.constraints)))) return false;
  if (problem.constraints.needs_rejection() || problem.constraints.needs_search()) return std::nullopt;
  return true;
}

Explanation explain(const Request& request, const Judge& judge) {
  Inquiry inquiry(request, judge);
  Explanation explanation;
  explanation.clash = inquiry.clash();
  explanation.length = inquiry.other_length();
  inquiry.raise_max_order(explanation);
  explanation.order = inquiry.lower_order();
  return explanation;
}

}  // namespace maxorder
