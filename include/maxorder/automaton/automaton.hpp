#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

/// Where a sequence may start or end.
enum class Anchor {
  boundary,  ///< Where the corpus's sequences and sentences do.
  anywhere,
};

struct AutomatonOptions {
  int order = 2;                     ///< How many tokens the Markov model remembers.
  std::optional<int> max_order = 6;  ///< No run of this many tokens is copied.
  Anchor start = Anchor::boundary;
  Anchor end = Anchor::boundary;
  std::vector<Sequence> forbidden = {};  ///< Further no-goods, of any lengths.
  int tracked_copy = 0;  ///< If not 0, states know whether they end a copy this long: see `Constraints::min_copy`.

  /// If above `order`, the model remembers the longest context of up to this many tokens that the corpus has at least
  /// `min_count` times.
  int highest_order = 0;
  double min_count = 3;
  std::vector<bool> keys = {};  ///< By token. A context longer than `order` has such a token only as its first.

  bool operator==(const AutomatonOptions&) const = default;
};

/// The limit for the order, the max order and the length of a no-good.
inline constexpr int longest_run = 1000;

using State = std::uint32_t;
inline constexpr State no_state = ~State{0};

struct Circuit;
class Proofreader;
struct States;

/// Throws unless an automaton can be built with these options.
void check(const AutomatonOptions& options, const Vocabulary& vocabulary);

/// The no-good automaton of Papadopoulos, Pachet and Roy: it accepts the sequences that a corpus's Markov model can
/// produce and that copy no run of `max_order` tokens. Immutable, and cheap to copy and to share between threads.
class Automaton {
 public:
  explicit Automaton(const Corpus& corpus, const AutomatonOptions& options = {});

  /// With further no-goods, in a small part of the time that building takes. Nothing if one of them has more than
  /// `order` + 1 tokens and is no run of the corpus, but could be written.
  std::optional<Automaton> without(const std::vector<Sequence>& phrases) const;

  const Corpus& corpus() const;
  const Vocabulary& vocabulary() const { return corpus().vocabulary(); }
  const AutomatonOptions& options() const;
  /// Finds the copies that show only once tokens are printed. The automaton accepts those.
  const Proofreader& proofreader() const;

  /// States are numbered from 0 to `size() - 1`. Not all of them can be reached.
  State size() const;
  State start() const;

  /// Where `token` leads, if it may come next.
  std::optional<State> next(State state, Token token) const;
  /// Every state that one token leads to, in order of token.
  std::vector<State> successors(State state) const;

  /// All transitions into a state have the same token, and the same probability.
  Token symbol(State state) const;
  double probability(State state) const;
  /// The factor for stopping in a state, which is final unless that is 0.
  double ending(State state) const;

  bool accepts(std::span<const Token> sequence) const;
  /// The natural logarithm of a sequence's weight; minus infinity if it is not accepted.
  double log_weight(std::span<const Token> sequence) const;

  /// The layout that the library's algorithms run on. Not a stable interface.
  const States& states() const;
  const Circuit& circuit() const;

 private:
  friend class Model;
  struct Data;
  /// Of the proofreader's corpus. They share what the proofreader builds.
  Automaton(const Proofreader& shared, const AutomatonOptions& options);

  std::shared_ptr<const Data> data_;
};

}  // namespace maxorder
