#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

enum class Method {
  automatic,  ///< Exact. Rejection for as many of the first samples as it is cheaper for, then belief propagation.
  bp,         ///< Exact. Belief propagation: one pass over the automaton a position, and then no dead ends.
  reject,     ///< Exact. Markov walks that start again when they copy or break a constraint.
  walk,       ///< Biased. The paper's baseline, which renormalises over the allowed steps.
};

/// Draws solutions, each with probability weight / mass. Immutable, and cheap to copy and to share between threads.
class Sampler {
 public:
  Sampler(const Automaton& automaton, const Constraints& constraints, Method method = Method::automatic);

  /// Depends on the request, `seed` and `index` alone. Throws NoSolution if there is none.
  Sequence sample(std::uint64_t seed, std::uint64_t index = 0) const;

  /// The samples from index `first` on: the same as one by one, but faster, and on all threads.
  std::vector<Sequence> samples(std::uint64_t seed, std::size_t count, std::uint64_t first = 0) const;

  /// Hands those samples over in batches, in order, so that any number of them takes the same memory.
  using Receive = std::function<void(std::vector<Sequence>)>;
  void stream(std::uint64_t seed, std::uint64_t count, std::uint64_t first, const Receive& receive) const;

  /// How many samples from index `first` on are best asked for at once.
  std::size_t batch_size(std::uint64_t first) const;

  /// The natural logarithm of the sum of all solutions' weights; minus infinity if there are none.
  double log_mass() const;

  struct Choice {
    Wording name;
    Encoding encoding = Encoding::automatic;  ///< `search` if rejection is too slow, so that it takes `solve`.
    double states = 0;  ///< That a total has at each position as an automaton, roughly. 0 for a condition.
  };
  /// How the first messages meet each total and condition. A long run may go on to follow more totals as automata.
  std::vector<Choice> choices() const;

 private:
  class Engines;
  std::shared_ptr<const Engines> engines_;
};

/// Samples without repeats: each is an exact sample of the solutions that have not come yet. Gives `receive` up to
/// `count` of them, and fewer only if there are no more. Returns how many, or throws NoSolution.
std::uint64_t sample_distinct(const Automaton& automaton, const Constraints& constraints, std::uint64_t seed,
                              std::uint64_t count, const std::function<void(const Sequence&)>& receive);

}  // namespace maxorder
