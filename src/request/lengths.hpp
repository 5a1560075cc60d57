#pragma once

// The lengths of a request that gives none, or only one end of them.

#include "maxorder/request/request.hpp"

namespace maxorder {

/// Before the rules are read. With a printed length, these are all that it could come to.
std::pair<int, int> lengths_of(const Request& request);

/// Once they are read, narrows those to the lengths at which the model's own text prints about so long.
void suit_lengths_to_characters(Request& request);

}  // namespace maxorder
