// Both orders are one best-first search over the tree of prefixes, whose key for a subtree is exact: the weight of its
// best solution, or the greatest of its solutions' log weights with Gumbel noise on each (Kool, van Hoof and Welling,
// 2019). So each solution takes one descent, and a node stands in the queue for all its untaken children. A
// descent that the screen refuses is dropped with all that lies below, which leaves the order of the rest as it is.

#include "maxorder/inference/ranking.hpp"

#include <queue>

#include "maxorder/inference/sampler.hpp"
#include "maxorder/support/error.hpp"
#include "src/constraints/screen.hpp"
#include "src/inference/cursor.hpp"
#include "src/inference/ladder.hpp"
#include "src/support/interner.hpp"
#include "src/support/job.hpp"

namespace maxorder {

class Ranking::Tree {
 public:
  Tree(const Automaton& automaton, const Constraints& constraints, std::optional<Random> random)
      : Tree(automaton, Ladder(automaton, constraints).whole_or_first(), random) {}

  Tree(const Automaton& automaton, const Rung& rung, std::optional<Random> random)
      : screen_(automaton, rung.checked), random_(random) {
    if (rung.followed.grid.size() > 0)
      throw InputError("a sequence may lie on a grid in several ways", {Remedy::run("solve")});
    guide_ = Guide::make(automaton, Plan(automaton.vocabulary(), rung.followed),
                         random ? Guide::Use::search : Guide::Use::best);
    nodes_.push_back({stop, none, none, none});
    enqueue(0, guide_->masses(), std::nullopt);
  }

  std::optional<Sequence> next() {
    for (work_ = 0; !queue_.empty();) {
      checkpoint();
      if (std::optional<Sequence> tokens = descend(); tokens && screen_.passes(*tokens)) return tokens;
      if (work_ > most_work) throw screen_.too_rare();
    }
    return std::nullopt;
  }

 private:
  /// In tokens weighed. A step costs as much as `work_a_step` more.
  static constexpr std::size_t most_work = 300'000'000;
  static constexpr std::size_t work_a_step = 50;
  static constexpr Token stop = unknown_token;
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  struct Node {
    Token token;
    std::uint32_t parent;
    std::uint32_t child;
    std::uint32_t sibling;
  };

  /// Follows the best subtree to a sequence, unless the screen refuses it on the way.
  std::optional<Sequence> descend() {
    auto [key, node] = queue_.top();
    queue_.pop();
    Sequence tokens;
    for (std::uint32_t at = node; at != 0; at = nodes_[at].parent) tokens.push_back(nodes_[at].token);
    std::ranges::reverse(tokens);
    Cursor cursor(*guide_);
    for (const Token token : tokens) cursor.advance(token);
    while (nodes_[node = take_child(node, cursor, key)].token != stop) {
      cursor.advance(tokens.emplace_back(nodes_[node].token));
      if (!may_go_on(tokens)) return std::nullopt;
    }
    return tokens;
  }

  bool may_go_on(const Sequence& prefix) {
    const Unary& unary = screen_.constraints().unary;
    const int size = static_cast<int>(prefix.size());
    screen_.tally().add_up(sums_, prefix, unary.max_length());
    const Tally::Rest rest{size, std::max(size, unary.min_length()), unary.max_length(),
                           /*is_open=*/unary.min_length() < unary.max_length()};
    return screen_.tally().can_be_met(sums_, rest) &&
           screen_.may_go_on(prefix, static_cast<std::size_t>(unary.min_length()));
  }

  /// Lets a node stand for its untaken children. With noise, its key is one over the arrival time of an exponential
  /// clock whose rate is their mass, and which starts where its `last` one arrived.
  void enqueue(std::uint32_t node, const std::vector<Wide>& children, std::optional<Wide> last) {
    Wide mass;
    for (const Wide part : children) mass = guide_->add(mass, part);
    if (mass == 0) return;
    if (!random_) return queue_.emplace(mass, node);
    const Wide wait = Wide(-std::log1p(-random_->uniform()) + 0x1p-60) / mass;
    queue_.emplace(1 / (last ? 1 / *last + wait : wait), node);
  }

  std::uint32_t take_child(std::uint32_t node, const Cursor& cursor, Wide key) {
    std::vector<Cursor::Option> options = cursor.options();
    work_ += options.size() + work_a_step;
    options.insert(options.begin(), {stop, 1, cursor.stop()});
    for (std::uint32_t child = nodes_[node].child; child != none; child = nodes_[child].sibling)
      std::ranges::lower_bound(options, nodes_[child].token, {}, &Cursor::Option::token)->mass = {};
    std::vector<Wide> masses = mapped(options, &Cursor::Option::mass);
    const std::size_t taken = random_ ? pick(masses, *random_) : index_of_greatest(masses);
    masses[taken] = {};
    enqueue(node, masses, key);
    nodes_.push_back({options[taken].token, node, none, nodes_[node].child});
    return nodes_[node].child = static_cast<std::uint32_t>(nodes_.size() - 1);
  }

  using Entry = std::pair<Wide, std::uint32_t>;
  std::shared_ptr<const Guide> guide_;
  Screen screen_;
  Tally::Sums sums_;
  std::optional<Random> random_;
  std::size_t work_ = 0;  // since the last solution
  Buffer<Node> nodes_;
  std::priority_queue<Entry, Buffer<Entry>> queue_;
};

Ranking Ranking::best_first(const Automaton& automaton, const Constraints& constraints) {
  return Ranking(std::make_shared<Tree>(automaton, constraints, std::nullopt));
}

Ranking Ranking::at_random(const Automaton& automaton, const Constraints& constraints, std::uint64_t seed) {
  return Ranking(std::make_shared<Tree>(automaton, constraints, Random(seed, ~std::uint64_t{0})));
}

std::optional<Sequence> Ranking::next() { return tree_->next(); }

std::uint64_t sample_distinct(const Automaton& automaton, const Constraints& constraints, std::uint64_t seed,
                              std::uint64_t count, const std::function<void(const Sequence&)>& receive) {
  constexpr std::uint64_t patience = 200;  // repeats in a row that cost as much as one ranked solution
  SequenceSet seen;
  const Sampler sampler(automaton, constraints);
  try {
    for (std::uint64_t index = 0, repeats = 0; repeats < patience && seen.size() < count;) {
      checkpoint("sampling", seen.size(), count);
      const auto batch = std::min<std::uint64_t>(sampler.batch_size(index), std::max(count - seen.size(), index / 4));
      for (const Sequence& sample : sampler.samples(seed, batch, index)) {
        if (repeats == patience || seen.size() == count) break;
        repeats = seen.insert(sample) ? 0 : repeats + 1;
        if (repeats == 0) receive(sample);
      }
      index += batch;
    }
  } catch (const TooRare&) {  // NOLINT(bugprone-empty-catch): the ranking prunes, and so may still find them
  }
  if (seen.size() == count) return count;

  Ranking ranking = Ranking::at_random(automaton, constraints, seed);
  while (seen.size() < count) {
    const std::optional<Sequence> sample = ranking.next();
    if (!sample) break;
    if (seen.insert(*sample)) receive(*sample);
  }
  if (seen.size() == 0) throw NoSolution();
  return seen.size();
}

}  // namespace maxorder
