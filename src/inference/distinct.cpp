#include "maxorder/inference/ranking.hpp"
#include "maxorder/inference/sampler.hpp"
#include "maxorder/support/error.hpp"
#include "src/support/job.hpp"
#include "src/support/sequence_set.hpp"

namespace maxorder {

std::uint64_t sample_distinct(const Automaton& automaton, const Constraints& constraints, std::uint64_t seed,
                              std::uint64_t count, const std::function<void(const Sequence&)>& receive) {
  constexpr std::uint64_t patience = 200;  // repeats in a row that cost as much as one ranked solution
  SequenceSet seen;
  const Sampler sampler(automaton, constraints);
  try {
    for (std::uint64_t index = 0, repeats = 0; repeats < patience && seen.size() < count;) {
      checkpoint("sampling", seen.size(), count);
      const auto batch = std::min<std::uint64_t>(sampler.batch_size(index), std::max(count - seen.size(), index / 4));
      for (const Sequence& sample : sampler.samples(seed, batch, index)) {
        if (repeats == patience || seen.size() == count) break;
        repeats = seen.insert(sample) ? 0 : repeats + 1;
        if (repeats == 0) receive(sample);
      }
      index += batch;
    }
  } catch (const TooRare&) {
    // The ranking prunes, and so may still find them.
  }
  if (seen.size() == count) return count;

  Ranking ranking = Ranking::at_random(automaton, constraints, seed);
  while (seen.size() < count) {
    const std::optional<Sequence> sample = ranking.next();
    if (!sample) break;
    if (seen.insert(*sample)) receive(*sample);
  }
  if (seen.size() == 0) throw NoSolution();
  return seen.size();
}

}  // namespace maxorder
