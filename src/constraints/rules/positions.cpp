// What single positions allow or prefer, all of which is `Unary`.

#include "src/constraints/rules/rules.hpp"

namespace maxorder::rules {
namespace {

void add_end(const Reader& reader, bool is_suffix, Unary& unary) {
  const Given given = reader.given();
  const Choices places = given.text.empty() ? Choices() : reader.phrase(given.text);
  if (std::ssize(places) > reader.max_length)
    given.refuse(" has {} tokens, and the length allows {}", places.size(), reader.max_length);
  for (int position = is_suffix ? -static_cast<int>(places.size()) : 0; const Sequence& choice : places)
    unary.restrict(position++, choice);
}

}  // namespace

void fix(Reader& reader, Constraints& into) {
  for (const Given& given : reader.values) {
    const auto [where, word] = given.split("POS=TOKEN");
    const int position = reader.position(where);
    for (const Token token : reader.named(word.text)) into.unary.fix(position, token);
  }
}

void prefix(Reader& reader, Constraints& into) { add_end(reader, /*is_suffix=*/false, into.unary); }

void suffix(Reader& reader, Constraints& into) { add_end(reader, /*is_suffix=*/true, into.unary); }

void weight(Reader& reader, Constraints& into) {
  const auto [word, factor] = reader.given().split("TOKEN=W", "=", /*at_last=*/true);
  for (const Token token : reader.named(word.text)) into.unary.weigh(token, factor.number(0.0));
}

void weight_at(Reader& reader, Constraints& into) {
  const auto [where, rest] = reader.given().split("POS=TOKEN=W");
  const auto [word, factor] = rest.split("POS=TOKEN=W", "=", /*at_last=*/true);
  for (const Token token : reader.named(word.text)) into.unary.weigh(reader.position(where), token, factor.number(0.0));
}

}  // namespace maxorder::rules
