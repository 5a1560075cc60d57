#include "propagators/learning/elite.hpp"

#include <cmath>
#include <numeric>

#include "src/support/job.hpp"

namespace maxorder {
namespace {

constexpr std::size_t fewest_elite = 10;
constexpr std::size_t most_elite = 100;
/// Added to both counts of a class, so that a small one moves little.
constexpr double prior_of_a_class = 8;
/// A token has a weight of its own if the roots of its two counts are this far apart: four standard deviations.
constexpr double telling_gap = 2;
constexpr double greatest_factor = 20;
/// Factors that all lie this near to 1 are not worth new messages.
constexpr double least_factor = 1.3;
/// A variable shows classes if it has this share of the values of the widest.
constexpr double wide_share = 0.9;

}  // namespace

/// How often each token stood in the samples that were tried, and in those that passed.
struct Elite::Census {
  explicit Census(std::size_t tokens) : in_tried(tokens), in_elite(tokens) {}

  void add(const Values& values, bool has_passed) {
    ++tried;
    elite += has_passed ? 1 : 0;
    for (const int value : values) {
      if (value < 0) continue;
      ++in_tried[static_cast<std::size_t>(value)];
      in_elite[static_cast<std::size_t>(value)] += has_passed ? 1 : 0;
    }
  }

  /// In the elite, if passing had nothing to do with the token.
  double expected(std::size_t token) const {
    return in_tried[token] * static_cast<double>(elite) / static_cast<double>(tried);
  }

  std::size_t tried = 0;
  std::size_t elite = 0;
  std::vector<double> in_tried;
  std::vector<double> in_elite;
};

std::optional<std::vector<double>> Elite::factors(const Trials& trials, std::span<const Values> samples,
                                                  Random& random) {
  Census census = select(trials, samples, 0, random);
  if (census.elite >= fewest_elite) return std::nullopt;
  for (std::size_t open = 1; census.elite < fewest_elite; open += std::max<std::size_t>(open / 2, 1)) {
    if (open >= trials.x().size()) return std::nullopt;
    census = select(trials, samples, open, random);
  }

  std::vector<double> seen(classes_, prior_of_a_class);
  std::vector<double> expected(classes_, prior_of_a_class);
  for (std::size_t token = 0; token < class_of_.size(); ++token) {
    seen[class_of_[token]] += census.in_elite[token];
    expected[class_of_[token]] += census.expected(token);
  }
  std::vector<double> factors;
  for (std::size_t token = 0; token < class_of_.size(); ++token) {
    double factor = seen[class_of_[token]] / expected[class_of_[token]];
    if (std::abs(std::sqrt(census.in_elite[token]) - std::sqrt(factor * census.expected(token))) >= telling_gap)
      factor = (census.in_elite[token] + 1) / (census.expected(token) + 1);
    factors.push_back(std::clamp(factor, 1 / greatest_factor, greatest_factor));
  }
  const auto [lowest, highest] = std::ranges::minmax(factors);
  return highest / lowest < least_factor ? std::nullopt : std::optional(std::move(factors));
}

Elite::Census Elite::select(const Trials& trials, std::span<const Values> samples, std::size_t open, Random& random) {
  const std::span<const View> x = trials.x();
  const double wide = wide_share * std::ranges::max(x, {}, &View::size).size();
  std::vector<std::size_t> places(x.size());
  std::ranges::iota(places, 0);
  Census census(class_of_.size());
  for (Values values : samples) {
    if (census.elite == (open == 0 ? fewest_elite : most_elite)) break;
    checkpoint();
    for (std::size_t i = 0; i < open; ++i) {
      std::swap(places[i], places[i + random.bits() % (places.size() - i)]);
      values[places[i]] = left_open;
    }
    const Trials::Space passed = trials.with(values);
    census.add(values, passed != nullptr);
    if (!passed || open == 0 || x[places[0]].size() < wide) continue;
    refine(trials.x(*passed)[places[0]]);
  }
  return census;
}

void Elite::refine(View variable) {
  constexpr std::size_t unnumbered = ~std::size_t{0};
  std::vector<std::size_t> numbers(2 * std::exchange(classes_, 0), unnumbered);
  Membership in_domain(variable);
  for (Token token = 0; std::size_t& own : class_of_) {
    std::size_t& number = numbers[2 * own + (in_domain(token++) ? 1 : 0)];
    if (number == unnumbered) number = classes_++;
    own = number;
  }
}

}  // namespace maxorder
