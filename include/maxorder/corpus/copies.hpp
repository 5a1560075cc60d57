#pragma once

#include <memory>
#include <span>
#include <vector>

#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

struct Lattice;

/// A maximal run of a text that the corpus has too.
struct Chunk {
  std::size_t start = 0;             ///< In the text, from 0.
  std::size_t length = 0;            ///< In tokens of the corpus.
  std::size_t position = 0;          ///< Of its first occurrence in the corpus: see `Corpus::place`.
  std::size_t end = start + length;  ///< In the text, which may split the same letters into more words or fewer.
  bool operator==(const Chunk&) const = default;
};

/// The length of the longest; 0 if there is none.
std::size_t longest(std::span<const Chunk> chunks);

/// Finds what texts copy from a corpus, at any length, in time linear in the text. Cheap to copy and to share.
class CopyFinder {
 public:
  explicit CopyFinder(const Corpus& corpus);

  /// The chunks of at least `min_length` tokens, in order. Neighbours may overlap. This is what `check` lists:
  /// `lattice.hpp` says when two texts are the same.
  Buffer<Chunk> chunks(const Reading& text, std::size_t min_length = 1) const;
  std::size_t longest_copy(const Reading& text) const;

  /// The same for exactly these tokens.
  std::vector<Chunk> chunks(std::span<const Token> tokens, std::size_t min_length = 1) const;
  std::size_t longest_copy(std::span<const Token> tokens) const;

  /// The indices of the tokens in which a copy of `length` might end, however they are printed and read again.
  std::vector<std::size_t> suspects(std::span<const Token> tokens, std::size_t length) const;

 private:
  class Index;
  void scan(const Lattice& lattice, std::size_t min_length, const auto& visit) const;

  std::shared_ptr<const Index> index_;
};

}  // namespace maxorder
