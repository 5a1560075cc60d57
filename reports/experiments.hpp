#pragma once

// The three experiments of Papadopoulos, Pachet and Roy, on any corpus.

#include <vector>

#include "maxorder/corpus/copies.hpp"
#include "maxorder/models/compare/compare.hpp"

namespace maxorder {

/// By size, the share of the chunks in exact samples that have it. Empty if there is no solution.
std::vector<double> chunk_sizes(const Automaton& automaton, const CopyFinder& finder, int length, std::size_t samples,
                                std::uint64_t seed);

/// The shares of the sequences, and of their mass, that a max order takes away.
struct Loss {
  int max_order;
  double solutions;
  double mass;
};

/// For each max order from `least` to `length`. Empty if the Markov model has no sequence of that length.
std::vector<Loss> solution_loss(const Corpus& corpus, AutomatonOptions options, int length, int least);

/// How often BP and the walk draw the most probable sequences. Those are chosen beforehand, as choosing by what was
/// drawn would bias the picture.
struct Bias {
  struct Point {
    double probability;
    double bp;
    double walk;
  };
  std::vector<Point> points;
  std::uint64_t bp_samples = 0;
  std::uint64_t walk_samples = 0;
  double divergence = 0;  ///< Of the walk from the exact distribution, in nats.
};

/// Each method draws `samples`, or what it can in `seconds`. Throws NoSolution if there is none.
Bias measure_bias(const Automaton& automaton, int length, std::uint64_t samples, double seconds, std::uint64_t seed);

}  // namespace maxorder
