#pragma once

#include <map>
#include <span>
#include <vector>

#include "maxorder/constraints/token_weights.hpp"
#include "maxorder/support/wide.hpp"

namespace maxorder {

/// A row of slots, such as syllables or beats, that the tokens must fill exactly. A token may fit in several ways;
/// a sequence then weighs what its heaviest way does.
struct Grid {
  struct Span {
    int width;
    std::size_t weights;
  };
  /// How a sequence lies on the grid.
  struct Fit {
    std::vector<int> widths;  ///< By token, in its heaviest way. Empty if it has none.
    Wide heaviest;
    Wide total;  ///< Of all ways.
  };

  /// Where the printed text starts a new line.
  struct Break {
    int slot;
    bool opens_stanza;
  };

  std::vector<TokenWeights> weights;
  std::vector<std::vector<Span>> spans;  ///< By slot: the tokens that can begin there. None passes the last slot.
  std::vector<Break> breaks = {};

  int size() const { return static_cast<int>(spans.size()); }
  Fit fit(std::span<const Token> tokens) const;
};

}  // namespace maxorder
