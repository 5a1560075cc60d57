#pragma once

// The paper's two further families of no-goods, to put in `AutomatonOptions::forbidden`.

#include <cstdint>
#include <optional>
#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

/// A phrase that the corpus never has, although it has the phrase less its first token and less its last.
struct AntiPattern {
  Sequence tokens;
  double expected = 0;  ///< How often the Markov model would put it in a text of the corpus's size.
};

/// Those expected at least `threshold` times, the likeliest first. They have up to `max_order` tokens, or else 12.
std::vector<AntiPattern> anti_patterns(const Corpus& corpus, const AutomatonOptions& options, double threshold);

/// Each phrase of up to `period` tokens, twice over, that the automaton with these options could produce. Nothing if
/// finding them takes more than `effort` steps.
std::optional<std::vector<Sequence>> cycles(const Corpus& corpus, const AutomatonOptions& options, int period,
                                            std::uint64_t effort);

}  // namespace maxorder
