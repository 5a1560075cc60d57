#pragma once

#include <string_view>

#include "maxorder/corpus/vocabulary.hpp"
#include "src/corpus/compounds.hpp"
#include "src/corpus/tokenizer.hpp"

namespace maxorder {

/// Reads texts as the tokens of a corpus. It remembers the words that it has met, so it serves one thread.
class TextReader {
 public:
  explicit TextReader(Vocabulary vocabulary) : vocabulary_(std::move(vocabulary)), tokenizer_(vocabulary_.kind()) {}

  Reading read(std::string_view text);

 private:
  /// From the tokenizer's number for a word to the vocabulary's.
  Token known(Token word);
  Tokenized split_words(std::string_view text);
  std::vector<Hyphen> join_hyphenated(std::string_view text, Tokenized& words);
  bool add_parts(std::string_view letters, Extent extent, Reading& reading) const;

  Vocabulary vocabulary_;
  Tokenizer tokenizer_;
  Sequence known_;
};

}  // namespace maxorder
