#pragma once

#include "maxorder/request/request.hpp"
#include "propagators/learning/draws.hpp"
#include "propagators/learning/trials.hpp"
#include "propagators/prefix.hpp"

namespace maxorder {

/// What has been found out about a space, and samples that suit it. Unless it shares needs, nothing that it finds rules
/// a solution of that space out of the messages. Each call that may find more says whether the samples have changed.
class Study {
 public:
  /// The needs that were found at one length of a problem, and messages for them at all its lengths.
  struct Shared {
    std::vector<Total> needs;
    std::optional<Draws> draws;
  };

  /// `first` draws for the problem as it stands, at one of its lengths or at all. Studies of different lengths may
  /// share their needs, on one thread.
  Study(Problem problem, Guide::Use use, Draws first, Random random, std::shared_ptr<Shared> shared = nullptr);

  const Automaton& automaton() const { return problem_.automaton; }
  Draws& draws() { return draws_; }
  const Draws& draws() const { return draws_; }
  /// The logarithm of the weight that the messages give a sample beyond what the problem does.
  double log_bias(std::span<const Token> sample) const;

  /// Whether the space at hand has proved to have no solution of the problem.
  bool is_refuted() const { return is_refuted_; }

  /// Turns to a space, which may be another than before, and takes in the totals that the user has posted there.
  bool move_to(const Trials& trials);
  /// Takes in what propagation has pruned.
  bool take_in_domains(const Trials& trials);
  /// The first lesson is which tokens are needed, and each later one corrects the weights.
  bool learn(const Trials& trials);

 private:
  struct Knowledge {
    std::vector<Gecode::IntSet> domains = {};
    std::optional<Unary> allowed = {};  // by those
    std::vector<PostedTotal> posted = {};
    std::vector<Total> needs = {};
    std::vector<double> weights = {};  // by token, or none
    int lessons = 0;
  };

  int tokens() const { return static_cast<int>(problem_.automaton.vocabulary().size()); }
  /// Whether it knows nothing that is particular to a length.
  bool is_general() const { return !known_.allowed && known_.posted.empty() && known_.weights.empty(); }
  bool forget_unless_within(const Trials& trials);
  bool take_in_totals(const Trials& trials);
  bool take_in_shared_needs();
  bool learn_needs(const Trials& muted);
  bool learn_weights(const Trials& muted);
  bool reweigh(const std::vector<double>& factors);
  /// `is_certain` says that all solutions of the space at hand agree with what is known.
  bool draw_anew(bool is_certain);

  Problem problem_;
  Guide::Use use_;
  Draws first_;
  Draws draws_ = first_;
  Random random_;
  std::shared_ptr<Shared> shared_;
  Knowledge known_;
  bool is_refuted_ = false;
};

/// Draws for a problem, with weights for the totals that are too dear to follow. A `length` of 0 stands for all.
Draws draws_for(const Problem& problem, Guide::Use use, int length, Random random);

}  // namespace maxorder
