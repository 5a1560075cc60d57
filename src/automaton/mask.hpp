#pragma once

#include "src/automaton/states.hpp"

namespace maxorder {

/// The same states, less those that hold one of the phrases. Nothing if that would not rule them all out.
std::optional<States> masked(const States& states, const std::vector<Sequence>& phrases);

}  // namespace maxorder
