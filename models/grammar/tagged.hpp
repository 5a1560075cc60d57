#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

/// A corpus of words with a part of speech for each.
struct Tagged {
  Corpus corpus;
  std::vector<std::string> tag_names;
  std::vector<int> tags;  ///< By position in the corpus.

  /// Takes the universal tags, or the language's own where those are left out. Each sentence is a sequence. A
  /// contraction has the tag of its first part, and punctuation is no token. Throws InputError, with `name` and the
  /// line.
  static Tagged from_conllu(std::string_view text, const std::string& name);

  /// Where each sentence begins, and the end of the last.
  std::vector<std::size_t> sentence_bounds() const;

  bool has_given_sentences = false;  ///< Its sequences are its sentences, whatever their punctuation.
};

}  // namespace maxorder
