// The trie is built a level at a time, from the occurrences of all runs of that length in lexicographic order. Equal
// runs are then neighbours, and each group of them becomes a node.
//
// A run grows at its front, so it knows its link already: that is the node that it had a level before. Its parent, the
// run less its last token, takes no search either. Parents come in the same order as their children, so a cursor moves
// along the level above to the node that starts with the same token, and whose link is the link's parent.
//
// The levels up to the order and one more also count their occurrences, which gives the Markov model's steps.

#include "src/automaton/trie.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

#include "src/automaton/occurrences.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr std::size_t lookahead = 128;  // links lead all over the level above, so each is asked for this far ahead
constexpr std::uint32_t token_limit = 1U << Trie::token_bits;
constexpr Token token_mask = token_limit - 1;
constexpr std::uint32_t node_limit = 1U << Trie::node_bits;

/// The weighted occurrences of each run of a level.
struct Tally {
  Buffer<double> entries;  // that count for the step into it
  Buffer<double> visits;   // that count for the steps out of it, if it may be a context
  Buffer<double> endings;  // of the visits, unless a sequence may end anywhere
};

class Builder {
 public:
  Builder(const Corpus& corpus, const AutomatonOptions& options, Trie& trie)
      : options_(options), trie_(trie), runs_(corpus, options.forbidden), first_nodes_(corpus.vocabulary().size(), 0) {}

  void build() {
    trie_.steps.push_back({0, 0});
    const Trie::Node root{0, false, false, false, /*is_context=*/true, 0, false, /*is_last_child=*/true};
    trie_.levels.push_back({.nodes = {root}, .parents = {0}, .steps = {number({1, 0})}});
    for (std::size_t depth = 1; !runs_.empty(); ++depth) {
      checkpoint("building the automaton", depth, 2 * trie_.depth);
      add_level(depth);
      const bool has_steps = depth <= highest_order_ + 1;
      Tally counted = has_steps ? tally(depth) : Tally();
      side_by_side(
          runs_.pieces() > 1, [&] { has_steps ? add_steps(depth, std::move(counted)) : void(); },
          [&] { runs_.lengthen(/*no_goods_only=*/depth >= trie_.depth); });
    }
  }

 private:
  /// Makes a node of each group of equal occurrences.
  void add_level(std::size_t depth) {
    std::vector<std::uint32_t> begins(runs_.pieces() + 1, 0);
    runs_.for_each_piece([&](std::size_t piece, std::span<const Occurrence> runs) {
      std::uint32_t count = 0;
      for (std::uint64_t last = ~std::uint64_t{0}; const Occurrence& run : runs)
        count += std::exchange(last, run.key()) != run.key() ? 1U : 0U;
      begins[piece + 1] = count;
    });
    std::partial_sum(begins.begin(), begins.end(), begins.begin());
    if (begins.back() >= node_limit) refuse<LimitError>("the corpus has over {} runs of one length", node_limit);
    Trie::Level level{Buffer<Trie::Node>(begins.back()), Buffer<std::uint32_t>(begins.back()), {}};
    Buffer<Trie::Node>& nodes = level.nodes;
    runs_.for_each_piece([&](std::size_t piece, std::span<Occurrence> runs) {
      add_nodes(depth, runs, level, begins[piece]);
      if (static_cast<int>(depth) != options_.tracked_copy) return;
      for (const Occurrence& run : runs) nodes[run.node].copies = nodes[run.node].copies || runs_.weight(run) > 0;
    });
    first_nodes_ = runs_.first_nodes();
    trie_.levels.push_back(std::move(level));
  }

