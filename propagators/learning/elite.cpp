#include "propagators/learning/elite.hpp"

#include <cmath>
#include <ranges>

#include "src/support/job.hpp"
#include "src/support/ranges.hpp"
#include "src/support/wide.hpp"

namespace maxorder {
namespace {

constexpr std::size_t fewest_elite = 10;
constexpr std::size_t most_elite = 100;
/// A sample that needs more open is not near. Weights learnt from such would favour a few odd sequences.
constexpr std::size_t most_open = 13;
constexpr std::size_t samples_for_classes = 64;
/// A variable shows classes if it has this share of the values of the widest.
constexpr double wide_share = 0.9;
/// A token is a class of its own if the roots of its count in the elite and of what chance would give are this far
/// apart, which is four standard deviations.
constexpr double telling_gap = 2;

/// Occurrences that each class is taken to have had at its old weight, so that a small one moves little.
constexpr double prior = 8;
constexpr int fitting_rounds = 40;
/// Tokens that come together would overshoot with whole steps.
constexpr double step_share = 0.25;
/// Factors that all lie within this ratio are not worth new messages.
constexpr double least_spread = 1.3;

/// How many variables to leave open next: 1, 2, 3, 4, 6, 9 and so on.
std::size_t more_than(std::size_t open) { return open + std::max<std::size_t>(open / 2, 1); }

/// Leaves more of an assignment open, at random, and returns the last position that it has opened.
std::size_t open_up(Values& values, std::size_t count, Random& random) {
  std::size_t position = 0;
  for (; count > 0; --count) {
    do position = random.bits() % values.size();
    while (values[position] == left_open);
    values[position] = left_open;
  }
  return position;
}

/// Samples with as many variables open, and which of them passed.
struct Selection {
  Selection(const Trials& trials, std::span<const Values> samples, std::size_t open, std::size_t enough,
            Random& random) {
    for (Values values : samples) {
      if (elite.size() == enough) break;
      checkpoint();
      open_up(values, open, random);
      const bool passes = trials.with(values) != nullptr;
      std::erase_if(values, [](int value) { return value < 0; });
      if (passes) elite.push_back(values);
      tried.push_back(std::move(values));
    }
  }

  std::vector<Sequence> tried;
  std::vector<Sequence> elite;
};

/// A partition of the tokens.
class Classes {
 public:
  explicit Classes(int tokens) : of_(static_cast<std::size_t>(tokens)) {}

  std::size_t size() const { return size_; }
  std::size_t of(Token token) const { return of_[static_cast<std::size_t>(token)]; }
  void single_out(Token token) { of_[static_cast<std::size_t>(token)] = size_++; }

  /// Parts each class into the tokens that a domain has and those that it lacks.
  void refine(View variable) {
    constexpr std::size_t unnumbered = ~std::size_t{0};
    std::vector<std::size_t> numbers(2 * std::exchange(size_, 0), unnumbered);
    Membership in_domain(variable);
    for (Token token = 0; std::size_t& own : of_) {
      std::size_t& number = numbers[2 * own + (in_domain(token++) ? 1 : 0)];
      if (number == unnumbered) number = size_++;
      own = number;
    }
  }

 private:
  std::vector<std::size_t> of_;
  std::size_t size_ = 1;
};

/// Opens each sample up until it just passes, which is when propagation prunes the most.
Classes classes_shown(const Trials& trials, std::span<const Values> samples, int tokens, Random& random) {
  const std::span<const View> x = trials.x();
  const double wide = wide_share * std::ranges::max(x, {}, &View::size).size();
  Classes classes(tokens);
  for (Values values : samples.first(std::min(samples.size(), samples_for_classes)))
    for (std::size_t open = 0; more_than(open) < x.size(); open = more_than(open)) {
      checkpoint();
      const std::size_t last = open_up(values, more_than(open) - open, random);
      const Trials::Space passed = trials.with(values);
      if (!passed) continue;
      if (x[last].size() >= wide) classes.refine(trials.x(*passed)[last]);
      break;
    }
  return classes;
}

void single_out_telling_tokens(Classes& classes, const Selection& selection, int tokens) {
  const auto counts = [&](const std::vector<Sequence>& samples) {
    std::vector<double> by_token(static_cast<std::size_t>(tokens));
    for (const Token token : samples | std::views::join) ++by_token[static_cast<std::size_t>(token)];
    return by_token;
  };
  const double share = static_cast<double>(selection.elite.size()) / static_cast<double>(selection.tried.size());
  for (Token token = 0; const auto [seen, in_all] : std::views::zip(counts(selection.elite), counts(selection.tried))) {
    if (std::abs(std::sqrt(seen) - std::sqrt(share * in_all)) >= telling_gap) classes.single_out(token);
    ++token;
  }
}

/// By class, the factors under which the samples have each class as often as the elite do: iterative scaling.
std::vector<double> fitted(const Classes& classes, const Selection& selection) {
  std::vector<double> seen(classes.size());
  for (const Token token : selection.elite | std::views::join) ++seen[classes.of(token)];
  std::vector<double> factors(classes.size(), 1);
  for (int round = 0; round < fitting_rounds; ++round) {
    std::vector<Wide> counts(classes.size());
    Wide all;
    for (const Sequence& sample : selection.tried) {
      Wide weight = 1;
      for (const Token token : sample) weight = weight * factors[classes.of(token)];
      for (const Token token : sample) counts[classes.of(token)] = counts[classes.of(token)] + weight;
      all = all + weight;
    }
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const double expected = static_cast<double>(counts[i] / all) * static_cast<double>(selection.elite.size());
      factors[i] *= std::lerp(1.0, (seen[i] + prior) / (expected + prior * factors[i]), step_share);
    }
  }
  return factors;
}

}  // namespace

std::optional<std::vector<double>> factors_towards_elite(const Trials& trials, std::span<const Values> samples,
                                                         int tokens, Random& random) {
  Selection selection(trials, samples, 0, fewest_elite, random);
  if (selection.elite.size() == fewest_elite) return std::nullopt;
  for (std::size_t open = 1; selection.elite.size() < fewest_elite; open = more_than(open)) {
    if (open > std::min(most_open, trials.x().size() / 2)) return std::nullopt;
    selection = Selection(trials, samples, open, most_elite, random);
  }
  Classes classes = classes_shown(trials, samples, tokens, random);
  single_out_telling_tokens(classes, selection, tokens);
  const std::vector<double> factors = fitted(classes, selection);
  if (const auto [lowest, highest] = std::ranges::minmax(factors); highest < least_spread * lowest) return std::nullopt;
  return mapped(std::views::iota(0, tokens), [&](Token token) { return factors[classes.of(token)]; });
}

}  // namespace maxorder
