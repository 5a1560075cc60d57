#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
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
  Occurrences(const Corpus& corpus, const std::vector<Sequence>& no_goods)
      : tokens_(static_cast<std::uint32_t>(corpus.vocabulary().size())),
        corpus_size_(static_cast<std::uint32_t>(corpus.tokens().size())) {
    std::size_t size = corpus_size_;
    for (const Sequence& phrase : no_goods) size += phrase.size();
    cells_.reserve(size);
    cells_.resize(corpus_size_);
    const std::span<const Token> tokens = corpus.tokens();
    const std::span<const std::uint8_t> marks = corpus.marks();
    // A run that grows by the last token of a sequence has crossed, so that token bears the mark.
    for (std::size_t i = 0; i < tokens.size(); ++i)
      cells_[i] = cell(tokens[i], (marks[i] & (left_marks | right_marks)) |
                                      (marks[std::min(i + 1, tokens.size() - 1)] & Occurrence::crossed));
    for (const Sequence& phrase : no_goods) {
      for (const Token token : phrase) cells_.push_back(cell(token, 0));
      cells_[cells_.size() - phrase.size()] |= Mark::opens_passage;
      cells_.back() |= Mark::closes_passage;
    }
    for (const Corpus::File& file : corpus.files()) {
      if (!weights_.empty() && weights_.back().weight == file.weight) weights_.pop_back();
      weights_.push_back({static_cast<std::uint32_t>(file.end), file.weight});
    }
    weights_.push_back({~0U, 0});

    all_.resize(cells_.size());
    spare_.reserve(cells_.size());
    cut_evenly(all_.size());
    sort_by_first_token([first = all_.data(), cells = cells_.data()](Occurrence& run, const Occurrence* /*soon*/) {
      const auto start = static_cast<std::uint32_t>(&run - first);
      run = {start, 0, cells[start] & ~Occurrence::crossed};
    });
  }

  /// Adds the token before each occurrence that has one, and drops the others.
  void lengthen(bool no_goods_only) {
    if (no_goods_only && corpus_size_ == cells_.size()) return all_.clear();
    sort_by_first_token([cells = cells_.data(), first_start = no_goods_only ? corpus_size_ : 0,
                         dropped = cell(static_cast<Token>(tokens_), 0)](Occurrence& run, const Occurrence* soon) {
      __builtin_prefetch(cells + std::max(soon->start, 1U) - 1);
      const bool is_dropped = run.has(Mark::opens_passage) || run.start < first_start;
      const std::uint32_t before = is_dropped ? dropped : cells[--run.start];
      run.cell = (before & ~right_marks) | (run.cell & (right_marks | Occurrence::crossed));
    });
  }

  bool empty() const { return all_.empty(); }
  bool is_in_corpus(const Occurrence& run) const { return run.start < corpus_size_; }
  /// What an occurrence counts: the weight of its file.
  double weight(const Occurrence& run) const {
    return std::ranges::upper_bound(weights_, run.start, {}, &Weight::end)->weight;
  }

  /// By token, the node of the first run that starts with it, if any does.
  std::vector<std::uint32_t> first_nodes() const {
    std::vector<std::uint32_t> nodes(tokens_);
    for (std::uint32_t token = 0; token < tokens_ && buckets_[token] < all_.size(); ++token)
      nodes[token] = all_[buckets_[token]].node;
    return nodes;
  }

  /// How many pieces threads share the occurrences in. Equal runs lie in one piece.
  std::size_t pieces() const { return bounds_.size() - 1; }
  /// Calls `work(index, occurrences)` for each piece.
  void for_each_piece(const auto& work) {
    in_parallel(pieces(), 1,
                [&](std::size_t i) { work(i, std::span(all_.data() + bounds_[i], all_.data() + bounds_[i + 1])); });
  }

 private:
  static constexpr std::uint32_t left_marks = Mark::opens_passage | Mark::start_boundary;
  static constexpr std::uint32_t right_marks = Mark::closes_passage | Mark::end_boundary;
  static constexpr std::size_t occurrences_worth_a_thread = 1 << 15;
  /// Reads and writes that lead all over memory are asked for this far ahead.
  static constexpr std::size_t lookahead = 128;

  static std::uint32_t cell(Token token, std::uint32_t marks) {
    return static_cast<std::uint32_t>(token) << Occurrence::mark_bits | marks;
  }

  struct Weight {
    std::uint32_t end;
    double weight;
  };

  /// Stable. A token past the vocabulary drops its occurrence.
  void sort_by_first_token(const auto& prepare) {
    const std::size_t width = std::size_t{tokens_} + 1;
    Buffer<std::uint32_t> cursors(pieces() * width, 0);  // by piece and token
    for_each_piece([&](std::size_t piece, std::span<Occurrence> runs) {
      std::uint32_t* const counts = &cursors[piece * width];
      for (std::size_t i = 0; i < runs.size(); ++i) {
        prepare(runs[i], &runs[std::min(i + lookahead, runs.size() - 1)]);
        ++counts[runs[i].token()];
      }
    });
    buckets_.resize(width);
    for (std::uint32_t token = 0, end = 0; token < width; ++token) {
      buckets_[token] = end;
      for (std::size_t at = token; at < cursors.size(); at += width) end += std::exchange(cursors[at], end);
    }
    spare_.resize(all_.size());
    for_each_piece([&, dealt = spare_.data()](std::size_t piece, std::span<const Occurrence> runs) {
      std::uint32_t* const cursor = &cursors[piece * width];
      for (std::size_t i = 0; i < runs.size(); ++i) {
        __builtin_prefetch(dealt + cursor[runs[std::min(i + lookahead, runs.size() - 1)].token()], 1);
        dealt[cursor[runs[i].token()]++] = runs[i];
      }
    });
    all_.swap(spare_);
    all_.resize(buckets_.back());
    cut_evenly(all_.size());
    for (std::size_t& bound : std::span(bounds_).subspan(1))
      while (bound > 0 && bound < all_.size() && all_[bound].key() == all_[bound - 1].key()) ++bound;
  }

  /// Each piece keeps a count for every token, so there are few.
  void cut_evenly(std::size_t size) {
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    const std::size_t pieces =
        std::clamp<std::size_t>(size / std::max<std::size_t>(occurrences_worth_a_thread, tokens_), 1, 2 * threads);
    bounds_.clear();
    for (std::size_t piece = 0; piece <= pieces; ++piece) bounds_.push_back(size * piece / pieces);
  }

  std::uint32_t tokens_;
  std::uint32_t corpus_size_;
  Buffer<std::uint32_t> cells_;  // each token above its marks: the corpus, then the no-goods
  std::vector<Weight> weights_;
  Buffer<Occurrence> all_, spare_;
  std::vector<std::size_t> bounds_;     // of the pieces
  std::vector<std::uint32_t> buckets_;  // by token, where its occurrences begin
};

}  // namespace maxorder
