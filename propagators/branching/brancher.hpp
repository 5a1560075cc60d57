#pragma once

#include <gecode/search.hh>

#include "propagators/branching/proposer.hpp"

namespace maxorder {

/// For a search on so many variables, which then keeps few clones on its way to a solution and recomputes the rest.
inline unsigned int clone_distance(int variables) {
  constexpr unsigned int clones_a_path = 16;
  return std::max(Gecode::Search::Config::c_d, static_cast<unsigned int>(variables) / clones_a_path);
}

/// The public `branch`, for a caller that knows more of the problem than the domains tell.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<Proposer> proposer, std::uint64_t seed);

}  // namespace maxorder
