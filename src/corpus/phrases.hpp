#pragma once

#include <string_view>
#include <vector>

#include "maxorder/corpus/corpus.hpp"
#include "src/corpus/lattice.hpp"
#include "src/corpus/text_reader.hpp"
#include "src/support/hash.hpp"

namespace maxorder {

/// Finds the tokens that would show a reader a phrase, so that it can be forbidden. Serves one thread.
class Phrases {
 public:
  explicit Phrases(const Corpus& corpus) : corpus_(corpus), reader_(corpus.vocabulary()) {}

  /// Each way for the corpus's model to write the phrase. In a script without spaces, that is wherever its letters
  /// stand in a row, even if the first and the last token have more.
  std::vector<Sequence> ways_to_write(std::string_view phrase);

 private:
  /// The letters of a token from one of its characters on.
  struct Suffix {
    std::string_view letters;
    Token token;
    bool is_whole;
  };

  void add_overhangs(Lattice& lattice);
  bool can_follow(Token left, Token right);
  void add_paths(const Lattice& lattice, std::uint32_t offset, Sequence& path, std::vector<Sequence>& paths);

  Corpus corpus_;
  TextReader reader_;
  std::vector<Suffix> suffixes_;        // sorted
  HashMap<std::uint64_t, bool> pairs_;  // of neighbours in the corpus
  std::size_t steps_ = 0;               // for the phrase under way
};

}  // namespace maxorder
