#pragma once

#include "maxorder/request/request.hpp"
#include "propagators/learning/draws.hpp"
#include "propagators/learning/trials.hpp"
#include "propagators/prefix.hpp"

namespace maxorder {

/// What has been found out about a space, and samples that suit it. Nothing that it finds rules a solution of that
/// space out of the messages. Each call that may find more says whether the samples have changed.
class Study {
 public:
  /// `first` draws for the problem as it stands.
  Study(Problem problem, Guide::Use use, Draws first, Random random);

  Draws& draws() { return draws_; }
  const Draws& draws() const { return draws_; }
  /// The logarithm of the weight that the messages give a sample beyond what the problem does.
  double log_bias(std::span<const Token> sample) const;

  /// Forgets everything if the space has values that an earlier one, whose domains it took in, had lost.
  bool forget_unless_within(const Trials& trials);
  /// Takes in the totals that the user has posted.
  bool take_in_totals(const Trials& trials);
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
  bool learn_weights(const Trials& muted);
  bool draw_anew();

  Problem problem_;
  Guide::Use use_;
  Draws first_;
  Draws draws_ = first_;
  Random random_;
  Knowledge known_;
};

/// Draws for a problem, with weights for the totals that are too dear to follow.
Draws draws_for(const Problem& problem, Guide::Use use, Random random);

}  // namespace maxorder
