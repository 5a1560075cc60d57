// The trie grows leftwards, by one pass of radix sort a level: the occurrences of d tokens, in order, are dealt into
// buckets by the token before them, which puts those of d + 1 tokens in order. Each arrives knowing its link, and
// nothing is compared or hashed.

#include "maxorder/automaton/trie.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <fmt/format.h>
#include <numeric>
#include <span>
#include <utility>

#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

constexpr std::uint32_t left_marks = Mark::opens_passage | Mark::opens_sequence | Mark::start_boundary;
constexpr int mark_bits = 5;
constexpr std::size_t lookahead = 32;  // the corpus is read in no order, so each read is asked for this far ahead
constexpr std::uint32_t token_limit = 1U << Trie::token_bits;

struct Occurrence {
  std::uint32_t start;
  std::uint32_t node;
  std::uint32_t facts;  // the marks of its two ends, `crossed`, and its file above those

  static constexpr std::uint32_t crossed = 1U << mark_bits;  // it leaves its sequence, so the model does not count it
  static constexpr int file_shift = mark_bits + 1;
  bool has(std::uint32_t marks) const { return (facts & marks) == marks; }
};

/// A run's weighted occurrences.
struct Tally {
  double entries;  // that count for the step into it
  double visits;   // that count for the steps out of it
  double endings;  // of the visits
};

class Builder {
 public:
  Builder(const Corpus& corpus, const AutomatonOptions& options, Trie& trie)
      : options_(options),
        order_(static_cast<std::size_t>(options.order)),
        highest_order_(static_cast<std::size_t>(std::max(options.order, options.highest_order))),
        trie_(trie) {
    const std::size_t tokens = corpus.vocabulary().size();
    if (tokens >= token_limit) throw LimitError(fmt::format("a vocabulary holds fewer than {} tokens", token_limit));
    cells_.reserve(corpus.tokens().size());
    for (const Corpus::File& file : corpus.files()) {
      for (std::size_t i = file.begin; i < file.end; ++i) add_cell(corpus.tokens()[i], corpus.marks()[i]);
      close_file(file.weight);
    }
    for (const Sequence& phrase : options.forbidden) {
      for (const Token token : phrase) add_cell(token, 0);
      cells_[cells_.size() - phrase.size()] |= Mark::opens_passage;
      cells_.back() |= Mark::closes_passage;
    }
    close_file(0);

    bucket_.assign(tokens + 1, 0);
    for (const std::uint32_t cell : cells_) ++bucket_[(cell >> mark_bits) + 1];
    std::partial_sum(bucket_.begin(), bucket_.end(), bucket_.begin());
    first_node_.assign(tokens, 0);
    dealt_.resize(cells_.size());
    sorted_.resize(cells_.size());
    for (Buffer<Occurrence>* runs : {&dealt_, &sorted_})
      touch_in_parallel(runs->data(), runs->size() * sizeof(Occurrence));
  }

  void build() {
    trie_.steps.push_back({0, 0});
    trie_.levels.push_back({.nodes = {Trie::Node{0, false, false, false, true, 0, 0}}, .steps = {number({1, 0})}});
    for (std::size_t depth = 1; deal(depth) > 0; ++depth) {
      add_level(depth);
      if (depth <= highest_order_ + 1) add_steps(depth);
    }
  }

 private:
  void add_cell(Token token, std::uint32_t marks) {
    cells_.push_back(static_cast<std::uint32_t>(token) << mark_bits | marks);
  }

  void close_file(double weight) {
    weights_.push_back(weight);
    file_ends_.push_back(static_cast<std::uint32_t>(cells_.size()));
  }

  std::uint32_t corpus_size() const { return file_ends_[file_ends_.size() - 2]; }

