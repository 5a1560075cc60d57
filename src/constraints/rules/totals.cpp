// Sums of a measure, limits on each token's measure, and counts of a set of tokens.

#include <unicode/regex.h>

#include "src/constraints/rules/rules.hpp"
#include "src/corpus/files.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/job.hpp"

namespace maxorder::rules {
namespace {

/// A total without a measure, from `N`, `MIN..MAX`, `MIN..` or `..MAX`.
Total within(Given range, std::int64_t least = -Total::unbounded) {
  const auto bound = [&](Given part, std::int64_t open) {
    part.text = trimmed(part.text);
    return part.text.empty() ? open : std::min(part.number(least), Total::unbounded);
  };
  if (trimmed(range.text).empty() || trimmed(range.text) == "..")
    range.refuse(" takes N, MIN..MAX, MIN.. or ..MAX after its '='");
  const auto [low, high] = range.is_range() ? range.split("", "..") : std::pair(range, range);
  Total total{.measure = {0}, .min = bound(low, least), .max = bound(high, Total::unbounded)};
  if (total.max < total.min) range.refuse(": {} runs backwards", range.text);
  return total;
}

icu::UnicodeString to_icu(std::string_view text) { return icu::UnicodeString::fromUTF8(text); }

/// Words are compared without their case, here as everywhere.
Sequence matches_of(Given expression, const Model& model) {
  constexpr int steps_a_token = 1000;  // in ICU's unit, of about a millisecond
  const Vocabulary& vocabulary = model.vocabulary();
  const auto spellings = model.kept(0, [&] {
    std::vector<icu::UnicodeString> all;
    while (all.size() < vocabulary.size()) all.push_back(to_icu(vocabulary.spelling(static_cast<Token>(all.size()))));
    return all;
  });
  UErrorCode status = U_ZERO_ERROR;
  icu::RegexMatcher matcher(to_icu(unicode::compose(expression.text)),
                            vocabulary.kind() == Tokens::words ? std::uint32_t{UREGEX_CASE_INSENSITIVE} : 0U, status);
  matcher.setTimeLimit(steps_a_token, status);
  if (U_FAILURE(status) != 0)
    expression.refuse(": /{}/ is no regular expression ({})", expression.text, u_errorName(status));
  Sequence tokens;
  for (Token token = 0; std::cmp_less(token, vocabulary.size()); ++token) {
    checkpoint();
    if (matcher.reset((*spellings)[static_cast<std::size_t>(token)]).find(status) != 0) tokens.push_back(token);
    if (U_FAILURE(status) != 0)
      expression.refuse(": /{}/ takes too long on '{}'", expression.text, vocabulary.spelling(token));
  }
  return tokens;
}

/// A word that the corpus lacks is an error only if some of the words must come.
Sequence tokens_of(const Reader& reader, Given set, bool are_required) {
  const auto [option, text] = set;
  const Vocabulary& vocabulary = reader.model.vocabulary();
  if (text.size() > 2 && text.starts_with('/') && text.ends_with('/')) {
    Sequence tokens = matches_of({option, text.substr(1, text.size() - 2)}, reader.model);
    if (tokens.empty()) note({Setting{std::string(option)}, fmt::format(": no token matches {}", text)});
    return tokens;
  }
  if (const Token exact = vocabulary.find(text); exact != unknown_token) return {exact};
  if (text.empty() || text.ends_with('|')) set.refuse(" takes a, a|b|c or /REGEX/ before its '='");
  Sequence tokens;
  for (const std::string_view name : split(text, "|")) try {
      extend(tokens, reader.named(name));
    } catch (const UnknownToken& error) {
      if (are_required) throw;
      note({Setting{std::string(option)}, ": ", error.what()});
    }
  return tokens;
}

}  // namespace

void total(Reader& reader, Constraints& into) {
  const auto [name, range] = reader.given().split("MEASURE=RANGE", "=", /*at_last=*/true);
  Total& total = into.totals.emplace_back(within(range));
  NamedMeasure measure = measure_named(reader, name);
  total.measure = std::move(measure.values);
  for (const Token token : measure.unmeasured) into.unary.ban(token);
}

void each(Reader& reader, Constraints& into) {
  const auto [name, range] = reader.given().split("MEASURE=RANGE", "=", /*at_last=*/true);
  const Total limits = within(range);
  const NamedMeasure measure = measure_named(reader, name);
  for (const Token token : measure.unmeasured) into.unary.ban(token);
  for (Token token = 0; std::cmp_less(token, reader.model.vocabulary().size()); ++token)
    if (!limits.allows(measure.values(token))) into.unary.ban(token);
}

void times(Reader& reader, Constraints& into) {
  const auto [set, range] = reader.given().split("TOKENS=RANGE", "=", /*at_last=*/true);
  Total& total = into.totals.emplace_back(within(range, 0));
  total.measure = one_for(tokens_of(reader, set, total.min > 0));
}

}  // namespace maxorder::rules
