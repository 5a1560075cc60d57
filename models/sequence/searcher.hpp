#pragma once

#include <functional>
#include <gecode/search.hh>
#include <memory>
#include <optional>
#include <vector>

#include "maxorder/models/sequence/solve.hpp"
#include "models/sequence/lines.hpp"

namespace maxorder {

/// Runs Gecode's search on one thread, from a root for each length. Several share a poster and nothing else, so what
/// each finds depends on the seed and its number alone.
class Searcher : Gecode::Search::Stop {
 public:
  struct Length {
    int tokens = 0;
    Wide mass;
    std::unique_ptr<SequenceModel> root = nullptr;
  };
  /// Returns whether it wants more.
  using Visit = std::function<bool(const Sequence&)>;

  Searcher(Poster& poster, const SolveOptions& options, std::uint64_t number);

  /// The first solution below a root drawn at random, unless that takes more than `cutoff` failures. A length that
  /// proves to have none is dropped.
  std::optional<Sequence> dive(double cutoff);
  /// Visits the solutions of a length in turn, and lets its root go.
  void enumerate(Length& length, const Visit& visit);

  std::vector<Length> lengths;
  /// What a solution must outweigh, if the best are wanted.
  std::shared_ptr<Wide> bound = std::make_shared<Wide>();
  SolveReport report;  ///< Without the count of solutions.

 private:
  bool stop(const Gecode::Search::Statistics& statistics, const Gecode::Search::Options& options) override;
  SequenceModel& root(Length& length);
  bool explore_fully(Length& length, double cutoff, const Visit& visit);
  bool explore(SequenceModel& space, double cutoff, unsigned int clone_distance, const Visit& visit);

  Poster& poster_;
  const SolveOptions& options_;
  Random random_;
  std::optional<Lines> lines_;
  Gecode::BrancherGroup by_lines_;
  double cutoff_ = 0;
  bool has_own_branchers_ = false;  // from the user's `post`
};

/// Whether a search reads the poster's messages.
bool needs_guide(const Poster& poster, const SolveOptions& options);

}  // namespace maxorder
