#pragma once

#include "src/automaton/circuit.hpp"
#include "src/automaton/states.hpp"
#include "src/automaton/trie.hpp"

namespace maxorder {

/// Numbers the trie's nodes as states, links their rows, and wires the circuit. Frees the trie as it goes.
void lay_out(Trie trie, const AutomatonOptions& options, States& states, Circuit& circuit);

}  // namespace maxorder
