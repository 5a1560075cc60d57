#pragma once

#include <memory>
#include <span>
#include <vector>

#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

/// A maximal run of a text that the corpus has too.
struct Chunk {
  std::size_t start;  ///< In the text, from 0.
  std::size_t length;
  std::size_t position;  ///< Of its first occurrence in the corpus: see `Corpus::place`.
  bool operator==(const Chunk&) const = default;
};

/// Finds what texts copy from a corpus, at any length, in time linear in the text. Cheap to copy and to share.
class CopyFinder {
 public:
  explicit CopyFinder(const Corpus& corpus);

  /// The chunks of at least `min_length` tokens, in order. Neighbours may overlap.
  std::vector<Chunk> chunks(std::span<const Token> text, std::size_t min_length = 1) const;
  std::size_t longest_copy(std::span<const Token> text) const;

 private:
  class Index;
  std::shared_ptr<const Index> index_;
};

}  // namespace maxorder
