#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "maxorder/constraints/token_weights.hpp"
#include "maxorder/corpus/corpus.hpp"
#include "maxorder/speech/lexicon.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {

/// The positions from `first` to `last`, counted as `Unary` does, as far as a sequence has them.
struct Stretch {
  int first = 0;
  int last = -1;

  bool is_whole() const { return *this == Stretch(); }
  /// Whether it takes the sequence's length to tell if a position lies in it.
  bool needs_length() const { return first < 0 || last < -1; }
  /// Where it begins and ends in a sequence, from 0. The end is the first position past it.
  std::pair<int, int> within(int length) const;
  bool covers(int position, int length) const;

  auto operator<=>(const Stretch&) const = default;
};

/// A whole number for each token.
using Measure = ByToken<int>;

/// The letters and digits of each token.
Measure letters_of(const Vocabulary& vocabulary);
/// 1 for the commonest token, 2 for the next, and so on.
Measure ranks_in(const Corpus& corpus);
/// By each word's first pronunciation; 0 if it has none.
Measure syllables_of(const Lexicon& lexicon);
/// 1 for these tokens and 0 for all others, so that a total counts them.
Measure one_for(Sequence tokens);

/// How a constraint is met. The solutions and their probabilities are the same in each way.
enum class Encoding {
  automatic,  ///< Whichever an estimate of the work favours.
  automaton,  ///< The messages know every sum that can come up. Only this can be counted.
  weights,    ///< Weights on the tokens draw sequences towards it, and rejection or search does the rest.
  search,     ///< The messages know nothing of it.
};

/// The measures of a sequence's tokens add up to a number from `min` to `max`.
struct Total {
  /// No sum comes near it.
  static constexpr std::int64_t unbounded = std::int64_t{1} << 60;

  Measure measure;
  std::int64_t min = -unbounded;
  std::int64_t max = unbounded;
  Stretch stretch = {};
  Encoding encoding = Encoding::automatic;
  Wording name = "a total";  ///< What errors call it.

  std::int64_t sum(std::span<const Token> sequence) const;
  bool allows(std::int64_t sum) const { return min <= sum && sum <= max; }
  bool holds(std::span<const Token> sequence) const { return allows(sum(sequence)); }
};

}  // namespace maxorder
