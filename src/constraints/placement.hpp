#pragma once

// How a sequence lies on the grid of its constraints, with their rhymes.

#include <span>
#include <vector>

#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

/// Whether the rhymes can still hold, once the first tokens fill so many slots each.
bool rhymes_so_far(const Constraints& constraints, std::span<const Token> tokens, std::span<const int> widths);

/// By token, the slots that it fills: in the heaviest way if that rhymes, and else in one that does. Empty if none
/// does.
std::vector<int> widths_of(const Constraints& constraints, std::span<const Token> sequence);

/// Where the printed sequence starts new lines.
std::vector<Typesetter::Break> line_breaks(const Constraints& constraints, std::span<const Token> sequence);

}  // namespace maxorder
