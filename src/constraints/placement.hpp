#pragma once

// How a sequence lies on the grid of its constraints, with their rhymes.

#include <span>
#include <vector>

#include "maxorder/constraints/constraints.hpp"
#include "src/support/wide.hpp"

namespace maxorder {

struct Fit {
  std::vector<int> widths;  ///< By token, in the heaviest way. Empty if there is none.
  Wide heaviest;
  Wide total;  ///< Of all ways.
};

/// The ways in which the tokens fill a grid, leaving rhymes aside.
Fit fit(const Grid& grid, std::span<const Token> tokens);

/// Whether a group can still rhyme in a row of `size` slots, once the first tokens fill those before their `ends`.
bool can_rhyme(const Constraints::Rhyme& group, int size, std::span<const Token> tokens, std::span<const int> ends);

/// Whether the rhymes can still hold, once the first tokens fill so many slots each.
bool rhymes_so_far(const Constraints& constraints, std::span<const Token> tokens, std::span<const int> widths);

/// By token, the slots that it fills: in the heaviest way if that rhymes, and else in one that does. Empty if none
/// does.
std::vector<int> widths_of(const Constraints& constraints, std::span<const Token> sequence);

/// Where the printed sequence starts new lines.
std::vector<Typesetter::Break> line_breaks(const Constraints& constraints, std::span<const Token> sequence);

}  // namespace maxorder