  /// Whether an occurrence starts a new node is as good as random, so nothing here branches on that.
  void add_nodes(std::size_t depth, std::span<Occurrence> runs, Trie::Level& level, std::uint32_t end) const {
    Trie::Node* const nodes = level.nodes.data();
    std::uint32_t* const parents = level.parents.data();
    const std::uint32_t* const parents_above = trie_.levels.back().parents.data();
    const Trie::Node* const above = trie_.levels.back().nodes.data();
    const std::uint32_t* const first_nodes = first_nodes_.data();
    const bool is_max_order = static_cast<int>(depth) == options_.max_order;
    std::uint64_t last = ~std::uint64_t{0};
    std::uint32_t parent = 0;
    unsigned int dead = 0;
    unsigned int stops = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const std::uint32_t soon = runs[std::min(i + lookahead, runs.size() - 1)].node;
      __builtin_prefetch(above + soon);
      __builtin_prefetch(parents_above + soon);
      const Occurrence run = runs[i];
      const Trie::Node link = above[run.node];
      const unsigned int is_same = std::exchange(last, run.key()) == run.key() ? 1 : 0;
      parent = std::max(parent, first_nodes[run.token()]);
      const std::uint32_t parents_link = parents_above[run.node];
      parent += above[parent].link != parents_link ? 1U : 0U;
      while (above[parent].link != parents_link) ++parent;
      const bool is_no_good =
          runs_.is_in_corpus(run) ? is_max_order : run.has(Mark::opens_passage | Mark::closes_passage);
      dead = (dead & is_same) | unsigned{link.dead} | unsigned{above[parent].dead} | unsigned{is_no_good};
      stops = (stops & is_same) | unsigned{run.has(Mark::closes_passage)};
      const Token symbol = depth == 1 ? static_cast<Token>(run.token()) : link.symbol;
      end += 1 - is_same;
      nodes[end - 1] = {symbol & token_mask,   dead != 0, stops != 0, link.copies, false,
                        run.node % node_limit, false,     false};
      parents[end - 1] = parent;
      runs[i].node = end - 1;
    }
  }

  /// By node of the last level, the weight of the occurrences that have these marks and stay in one sequence.
  Buffer<double> weigh(std::uint32_t marks) {
    Buffer<double> sums(trie_.levels.back().nodes.size());
    runs_.for_each_piece([&](std::size_t /*piece*/, std::span<const Occurrence> runs) {
      if (!runs.empty()) std::fill(&sums[runs.front().node], &sums[runs.back().node] + 1, 0);
      for (const Occurrence& run : runs)
        if ((run.cell & (marks | Occurrence::crossed)) == marks) sums[run.node] += runs_.weight(run);
    });
    return sums;
  }

  Tally tally(std::size_t depth) {
    const bool anchored = options_.start == Anchor::boundary;
    const std::uint32_t to_enter = anchored && depth <= order_ ? Mark::start_boundary : 0;
    const std::uint32_t to_leave = anchored && depth < order_ ? Mark::start_boundary : 0;
    const bool free_end = options_.end == Anchor::anywhere;
    Tally counted{weigh(to_enter), {}, {}};
    if (depth <= highest_order_ && (!free_end || depth > order_))
      counted.visits = to_leave == to_enter ? counted.entries : weigh(to_leave);
    if (depth <= highest_order_ && !free_end) counted.endings = weigh(to_leave | Mark::end_boundary);
    return counted;
  }

  void add_steps(std::size_t depth, Tally counted) {
    auto& [nodes, parents, steps] = trie_.levels[depth];
    const Trie::Level& above = trie_.levels[depth - 1];
    const bool free_end = options_.end == Anchor::anywhere;
    if (free_end || depth == 1) {
      visits_above_.assign(above.nodes.size(), 0);
      for (std::size_t i = 0; i < nodes.size(); ++i) visits_above_[parents[i]] += counted.entries[i];
    }
    steps.resize(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      __builtin_prefetch(&above.steps[nodes[std::min(i + lookahead, nodes.size() - 1)].link]);
      Trie::Node& node = nodes[i];
      steps[i] = above.steps[node.link];
      if (!above.nodes[parents[i]].is_context) continue;
      const double entries = counted.entries[i];
      Step step{entries > 0 ? entries / visits_above_[parents[i]] : 0, trie_.steps[steps[i]].ending};
      node.dead = node.dead || (entries == 0 && depth > order_);
      node.is_context = depth <= order_ || (depth <= highest_order_ && extends_context(node.symbol, counted.visits[i]));
      if (node.is_context)
        step.ending = free_end ? 1 : counted.visits[i] > 0 ? counted.endings[i] / counted.visits[i] : 0;
      steps[i] = number(step);
    }
    visits_above_ = std::move(counted.visits);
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
  std::size_t order_ = static_cast<std::size_t>(options_.order);
  std::size_t highest_order_ = static_cast<std::size_t>(std::max(options_.order, options_.highest_order));
  Trie& trie_;
  Occurrences runs_;
  std::vector<std::uint32_t> first_nodes_;  // by token: the first run on the last level that starts with it
  std::array<std::uint32_t, 1 << 12> recent_steps_{};
  Buffer<double> visits_above_;
};

}  // namespace

Trie::Trie(const Corpus& corpus, const AutomatonOptions& options)
    : depth(static_cast<std::size_t>(
          options.max_order.value_or(std::max({options.order + 1, options.highest_order + 1, options.tracked_copy})))) {
  if (corpus.vocabulary().size() >= token_limit)
    refuse<LimitError>("a vocabulary holds fewer than {} tokens", token_limit);
  Builder(corpus, options, *this).build();
}

}  // namespace maxorder
