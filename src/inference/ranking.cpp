// Both orders are one best-first search over the tree of prefixes, whose key for a subtree is exact: the weight of its
// best solution, or the greatest of its solutions' log weights with Gumbel noise on each (Kool, van Hoof and Welling,
// 2019). So each solution takes one descent, and a node stands in the queue for all its untaken children.

#include "maxorder/inference/ranking.hpp"

#include <queue>

#include "maxorder/inference/cursor.hpp"
#include "maxorder/inference/totals.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {

class Ranking::Tree {
 public:
  Tree(std::shared_ptr<const Guide> guide, std::optional<Random> random) : guide_(std::move(guide)), random_(random) {
    nodes_.push_back({stop, none, none, none});
    Wide mass;
    for (const Wide part : guide_->masses()) mass = guide_->add(mass, part);
    if (mass > 0) queue_.emplace(key_of(mass, {}), 0);
  }

  std::optional<Sequence> next() {
    if (queue_.empty()) return std::nullopt;
    auto [key, node] = queue_.top();
    queue_.pop();
    Sequence tokens;
    for (std::uint32_t at = node; at != 0; at = nodes_[at].parent) tokens.push_back(nodes_[at].token);
    std::ranges::reverse(tokens);
    Cursor cursor(*guide_);
    for (const Token token : tokens) cursor.advance(token);
    while (nodes_[node = take_child(node, cursor, key)].token != stop)
      cursor.advance(tokens.emplace_back(nodes_[node].token));
    return tokens;
  }

 private:
  static constexpr Token stop = unknown_token;
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  struct Node {
    Token token;
    std::uint32_t parent;
    std::uint32_t child;
    std::uint32_t sibling;
  };

  /// With noise, a key is one over the arrival time of an exponential clock whose rate is the mass.
  Wide key_of(Wide mass, std::optional<Wide> last) {
    if (!random_) return mass;
    const Wide wait = Wide(-std::log1p(-random_->uniform()) + 0x1p-60) / mass;
    return 1 / (last ? 1 / *last + wait : wait);
  }

  std::uint32_t take_child(std::uint32_t node, const Cursor& cursor, Wide key) {
    std::vector<Cursor::Option> options = cursor.options();
    options.insert(options.begin(), {stop, 1, cursor.stop()});
    for (std::uint32_t child = nodes_[node].child; child != none; child = nodes_[child].sibling)
      std::ranges::lower_bound(options, nodes_[child].token, {}, &Cursor::Option::token)->mass = {};
    std::vector<Wide> masses(options.size());
    std::ranges::transform(options, masses.begin(), &Cursor::Option::mass);
    const auto taken =
        random_ ? pick(masses, *random_) : static_cast<std::size_t>(std::ranges::max_element(masses) - masses.begin());
    masses[taken] = {};
    Wide rest;
    for (const Wide mass : masses) rest = guide_->add(rest, mass);
    if (rest > 0) queue_.emplace(key_of(rest, key), node);
    nodes_.push_back({options[taken].token, node, none, nodes_[node].child});
    return nodes_[node].child = static_cast<std::uint32_t>(nodes_.size() - 1);
  }

  using Entry = std::pair<Wide, std::uint32_t>;
  std::shared_ptr<const Guide> guide_;
  std::optional<Random> random_;
  Buffer<Node> nodes_;
  std::priority_queue<Entry, Buffer<Entry>> queue_;
};

Ranking Ranking::best_first(const Automaton& automaton, const Constraints& constraints) {
  return Ranking(
      std::make_shared<Tree>(Guide::make(automaton, whole_plan(constraints), Guide::Use::best), std::nullopt));
}

Ranking Ranking::at_random(const Automaton& automaton, const Constraints& constraints, std::uint64_t seed) {
  const Random noise(seed, ~std::uint64_t{0});
  return Ranking(std::make_shared<Tree>(Guide::make(automaton, whole_plan(constraints), Guide::Use::search), noise));
}

std::optional<Sequence> Ranking::next() { return tree_->next(); }

}  // namespace maxorder
