#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "maxorder/automaton/options.hpp"
#include "maxorder/automaton/states.hpp"
#include "maxorder/corpus/corpus.hpp"
#include "maxorder/printing/proofreader.hpp"

namespace maxorder {

struct Circuit;

/// Throws unless an automaton can be built with these options.
void check(const AutomatonOptions& options, const Vocabulary& vocabulary);

/// The no-good automaton of Papadopoulos, Pachet and Roy: it accepts the sequences that a corpus's Markov model can
/// produce and that copy no run of `max_order` tokens. Immutable, and cheap to copy and to share between threads.
class Automaton {
 public:
  explicit Automaton(const Corpus& corpus, const AutomatonOptions& options = {});

  const Corpus& corpus() const;
  const Vocabulary& vocabulary() const { return corpus().vocabulary(); }
  const AutomatonOptions& options() const;
  /// Finds the copies that show only once tokens are printed. The automaton accepts those.
  const Proofreader& proofreader() const;

  /// States are numbered from 0 to `size() - 1`. Not all of them can be reached.
  State size() const { return states_->size(); }
  State start() const { return states_->root(); }

  /// Where `token` leads, if it may come next.
  std::optional<State> next(State state, Token token) const {
    const State target = states_->follow(state, token);
    return states_->is_live(target) ? std::optional(target) : std::nullopt;
  }
  /// Every state that one token leads to, in order of token.
  std::vector<State> successors(State state) const;

  /// All transitions into a state have the same token, and the same probability.
  Token symbol(State state) const { return states_->symbol[state]; }
  double probability(State state) const { return states_->steps[states_->step[state]].probability; }
  /// The factor for stopping in a state, which is final unless that is 0.
  double ending(State state) const { return states_->steps[states_->step[state]].ending; }

  bool accepts(std::span<const Token> sequence) const;
  /// The natural logarithm of a sequence's weight; minus infinity if it is not accepted.
  double log_weight(std::span<const Token> sequence) const;

  /// The layout that the library's algorithms run on. Not a stable interface.
  const States& states() const { return *states_; }
  const Circuit& circuit() const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
  const States* states_;
};

}  // namespace maxorder
