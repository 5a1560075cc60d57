#pragma once

#include <vector>

#include "maxorder/corpus/corpus.hpp"
#include "maxorder/speech/dictionary.hpp"
#include "maxorder/speech/rhymes.hpp"

namespace maxorder {

/// How each word of a vocabulary is said.
class Lexicon {
 public:
  enum class Origin {
    unknown,
    dictionary,
    derived,   ///< By a regular ending, elision or spelling, from a word of the dictionary.
    compound,  ///< From two words of the dictionary. That is a guess, so it scans but never rhymes.
  };
  struct Word {
    Origin origin = Origin::unknown;
    std::vector<Pronunciation> pronunciations = {};
  };
  /// The shares of a corpus that can be said.
  struct Coverage {
    double tokens;
    double distinct;
    double derived;  ///< Of the distinct words, those that are usable but not in the dictionary.
  };

  Lexicon(const Vocabulary& vocabulary, const Dictionary& dictionary);

  int size() const { return static_cast<int>(words_.size()); }
  const Word& operator[](Token token) const { return words_[static_cast<std::size_t>(token)]; }
  Coverage coverage(const Corpus& corpus) const;

  /// By all pronunciations.
  Rhymes rhymes() const;

 private:
  std::vector<Word> words_;
};

}  // namespace maxorder