  /// Lengthens each occurrence by the token before it, into that token's bucket. Returns how many there are.
  std::size_t deal(std::size_t depth) {
    cursor_.assign(bucket_.begin(), bucket_.end() - 1);
    if (depth == 1) {
      for (std::uint32_t file = 0, i = 0; file < file_ends_.size(); ++file)
        for (; i < file_ends_[file]; ++i)
          dealt_[cursor_[cells_[i] >> mark_bits]++] = {
              i, 0, file << Occurrence::file_shift | cells_[i] % Occurrence::crossed};
      return cells_.size();
    }
    const std::uint32_t first_start = depth > trie_.depth ? corpus_size() : 0;
    if (first_start == cells_.size()) return 0;
    std::size_t count = 0;
    for (const Occurrence& shorter : sorted_) {
      if (&shorter + lookahead < sorted_.data() + sorted_.size()) {
        __builtin_prefetch(&cells_[(&shorter)[lookahead].start] - 1);
        const std::uint32_t soon = cells_[std::max((&shorter)[lookahead / 2].start, 1U) - 1];
        __builtin_prefetch(dealt_.data() + cursor_[soon >> mark_bits], 1);
      }
      if (shorter.has(Mark::opens_passage) || shorter.start < first_start) continue;
      const std::uint32_t cell = cells_[shorter.start - 1];
      const std::uint32_t crossed = shorter.has(Mark::opens_sequence) ? Occurrence::crossed : 0;
      dealt_[cursor_[cell >> mark_bits]++] = {shorter.start - 1, shorter.node,
                                              (shorter.facts & ~left_marks) | (cell & left_marks) | crossed};
      ++count;
    }
    sorted_.resize(count);
    return count;
  }

  /// Makes a node of each group of equal occurrences.
  void add_level(std::size_t depth) {
    const Buffer<Trie::Node>& above = trie_.levels.back().nodes;
    Buffer<Trie::Node> nodes;
    nodes.reserve(depth == 1 ? cursor_.size() : sorted_.size());
    touch_in_parallel(nodes.data(), std::min(nodes.capacity(), 2 * above.size()) * sizeof(Trie::Node));
    const bool is_max_order = static_cast<int>(depth) == options_.max_order;
    const bool is_tracked = static_cast<int>(depth) == options_.tracked_copy;
    const std::uint32_t phrases = corpus_size();
    auto sorted = sorted_.begin();
    for (std::size_t token = 0; token < cursor_.size(); ++token) {
      std::uint32_t parent = std::exchange(first_node_[token], static_cast<std::uint32_t>(nodes.size()));
      std::uint32_t last_link = ~0U;
      bool dead = false;
      bool stops = false;
      bool copies = false;
      for (const Occurrence& run : std::span(dealt_).subspan(bucket_[token], cursor_[token] - bucket_[token])) {
        if (&run + lookahead < dealt_.data() + dealt_.size())
          __builtin_prefetch(above.data() + std::min<std::size_t>((&run)[lookahead].node, above.size()));
        const Trie::Node link = above[run.node];
        if (std::exchange(last_link, run.node) != run.node) {
          while (above[parent].link != link.parent) ++parent;
          nodes.emplace_back();
          dead = link.dead || above[parent].dead, stops = false, copies = link.copies;
        }
        stops |= run.has(Mark::closes_passage);
        dead |= run.start < phrases ? is_max_order : run.has(Mark::opens_passage | Mark::closes_passage);
        copies |= is_tracked && weights_[run.facts >> Occurrence::file_shift] > 0;
        const Token symbol = depth == 1 ? static_cast<Token>(token) : link.symbol;
        nodes.back() = {symbol & static_cast<Token>(token_limit - 1), dead, stops, copies, false, parent, run.node};
        *sorted++ = {run.start, static_cast<std::uint32_t>(nodes.size() - 1), run.facts};
      }
    }
    trie_.levels.push_back({.nodes = std::move(nodes), .steps = {}});
  }

