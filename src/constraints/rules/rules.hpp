#pragma once

// The constraints that options name. Each has a function that reads its value as tokens, and adds either what messages
// can follow or a `Condition`. To add one, write its file, declare it here, and give it a row in `request/options.cpp`.

#include "maxorder/constraints/constraints.hpp"
#include "maxorder/constraints/patterns.hpp"
#include "src/corpus/phrases.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"
#include "src/support/values.hpp"

namespace maxorder::rules {

/// Reads the words and positions of a request's rules.
struct Reader {
  Given given() const { return values[0]; }

  Choices lookup(std::string_view text) const {
    return model.notation().lookup ? model.notation().lookup(text) : lookup_in(model.vocabulary())(text);
  }

  /// Of at least one token.
  Choices phrase(std::string_view text) const {
    Choices places = lookup(text);
    if (places.empty()) refuse("'{}' holds no token", text);
    return places;
  }

  /// The tokens that one word or note stands for.
  Sequence named(std::string_view name) const {
    if (!model.notation().lookup) return {model.vocabulary().at(name)};
    const Choices places = phrase(name);
    if (places.size() > 1) refuse("'{}' is {} tokens, where one is needed", name, places.size());
    return places.front();
  }

  /// From 1 or -1 as typed, to 0 or -1.
  int position(Given place) const {
    const int typed = place.number<int>();
    if (typed == 0) place.refuse(": positions count from 1, or from -1 at the end");
    if (typed > max_length || typed < -max_length)
      place.refuse(": position {} is out of range for {} tokens", typed, max_length);
    return typed > 0 ? typed - 1 : typed;
  }

  const Model& model;
  std::optional<int> max_order;
  int max_length;
  int depth;
  const std::string& dictionary;
  std::span<const Given> values = {};   ///< Of the rule at hand: one, or several that are alternatives.
  std::optional<Phrases> phrases = {};  ///< Made when a rule first needs it.
};

using Read = void(Reader& reader, Constraints& into);

Read fix, prefix, suffix, weight, weight_at;             // positions.cpp
Read forbid, forbid_file, anti_patterns;                 // forbidden.cpp
Read require, pattern, balance, min_copy;                // required.cpp
Read total, each, times;                                 // totals.cpp
Read no_cycles, characters, all_different, rhyme, same;  // each in a file of its own

/// What a value of `total` or `each` names before its range: see `measures.cpp`.
struct NamedMeasure {
  Measure values;
  Sequence unmeasured = {};  ///< Tokens whose value is not known.
};
NamedMeasure measure_named(const Reader& reader, Given name);
/// Whether that name is a file's.
bool is_measure_file(std::string_view name);

// The conditions that have a field in `Constraints`.
std::shared_ptr<const Condition> condition_on_cycles(int period);
std::shared_ptr<const Condition> condition_on(const Constraints::Characters& limits);
std::shared_ptr<const Condition> condition_on_repeats();
std::shared_ptr<const Condition> condition_on(const Constraints::Rhyme& group, const Grid& grid);

}  // namespace maxorder::rules
