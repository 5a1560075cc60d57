#pragma once

// Many prefixes at once, for what weights alone seldom meet: ten keywords, or 150 different words.
//
// Each step draws a few successors for every prefix by the messages, and drops those that break a constraint. The rest
// are weighed by how their outlook has changed: the chance that each total still comes right, if the tokens to come add
// what they add in the guide's samples. Then a fixed number of them go on, chosen at random by weight (priority
// sampling: Duffield, Lund and Thorup, 2007). It may find nothing although there is a solution.

#include "src/constraints/screen.hpp"
#include "src/inference/steering.hpp"

namespace maxorder {

struct Found {
  Sequence tokens;
  std::vector<int> widths;  ///< In slots.
};

struct BeamOptions {
  int slots;  ///< The length, or the size of the grid.
  std::size_t width;
  bool is_greedy = false;                       ///< Keeps the heaviest prefixes, and not a random choice.
  std::function<bool(int, Token)> allows = {};  ///< May rule out a token that ends in a slot.
};

/// Sequences that pass the screen, the preferred first.
std::vector<Found> search_beam(const Steering& steering, const Screen& screen, const BeamOptions& options,
                               Random& random);

/// How many successors that draws for each prefix and position.
inline constexpr std::size_t draws_a_prefix = 4;

}  // namespace maxorder
