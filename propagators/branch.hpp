#pragma once

#include <cstdint>
#include <gecode/int.hh>
#include <memory>
#include <optional>

#include "maxorder/inference/guide.hpp"

namespace maxorder {

/// Branches from the left, and draws each token by the belief-propagation messages for the domains as they are now.
/// With no other constraint, the first solution is an exact sample. Each restart draws afresh.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, std::uint64_t seed);

/// The same with messages that several spaces share: see `Trail`. Without a seed, the heaviest value comes first.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::optional<std::uint64_t> seed);

}  // namespace maxorder
