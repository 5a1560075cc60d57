// A range of lengths pools their solutions, and the max order makes each further token cost mass. So nearly all samples
// have the least length, and if that seldom prints long enough, rejection keeps none. The max order favours short and
// common words, so for a long text the corpus itself would mislead, and samples show how long a token prints.

#include "src/request/lengths.hpp"

#include <cmath>

#include "src/inference/guide.hpp"
#include "src/support/values.hpp"

namespace maxorder {
namespace {

constexpr std::pair usual_lengths{10, 30};
/// Fewer characters than this take so few tokens that all their lengths are cheap.
constexpr std::size_t few_characters = 48;

std::pair<int, int> lengths_for_characters(Given given, Tokens kind) {
  const bool are_characters = kind == Tokens::chars;
  const auto [least, most] = given.range_or_most();
  // A word and its space take at least two characters. A bound far above the least need not be reached.
  const int longest =
      std::clamp(are_characters ? most : most - most / 2, 1, 2 * std::clamp(least, 500, longest_sequence));
  if (least > 0) return {std::clamp(least / (are_characters ? 2 : 8), 1, longest), longest};
  return {std::clamp(longest / 4, 1, usual_lengths.first), std::min(longest, usual_lengths.second)};
}

/// The samples that a pace is measured on have up to so many tokens.
constexpr int longest_sample = 32;

/// The characters that a token adds to a text.
struct Pace {
  double mean;
  double variance;
  double log_decay = 0;  // the logarithm of the share of the mass that a further token leaves

  double tokens(double characters) const { return characters / mean; }
  /// The standard deviation of that.
  double spread(double characters) const { return std::sqrt(tokens(characters) * variance) / mean; }
};

/// Of samples that are equally long, less so many tokens at each end.
Pace pace_in(const std::vector<Sequence>& samples, std::size_t skipped, const Typesetter& typesetter) {
  const auto sizes = mapped(samples, [&](std::span<const Token> sample) {
    const auto size_of = [&](std::size_t tokens) {
      return static_cast<double>(typesetter.characters(sample.first(tokens)));
    };
    return size_of(sample.size() - skipped) - size_of(skipped);
  });
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(sizes.begin(), sizes.end(), 0.0) / count;
  double variance = 0;
  for (const double size : sizes) variance += (size - mean) * (size - mean) / count;
  const auto tokens = static_cast<double>(samples[0].size() - 2 * skipped);
  return {mean / tokens, variance / tokens};
}

/// For texts of about `length` tokens. Long ones go by the middle of a shorter sample, as the ends differ from it.
std::optional<Pace> pace_of_model(const Problem& problem, const Typesetter& typesetter, double length) {
  constexpr std::size_t end_tokens = 8;
  const bool is_long = length > longest_sample;
  Unary unary(static_cast<int>(std::clamp<double>(length, 1, longest_sample)));
  for (const auto& [token, weight] : problem.constraints.unary.everywhere().listed) unary.weigh(token, weight);
  const auto guide = Guide::make(problem.automaton, Plan(problem.automaton.vocabulary(), unary), Guide::Use::sampling);
  if (guide->masses().empty() || guide->masses()[0] == 0) return std::nullopt;
  std::vector<Walk> walks;
  while (walks.size() < (is_long ? 1024 : 256)) walks.push_back({Random(0, walks.size())});
  guide->sample(walks);
  Pace pace = pace_in(mapped(walks, &Walk::tokens), is_long ? end_tokens : 0, typesetter);
  if (is_long) pace.log_decay = guide->masses()[0].log() / longest_sample;
  return pace;
}

}  // namespace

std::pair<int, int> lengths_of(const Request& request) {
  std::pair lengths = usual_lengths;
  const auto characters = std::ranges::find(request.rules, "characters", &Rule::option);
  if (request.max_length == 0 && characters != request.rules.end())
    lengths = lengths_for_characters({characters->option, characters->value}, request.corpus.vocabulary().kind());
  if (request.max_length != 0) lengths = {std::min(lengths.first, request.max_length), request.max_length};
  if (request.min_length != 0) lengths.first = request.min_length;
  if (request.max_length == 0) lengths.second = std::max(lengths.first, lengths.second);
  return lengths;
}

void suit_lengths_to_characters(Request& request) {
  constexpr double spreads_below = 1.5;
  constexpr double spreads_above = 3;
  constexpr double usual_word = 6;  // in characters, with its space
  /// Lengths are left out that have less than this share of the mass of the first that surely prints long enough.
  constexpr double log_negligible = -4;
  const auto has_limits = [](const Clause& clause) { return clause.constraints.characters.has_value(); };
  const auto clause = std::ranges::find_if(request.clauses, has_limits);
  if (clause == request.clauses.end() || clause->constraints.characters->min < few_characters) return;
  const auto& [typesetter, min, max] = *clause->constraints.characters;
  const auto [least, most] = std::pair(static_cast<double>(min), static_cast<double>(max));

  int fixed = 0;
  bool is_reweighed = false;
  bool asks_more = false;  // which may take unusually many tokens, or few
  for (const auto& [name, own] : request.clauses) {
    fixed += own.unary.reach_from_start() + own.unary.reach_from_end();
    is_reweighed = is_reweighed || !own.unary.everywhere().listed.empty();
    asks_more = asks_more || fixed > 0 || !own.totals.empty() || !own.acceptors.empty() || own.reaches_ahead();
  }
  std::optional<Pace> pace = Pace{typesetter.widths().mean, typesetter.widths().variance};
  const double guess = pace->mean > 0 ? pace->tokens(least) : least / usual_word;
  if (asks_more && guess <= longest_sample) return;
  if (is_reweighed || pace->mean == 0 || guess > longest_sample)
    pace = pace_of_model(request.build(), typesetter, guess);
  if (!pace) return;

  const double shortest = std::floor(pace->tokens(least) - spreads_below * pace->spread(least));
  const auto surely_reaches = [&](double characters) {
    return pace->tokens(characters) + spreads_above * pace->spread(characters) + 1;
  };
  double longest = surely_reaches(most);
  if (pace->log_decay < 0 && !asks_more)
    longest = std::min(longest, surely_reaches(least) + log_negligible / pace->log_decay);
  request.min_length = static_cast<int>(std::clamp<double>(shortest, 1, longest_sequence));
  request.max_length =
      static_cast<int>(std::clamp<double>(std::max<double>(longest, fixed), request.min_length, longest_sequence));
}

}  // namespace maxorder
