#pragma once

// The constraint that library/maxorder.mzn declares.

#include <cstdint>
#include <gecode/flatzinc.hh>
#include <string>

namespace maxorder::minizinc {

/// Gecode's reader ends a string at any quote, even an escaped one. This writes those in a way that it passes over.
std::string with_quotes_hidden(std::string flatzinc);

void register_constraints();

/// Once the whole model is read, posts the branchers that it has asked for, and bounds that join its constraints.
void complete(Gecode::FlatZinc::FlatZincSpace& space, std::uint64_t solver_seed);

}  // namespace maxorder::minizinc
