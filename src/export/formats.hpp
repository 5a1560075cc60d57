#pragma once

#include <string>

#include "maxorder/export/machine.hpp"

namespace maxorder {

/// For Graphviz.
std::string to_dot(const Machine& machine);

/// OpenFst's text format. A label is a token's number plus 1, and a weight is minus the logarithm of a probability.
std::string to_att(const Machine& machine);
/// The symbol table that goes with it. White space, `%` and `<` are written as in URLs.
std::string att_symbols(const Vocabulary& vocabulary);

/// The arguments `Q`, `S`, `d`, `q0` and `F` of MiniZinc's `regular`, and `tokens`, which spells its values.
std::string to_dzn(const Machine& machine);

/// `tokens` alone.
std::string dzn_tokens(const Vocabulary& vocabulary);

/// A stochastic right-linear grammar that starts from `S`.
std::string to_grammar(const Machine& machine);

}  // namespace maxorder