  Buffer<Tally> tally(std::size_t depth) const {
    const bool anchored = options_.start == Anchor::boundary;
    const std::uint32_t to_enter = anchored && depth <= order_ ? Mark::start_boundary : 0;
    const std::uint32_t to_leave = anchored && depth < order_ ? Mark::start_boundary : 0;
    Buffer<Tally> tallies;
    tallies.reserve(trie_.levels[depth].nodes.size());
    touch_in_parallel(tallies.data(), tallies.capacity() * sizeof(Tally));
    tallies.assign(tallies.capacity(), Tally{});
    for (const Occurrence& run : sorted_) {
      const double weight = run.has(Occurrence::crossed) ? 0 : weights_[run.facts >> Occurrence::file_shift];
      Tally& counted = tallies[run.node];
      counted.entries += run.has(to_enter) ? weight : 0;
      counted.visits += run.has(to_leave) ? weight : 0;
      counted.endings += run.has(to_leave | Mark::end_boundary) ? weight : 0;
    }
    return tallies;
  }

  void add_steps(std::size_t depth) {
    auto& [nodes, steps] = trie_.levels[depth];
    Buffer<Tally> tallies = tally(depth);
    const bool free_end = options_.end == Anchor::anywhere;
    if (free_end || depth == 1) {
      contexts_.assign(trie_.levels[depth - 1].nodes.size(), Tally{});
      for (std::size_t i = 0; i < nodes.size(); ++i) contexts_[nodes[i].parent].visits += tallies[i].entries;
    }
    const Trie::Level& above = trie_.levels[depth - 1];
    steps.resize(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      Trie::Node& node = nodes[i];
      const auto [entries, visits, endings] = tallies[i];
      steps[i] = above.steps[node.link];
      if (!above.nodes[node.parent].is_context) continue;
      Step step{entries > 0 ? entries / contexts_[node.parent].visits : 0, trie_.steps[steps[i]].ending};
      node.dead = node.dead || (entries == 0 && depth > order_);
      node.is_context = depth <= order_ || (depth <= highest_order_ && extends_context(node.symbol, visits));
      if (node.is_context) step.ending = free_end ? 1 : visits > 0 ? endings / visits : 0;
      steps[i] = number(step);
    }
    contexts_ = depth <= highest_order_ ? std::move(tallies) : Buffer<Tally>();
  }

  /// Most steps are one of a few, such as certainty. Finding most of the repeats is enough.
  std::uint32_t number(const Step& step) {
    const auto bits = std::bit_cast<std::uint64_t>(step.probability + 3 * step.ending);
    std::uint32_t& recent = recent_steps_[(bits * 0x9e3779b97f4a7c15) >> 52];
    if (trie_.steps[recent] != step) {
      recent = static_cast<std::uint32_t>(trie_.steps.size());
      trie_.steps.push_back(step);
    }
    return recent;
  }

  bool extends_context(Token token, double visits) const {
    return visits >= options_.min_count && (options_.keys.empty() || !options_.keys[static_cast<std::size_t>(token)]);
  }

  const AutomatonOptions& options_;
  std::size_t order_;
  std::size_t highest_order_;
  Trie& trie_;
  Buffer<std::uint32_t> cells_;  // each token above its marks: the corpus, then the no-goods as one last file
  std::vector<double> weights_;
  std::vector<std::uint32_t> file_ends_;
  std::vector<std::uint32_t> bucket_, cursor_;  // by token: where its bucket begins, and how far it is filled
  std::vector<std::uint32_t> first_node_;       // by token: the first run on the last level that starts with it
  Buffer<Occurrence> dealt_, sorted_;
  std::array<std::uint32_t, 1 << 12> recent_steps_{};
  Buffer<Tally> contexts_;  // of the level above
};

}  // namespace

Trie::Trie(const Corpus& corpus, const AutomatonOptions& options)
    : depth(static_cast<std::size_t>(
          options.max_order.value_or(std::max({options.order + 1, options.highest_order + 1, options.tracked_copy})))) {
  Builder(corpus, options, *this).build();
}

}  // namespace maxorder
