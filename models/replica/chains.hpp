#pragma once

#include <vector>

#include "maxorder/automaton/automaton.hpp"

namespace maxorder {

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
