#pragma once

// The three experiments of Papadopoulos, Pachet and Roy, on any corpus.

#include <chrono>
#include <vector>

#include "maxorder/corpus/copies.hpp"
#include "maxorder/inference/ranking.hpp"
#include "maxorder/inference/sampler.hpp"
#include "maxorder/inference/totals.hpp"
#include "maxorder/support/error.hpp"
#include "src/inference/markov_walker.hpp"
#include "src/support/hash.hpp"
#include "src/support/job.hpp"

namespace maxorder {

inline constexpr std::size_t most_points = 1000;
inline constexpr double least_expected = 10;  // below that, a point shows only the noise of counting
inline constexpr double divergence_samples = 100'000;

/// The walk gives a sequence the product of its renormalised steps, over the chance that a walk does not start again.
inline double walk_divergence(const Automaton& automaton, int length, double log_mass, std::uint64_t seed) {
  const Plan plan{automaton.vocabulary(), Unary(length)};
  const MarkovWalker walker(automaton, plan);
  std::vector<double> allowed(automaton.size());  // by state, the probability of the steps that stay; 0 until needed
  double sum = 0;
  double tries = 0;
  double successes = 0;
  Walk walk{Random(seed, 0)};
  while (successes < divergence_samples && (tries < 100 * divergence_samples || successes == 0)) {
    ++tries;
    if (!walker.try_biased(walk)) continue;
    ++successes;
    State state = automaton.start();
    for (const Token token : walk.tokens) {
      if (allowed[state] == 0)
        for (const State target : automaton.successors(state)) allowed[state] += automaton.probability(target);
      sum -= std::log(allowed[state]);
      state = automaton.states().follow(state, token);
    }
    sum -= std::log(automaton.ending(state));
  }
  return sum / successes + log_mass - std::log(successes / tries);
}

/// By size, the share of the chunks in exact samples that have it. Empty if there is no solution.
inline std::vector<double> chunk_sizes(const Automaton& automaton, const CopyFinder& finder, int length,
                                       std::size_t samples, std::uint64_t seed) {
  std::vector<double> shares(static_cast<std::size_t>(length) + 1);
  double chunks = 0;
  try {
    for (const Sequence& sample : Sampler(automaton, Unary(length)).samples(seed, samples))
      for (const Chunk& chunk : finder.chunks(sample)) ++shares[chunk.length], ++chunks;
  } catch (const NoSolution&) {
    return {};
  }
  for (double& share : shares) share /= chunks;
  return shares;
}

/// The shares of the sequences, and of their mass, that a max order takes away.
struct Loss {
  int max_order;
  double solutions;
  double mass;
};

/// For each max order from `least` to `length`. Empty if the Markov model has no sequence of that length.
inline std::vector<Loss> solution_loss(const Corpus& corpus, AutomatonOptions options, int length, int least) {
  const auto totals = [&](std::optional<int> max_order) {
    options.max_order = max_order;
    const Automaton automaton(corpus, options);
    return std::pair(log_count(automaton, Unary(length)), log_mass(automaton, Unary(length)));
  };
  const auto [all, whole] = totals(std::nullopt);
  std::vector<Loss> losses;
  for (int max_order = least; max_order <= length && std::isfinite(all); ++max_order) {
    checkpoint("counting the lost solutions", losses.size(), static_cast<std::uint64_t>(length - least) + 1);
    const auto [left, mass] = totals(max_order);
    losses.push_back({max_order, std::max(0.0, -std::expm1(left - all)), std::max(0.0, -std::expm1(mass - whole))});
  }
  return losses;
}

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
inline Bias measure_bias(const Automaton& automaton, int length, std::uint64_t samples, double seconds,
                         std::uint64_t seed) {
  const double mass = log_mass(automaton, Unary(length));
  if (std::isinf(mass)) throw NoSolution();
  Bias bias;
  HashMap<Sequence, std::size_t> indices;
  Ranking ranking = Ranking::best_first(automaton, Unary(length));
  while (const auto sequence = bias.points.size() < most_points ? ranking.next() : std::nullopt) {
    const double probability = std::exp(automaton.log_weight(*sequence) - mass);
    if (!bias.points.empty() && probability * static_cast<double>(samples) < least_expected) break;
    indices[*sequence] = bias.points.size();
    bias.points.push_back({probability, 0, 0});
  }
  const auto tally = [&](Method method, double Bias::Point::* frequency) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    const Sampler sampler(automaton, Unary(length), method);
    std::uint64_t done = 0;
    for (std::size_t batch = 0; done < samples && (done == 0 || std::chrono::steady_clock::now() < deadline);
         done += batch) {
      checkpoint(method == Method::bp ? "sampling by messages" : "sampling by the walk", done, samples);
      batch = std::min<std::uint64_t>(sampler.batch_size(done), samples - done);
      for (const Sequence& sample : sampler.samples(seed, batch, done))
        if (const auto point = indices.find(sample); point != indices.end()) ++(bias.points[point->second].*frequency);
    }
    for (Bias::Point& point : bias.points) point.*frequency /= static_cast<double>(done);
    return done;
  };
  bias.bp_samples = tally(Method::bp, &Bias::Point::bp);
  bias.walk_samples = tally(Method::walk, &Bias::Point::walk);
  bias.divergence = walk_divergence(automaton, length, mass, seed);
  return bias;
}

}  // namespace maxorder
