#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "maxorder/automaton/model.hpp"
#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

struct ReplicaOptions {
  /// A sentence of the corpus that is longer lends no length.
  static constexpr int longest_sentence = 300;

  AutomatonOptions model = {};                  ///< Its orders and its max order.
  int chain = 0;                                ///< If not 0, the size of `Chains`, which take the place of the orders.
  std::optional<std::uint64_t> sentences = {};  ///< By default, as many as the corpus has.
  std::uint64_t seed = 0;
};

/// A paragraph of a replica.
struct Passage {
  struct Sentence {
    Sequence tokens;
    std::optional<double> log_probability;  ///< Nothing for a title or a direction that is kept from the source.
  };

  std::string text;  ///< With its line breaks, but none at the end.
  Sequence heading;
  std::vector<Sentence> sentences;
};

/// Writes a new work in the corpus's shape, and gives `receive` each paragraph as it is done. The max order holds over
/// the whole. Throws NoSolution if the corpus allows no sentence of any of its lengths.
void write_replica(const Model& corpus, const ReplicaOptions& options,
                   const std::function<void(const Passage&, double share_done)>& receive);

/// Pedersen and Leventhal's production rule: a key word emits a group of `size` - 1 words that followed it in the
/// corpus, and the last of those is the next key. The end of a sentence may cut a group short.
///
/// That is a Markov model which forgets at each key. So it is the usual automaton, over tokens that also carry their
/// place in the group.
class Chains {
 public:
  static constexpr int longest = 12;

  Chains(const Vocabulary& vocabulary, const std::vector<Sequences>& sentences, int size, std::optional<int> max_order);

  const Automaton& automaton() const { return automaton_; }
  /// The automaton's token for a word at an index of a sentence, and back.
  Token placed(Token word, std::size_t index) const {
    return word * places_ + static_cast<Token>(index % static_cast<std::size_t>(places_));
  }
  Token word(Token placed) const { return placed / places_; }

  /// Of the first word, times those of the rules, times that of stopping. Minus infinity if they cannot produce it.
  double log_probability(std::span<const Token> sentence) const;

 private:
  Automaton build(const Vocabulary& vocabulary, const std::vector<Sequences>& sentences,
                  std::optional<int> max_order) const;

  int places_;
  Automaton automaton_;
};

/// A corpus's sentences, file by file.
std::vector<Sequences> sentences_of(const Corpus& corpus);

}  // namespace maxorder
