#pragma once

// What "the same text" means for words.
//
// A text is the same as a run of the corpus if it has the same letters, once both are folded, and the run begins and
// ends where words of the text do. In between, the two may split into words differently wherever a reader sees no
// firm break:
//   - anywhere in a script without spaces;
//   - at a hyphen of the text, and where the corpus hyphenates a word that it also has in one piece;
//   - inside a word that the corpus lacks, which may have lost a space.
// The lattice holds all those ways to split a text. Both `check` and the generators go by it.

#include <cstdint>
#include <string>

#include "maxorder/corpus/vocabulary.hpp"
#include "maxorder/support/memory.hpp"

namespace maxorder {

struct Lattice {
  /// A token that the letters from one offset to another spell.
  struct Arc {
    std::uint32_t from;
    std::uint32_t to;
    Token token;
  };
  /// Whether a word that the corpus lacks may be several that it has.
  enum class Unknown { whole, split };

  Lattice(const Vocabulary& vocabulary, const Reading& reading, Unknown unknown = Unknown::split);

  /// Whether the text can only be split as it was read.
  bool is_plain() const { return arcs.size() + 1 == words.size(); }

  std::string letters;
  Buffer<std::uint32_t> words;  ///< Where each word of the reading begins, and where the last ends.
  Buffer<Arc> arcs;             ///< In order of `from`. Each word of the reading has one, even if it is unknown.
};

}  // namespace maxorder
