// What a sequence must hold: words, which are totals; phrases and patterns, which are acceptors; and a copy.

#include "maxorder/constraints/patterns.hpp"
#include "src/constraints/rules/rules.hpp"

namespace maxorder::rules {

void require(Reader& reader, Constraints& into) {
  const auto phrases = mapped(reader.values, [&](Given given) { return reader.phrase(given.text); });
  Sequence words;
  for (const Choices& phrase : phrases) {
    if (phrase.size() > 1) return into.acceptors.push_back(containing_any(phrases));
    extend(words, phrase[0]);
  }
  into.totals.push_back({.measure = one_for(words), .min = 1});
}

void pattern(Reader& reader, Constraints& into) {
  into.acceptors.push_back(matching(reader.given().text, [&](std::string_view text) { return reader.lookup(text); }));
}

void balance(Reader& reader, Constraints& into) {
  const Given given = reader.given();
  if (given.text.empty()) return;
  if (reader.model.vocabulary().kind() == Tokens::words)
    given.refuse(" needs chars or raw as tokens; the quotes and brackets of words are always balanced");
  const Sequence tokens = reader.model.vocabulary().parse(given.text);
  if (tokens.size() % 2 != 0) given.refuse(" takes pairs, each an opening token and then its closing one");
  std::vector<Brackets> pairs;
  for (std::size_t i = 0; i < tokens.size(); i += 2) pairs.push_back({tokens[i], tokens[i + 1]});
  into.acceptors.push_back(balanced(pairs, reader.depth));
}

void min_copy(Reader& reader, Constraints& into) {
  into.min_copy = reader.given().number(1);
  if (reader.max_order && into.min_copy >= *reader.max_order)
    reader.given().refuse(" must be below the max order, which is {}", *reader.max_order);
}

}  // namespace maxorder::rules
