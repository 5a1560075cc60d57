#include "maxorder/constraints/total.hpp"

#include <numeric>

#include "maxorder/constraints/unary.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {
namespace {

Measure measured(std::size_t tokens, const auto& value_of) {
  Measure measure{0};
  for (Token token = 0; std::cmp_less(token, tokens); ++token)
    measure.listed.emplace_back(token, static_cast<int>(value_of(token)));
  return measure;
}

}  // namespace

std::pair<int, int> Stretch::within(int length) const {
  const int begin = std::clamp(from_start(first, length), 0, length);
  return {begin, std::clamp(from_start(last, length), begin - 1, length - 1) + 1};
}

bool Stretch::covers(int position, int length) const {
  return from_start(first, length) <= position && position <= from_start(last, length);
}

Measure letters_of(const Vocabulary& vocabulary) {
  return measured(vocabulary.size(), [&](Token token) {
    const auto is_letter = [](char32_t sign) { return u_isalnum(static_cast<UChar32>(sign)) != 0; };
    return std::ranges::count_if(unicode::code_points(vocabulary.spelling(token)), is_letter);
  });
}

Measure ranks_in(const Corpus& corpus) {
  const std::vector<std::size_t> counts = corpus.counts();
  std::vector<std::size_t> commonest_first(counts.size());
  std::ranges::iota(commonest_first, 0);
  std::ranges::stable_sort(commonest_first, std::greater(), [&](std::size_t token) { return counts[token]; });
  std::vector<std::size_t> ranks(counts.size());
  for (std::size_t rank = 0; const std::size_t token : commonest_first) ranks[token] = ++rank;
  return measured(ranks.size(), [&](Token token) { return ranks[static_cast<std::size_t>(token)]; });
}

Measure syllables_of(const Lexicon& lexicon) {
  return measured(static_cast<std::size_t>(lexicon.size()), [&](Token token) {
    const std::vector<Pronunciation>& ways = lexicon[token].pronunciations;
    return ways.empty() ? 0 : ways.front().stresses().size();
  });
}

Measure one_for(Sequence tokens) {
  return {0, mapped(only(std::move(tokens)).listed, [](const auto& entry) { return std::pair(entry.first, 1); })};
}

std::int64_t Total::sum(std::span<const Token> sequence) const {
  const auto [begin, end] = stretch.within(static_cast<int>(sequence.size()));
  const auto add = [&](std::int64_t so_far, Token token) { return so_far + measure(token); };
  return std::accumulate(sequence.begin() + begin, sequence.begin() + end, std::int64_t{0}, add);
}

}  // namespace maxorder
