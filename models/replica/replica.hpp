#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "maxorder/automaton/options.hpp"
#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

struct ReplicaOptions {
  /// A sentence of the corpus that is longer lends no length.
  static constexpr int longest_sentence = 300;

  AutomatonOptions model = {};                  ///< Its orders and its max order.
  int chain = 0;                                ///< If not 0, the size of `Chains`, which take the place of the orders.
  std::optional<std::uint64_t> sentences = {};  ///< By default, as many as the corpus has.
  std::uint64_t seed = 0;
};

/// A paragraph of a replica.
struct Passage {
  struct Sentence {
    Sequence tokens;
    std::optional<double> log_probability;  ///< Nothing for a title or a direction that is kept from the source.
  };

  std::string text;  ///< With its line breaks, but none at the end.
  Sequence heading;
  std::vector<Sentence> sentences;
};

/// Writes a new work in the corpus's shape, and gives `receive` each paragraph as it is done. The max order holds over
/// the whole. Throws NoSolution if the corpus allows no sentence of any of its lengths.
void write_replica(const Corpus& corpus, const ReplicaOptions& options,
                   const std::function<void(const Passage&, double share_done)>& receive);

}  // namespace maxorder
