#pragma once

#include <optional>
#include <vector>

#include "maxorder/corpus/token.hpp"

namespace maxorder {

/// Where a sequence may start or end.
enum class Anchor {
  boundary,  ///< Where the corpus's sequences and sentences do.
  anywhere,
};

struct AutomatonOptions {
  int order = 2;                     ///< How many tokens the Markov model remembers.
  std::optional<int> max_order = 6;  ///< No run of this many tokens is copied.
  Anchor start = Anchor::boundary;
  Anchor end = Anchor::boundary;
  std::vector<Sequence> forbidden = {};  ///< Further no-goods, of any lengths.
  int tracked_copy = 0;  ///< If not 0, states know whether they end a copy this long: see `Constraints::min_copy`.

  /// If above `order`, the model remembers the longest context of up to this many tokens that the corpus has at least
  /// `min_count` times.
  int highest_order = 0;
  double min_count = 3;
  std::vector<bool> keys = {};  ///< By token. A context longer than `order` has such a token only as its first.

  bool operator==(const AutomatonOptions&) const = default;
};

/// The limit for the order, the max order and the length of a no-good.
inline constexpr int longest_run = 1000;

}  // namespace maxorder
