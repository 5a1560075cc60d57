// What a sequence must hold: acceptors, and a copy of some length.

#include "maxorder/constraints/patterns.hpp"
#include "src/constraints/rules/rules.hpp"

namespace maxorder::rules {

void require(Reader& reader, std::span<const Given> values, Constraints& into) {
  std::vector<Choices> phrases;
  for (const Given& given : values) phrases.push_back(reader.phrase(given.text));
  into.acceptors.push_back(containing_any(phrases));
}

void pattern(Reader& reader, std::span<const Given> values, Constraints& into) {
  into.acceptors.push_back(matching(values[0].text, [&](std::string_view text) { return reader.lookup(text); }));
}

void balance(Reader& reader, std::span<const Given> values, Constraints& into) {
  const Given given = values[0];
  if (given.text.empty()) return;
  if (reader.model.vocabulary().kind() == Tokens::words)
    given.refuse(" needs chars or raw as tokens; the quotes and brackets of words are always balanced");
  const Sequence tokens = reader.model.vocabulary().parse(given.text);
  if (tokens.size() % 2 != 0) given.refuse(" takes pairs, each an opening token and then its closing one");
  std::vector<Brackets> pairs;
  for (std::size_t i = 0; i < tokens.size(); i += 2) pairs.push_back({tokens[i], tokens[i + 1]});
  into.acceptors.push_back(balanced(pairs, reader.depth));
}

void min_copy(Reader& reader, std::span<const Given> values, Constraints& into) {
  into.min_copy = values[0].number(1);
  if (reader.max_order && into.min_copy >= *reader.max_order)
    values[0].refuse(fmt::format(" must be below the max order, which is {}", *reader.max_order));
}

}  // namespace maxorder::rules
