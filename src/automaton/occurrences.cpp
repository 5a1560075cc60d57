#include "src/automaton/occurrences.hpp"

#include <algorithm>
#include <utility>

namespace maxorder {
namespace {

constexpr std::uint32_t left_marks = Mark::opens_passage | Mark::start_boundary;
constexpr std::uint32_t right_marks = Mark::closes_passage | Mark::end_boundary;
constexpr std::size_t occurrences_worth_a_thread = 1 << 15;
/// Reads and writes that lead all over memory are asked for this far ahead.
constexpr std::size_t lookahead = 128;

std::uint32_t cell(Token token, std::uint32_t marks) {
  return static_cast<std::uint32_t>(token) << Occurrence::mark_bits | marks;
}

}  // namespace

Occurrences::Occurrences(const Corpus& corpus, const std::vector<Sequence>& no_goods)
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

void Occurrences::lengthen(bool no_goods_only) {
  if (no_goods_only && corpus_size_ == cells_.size()) return all_.clear();
  sort_by_first_token([cells = cells_.data(), first_start = no_goods_only ? corpus_size_ : 0,
                       dropped = cell(static_cast<Token>(tokens_), 0)](Occurrence& run, const Occurrence* soon) {
    __builtin_prefetch(cells + std::max(soon->start, 1U) - 1);
    const bool is_dropped = run.has(Mark::opens_passage) || run.start < first_start;
    const std::uint32_t before = is_dropped ? dropped : cells[--run.start];
    run.cell = (before & ~right_marks) | (run.cell & (right_marks | Occurrence::crossed));
  });
}

/// Stable. A token past the vocabulary drops its occurrence.
template <class Prepare>
void Occurrences::sort_by_first_token(const Prepare& prepare) {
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
void Occurrences::cut_evenly(std::size_t size) {
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  const std::size_t pieces =
      std::clamp<std::size_t>(size / std::max<std::size_t>(occurrences_worth_a_thread, tokens_), 1, 2 * threads);
  bounds_.clear();
  for (std::size_t piece = 0; piece <= pieces; ++piece) bounds_.push_back(size * piece / pieces);
}

std::vector<std::uint32_t> Occurrences::first_nodes() const {
  std::vector<std::uint32_t> nodes(tokens_);
  for (std::uint32_t token = 0; token < tokens_ && buckets_[token] < all_.size(); ++token)
    nodes[token] = all_[buckets_[token]].node;
  return nodes;
}

}  // namespace maxorder
