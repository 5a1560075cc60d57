#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/corpus/corpus.hpp"
#include "src/support/parallel.hpp"

namespace maxorder {

/// One place where a run stands, in the corpus or in a no-good.
struct Occurrence {
  static constexpr int mark_bits = 5;
  /// It leaves its sequence, so the model does not count it.
  static constexpr std::uint32_t crossed = Mark::opens_sequence;

  std::uint32_t start;
  std::uint32_t node;  ///< Of the run less its first token, until the trie puts the run's own here.
  std::uint32_t cell;  ///< Its first token, above the marks of its two ends.

  std::uint32_t token() const { return cell >> mark_bits; }
  bool has(std::uint32_t marks) const { return (cell & marks) == marks; }
  /// Equal runs have equal keys.
  std::uint64_t key() const { return std::uint64_t{token()} << 32 | node; }
};

/// The occurrences of all runs of one length, in lexicographic order.
///
/// They grow leftwards, by one pass of radix sort a token: those of d tokens, in order, are dealt into buckets by the
/// token before them, which puts those of d + 1 tokens in order. Nothing is compared or hashed.
class Occurrences {
 public:
  /// Of single tokens.
  Occurrences(const Corpus& corpus, const std::vector<Sequence>& no_goods);

  /// Adds the token before each occurrence that has one, and drops the others.
  void lengthen(bool no_goods_only);

  bool empty() const { return all_.empty(); }
  bool is_in_corpus(const Occurrence& run) const { return run.start < corpus_size_; }
  /// What an occurrence counts: the weight of its file.
  double weight(const Occurrence& run) const {
    return std::ranges::upper_bound(weights_, run.start, {}, &Weight::end)->weight;
  }

  /// By token, the node of the first run that starts with it, if any does.
  std::vector<std::uint32_t> first_nodes() const;

  /// How many pieces threads share the occurrences in. Equal runs lie in one piece.
  std::size_t pieces() const { return bounds_.size() - 1; }
  /// Calls `work(index, occurrences)` for each piece.
  template <class Work>
  void for_each_piece(const Work& work) {
    in_parallel(std::size_t{0}, pieces(), 1, [&](std::size_t from, std::size_t to) {
      for (; from < to; ++from) work(from, std::span(all_.data() + bounds_[from], all_.data() + bounds_[from + 1]));
    });
  }

 private:
  struct Weight {
    std::uint32_t end;
    double weight;
  };

  template <class Prepare>
  void sort_by_first_token(const Prepare& prepare);
  void cut_evenly(std::size_t size);

  std::uint32_t tokens_;
  std::uint32_t corpus_size_;
  Buffer<std::uint32_t> cells_;  // each token above its marks: the corpus, then the no-goods
  std::vector<Weight> weights_;
  Buffer<Occurrence> all_, spare_;
  std::vector<std::size_t> bounds_;     // of the pieces
  std::vector<std::uint32_t> buckets_;  // by token, where its occurrences begin
};

}  // namespace maxorder
