#pragma once

// Finds whole sequences for the brancher to offer. There are three sources:
//   samples  drawn by the messages, and then tried on a clone. They are cheap, and follow the exact distribution;
//   dives    short searches token by token, which suit what propagation sees early, such as a refrain or a rhyme;
//   beams    for totals that weights alone seldom meet.
// The one that has so far taken the least work for each success goes next. Where none does well, and they have worked
// as long as new messages would take, the study takes its next step.
//
// Work is counted in trials, never by a clock, so that a seed fixes the result.

#include <atomic>
#include <mutex>

#include "propagators/learning/study.hpp"
#include "src/support/interner.hpp"

namespace maxorder {

/// All clones of a brancher share one.
class Proposer {
 public:
  struct Dive {
    std::optional<Values> found;
    double nodes = 0;
    bool is_exhausted = false;
  };
  /// A node at which no token has been chosen.
  struct Root {
    Trials trials;
    std::function<bool(const Values&)> is_tried;
    std::function<Dive(unsigned long failures)> dive;
  };

  struct Terms {
    bool takes_turns = false;  ///< With others, so it gives up early at each root and goes on at the next.
    bool may_refute = false;   ///< The space surely holds the study's problem, so what rules that out is a proof.
    std::function<bool()> stop = {};
  };
  struct Proposal {
    std::optional<Values> values = {};  ///< Propagation lets them pass, and they are not tried yet.
    bool is_refuted = false;            ///< There is no solution below this root.
  };

  Proposer(Study study, Random random, Terms terms);

  Proposal propose(const Root& root);
  /// The best messages so far.
  std::shared_ptr<const Guide> guide() const;
  /// Hears of a node of the search by tokens, which earns it the right to try for longer.
  void count_node() { ++nodes_; }

 private:
  struct Record {
    double handicap = 0;
    double work = 0;
    double successes = 0;
    unsigned long misses = 0;  // in a row

    double price() const { return (handicap + work) / (successes + 1); }
  };
  struct Race {
    Record samples, dives, beams;
    double drawn = 0;    // samples that met the totals
    double outside = 0;  // how many of those the domains did not hold
    double work_at_study = 0;

    double work() const { return samples.work + dives.work + beams.work; }
  };
  struct Attempt {
    std::optional<Values> found;
    double work = 0;
    bool is_exhausted = false;
  };

  std::optional<Values> race(const Root& root);
  void start_race();
  bool is_refuted() const { return terms_.may_refute && study_.is_refuted(); }
  bool is_patient(const Root& root) const;
  void consider_study(const Trials& trials);
  Attempt sample(const Root& root);
  Attempt dive(const Root& root) const;
  Attempt beam(const Root& root);

  mutable std::recursive_mutex mutex_;  // a dive asks for the guide
  double first_look_;                   // about what new messages cost
  Random random_;
  Study study_;
  Terms terms_;
  Race race_;
  SequenceSet proposed_;
  double drought_ = 0;  // the work since the last success
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace maxorder
