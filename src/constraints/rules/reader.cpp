#include "maxorder/constraints/patterns.hpp"
#include "src/constraints/rules/rules.hpp"
#include "src/support/refuse.hpp"

namespace maxorder::rules {

Choices Reader::lookup(std::string_view text) const {
  return model.notation().lookup ? model.notation().lookup(text) : lookup_in(model.vocabulary())(text);
}

Choices Reader::phrase(std::string_view text) const {
  Choices places = lookup(text);
  if (places.empty()) refuse("'{}' holds no token", text);
  return places;
}

Sequence Reader::named(std::string_view name) const {
  if (!model.notation().lookup) return {model.vocabulary().at(name)};
  const Choices places = phrase(name);
  if (places.size() > 1) refuse("'{}' is {} tokens, where one is needed", name, places.size());
  return places.front();
}

int Reader::position(Given given) const {
  const int typed = given.number<int>();
  if (typed == 0) given.refuse(": positions count from 1, or from -1 at the end");
  if (typed > max_length || typed < -max_length)
    given.refuse(": position {} is out of range for {} tokens", typed, max_length);
  return typed > 0 ? typed - 1 : typed;
}

}  // namespace maxorder::rules
