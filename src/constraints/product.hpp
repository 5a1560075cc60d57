#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "maxorder/constraints/constraints.hpp"
#include "maxorder/support/error.hpp"
#include "src/constraints/running_sums.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {

/// Whether a step must end a copy of the required length.
enum class Copying : std::uint32_t { either, no, yes };

/// A request's acceptors, its totals, its grid, and whether its required copy has come, run side by side. Built only as
/// far as it is walked. It starts in node 0.
class Product {
 public:
  struct Edge {
    std::uint32_t weights;
    Copying copying;
    int width;
    std::uint32_t next;
  };

  static constexpr std::size_t most_nodes = 100'000;

  Product(const Vocabulary& vocabulary, const Constraints& constraints, WeightTables& weights)
      : acceptors_(constraints.acceptors),
        grid_(constraints.grid),
        weights_(weights),
        sums_(constraints.totals, vocabulary, constraints.unary.max_length(), weights) {
    std::ranges::for_each(acceptors_, check_nodes);
    for (const TokenWeights& tokens : grid_.weights) grid_weights_.push_back(weights.add(tokens));
    node_of({Targets(acceptors_.size(), 0), sums_.start(), 0, constraints.min_copy > 0});
  }

  std::size_t size() const { return nodes_.size(); }

  /// At a position with this covering.
  const std::vector<Edge>& edges(std::uint32_t node, const Covering& covering) {
    const auto [entry, added] = nodes_[node].edges.try_emplace(covering);
    if (!added) return entry->second;
    const Key& key = nodes_[node].key;
    const std::vector<RunningSums::Edge> steps = sums_.edges(key.sums, covering);
    for (const auto& [targets, tokens] : groups(key.nodes))
      for (const RunningSums::Edge& step : steps)
        lay_on_grid(weights_.multiply(tokens, step.tokens), {targets, step.next, key.offset, key.owes_copy},
                    entry->second);
    return entry->second;
  }

  bool is_final(std::uint32_t node) const {
    const Key& key = nodes_[node].key;
    for (std::size_t i = 0; i < acceptors_.size(); ++i)
      if (!acceptors_[i].nodes[static_cast<std::size_t>(key.nodes[i])].is_final) return false;
    return !key.owes_copy && key.offset == grid_.size() && sums_.is_final(key.sums);
  }

 private:
  static void check_nodes(const Acceptor& acceptor) {
    const auto is_target = [&](int node) { return node >= Acceptor::reject && node < std::ssize(acceptor.nodes); };
    bool valid = !acceptor.nodes.empty();
    for (const Acceptor::Node& node : acceptor.nodes) {
      valid = valid && is_target(node.next.otherwise);
      Token last = -1;
      for (const auto& [token, target] : node.next.listed)
        valid = valid && is_target(target) && std::exchange(last, token) < token;
    }
    if (!valid) throw InputError("an acceptor needs a node, tokens in ascending order, and targets that exist");
  }

  using Targets = std::vector<int>;  // a node of each acceptor
  struct Key {
    Targets nodes;
    RunningSums::Sums sums;
    int offset;
    bool owes_copy;
    auto operator<=>(const Key&) const = default;
  };
  struct Node {
    Key key;
    std::map<Covering, std::vector<Edge>> edges = {};
  };

  /// Adds the edges for some tokens, which lead to `next` but for the grid and the copy.
  void lay_on_grid(std::uint32_t tokens, const Key& next, std::vector<Edge>& edges) {
    const auto add = [&](std::uint32_t weights, int width, int offset) {
      if (weights_.tables[weights].heaviest() == 0) return;
      const auto node = [&](bool owes_copy) { return node_of({next.nodes, next.sums, offset, owes_copy}); };
      edges.push_back({weights, next.owes_copy ? Copying::no : Copying::either, width, node(next.owes_copy)});
      if (next.owes_copy) edges.push_back({weights, Copying::yes, width, node(false)});
    };
    if (grid_.size() == 0) add(tokens, 1, 0);
    if (next.offset == grid_.size()) return;
    for (const Grid::Span& span : grid_.spans[static_cast<std::size_t>(next.offset)])
      add(weights_.multiply(tokens, grid_weights_.at(span.weights)), span.width, next.offset + span.width);
  }

  std::uint32_t node_of(const Key& key) {
    const auto [entry, added] = numbers_.try_emplace(key, nodes_.size());
    if (added) nodes_.push_back({key});
    if (nodes_.size() > most_nodes)
      throw LimitError("the phrases and patterns combine in too many ways to follow; require fewer at once");
    return entry->second;
  }

  /// The tokens that lead to each combination of the acceptors' nodes, as weights.
  const std::map<Targets, std::uint32_t>& groups(const Targets& nodes) {
    const auto [entry, added] = groups_.try_emplace(nodes);
    if (added)
      for (const auto& [targets, tokens] : group_tokens(nodes)) entry->second.emplace(targets, weights_.add(tokens));
    return entry->second;
  }

  std::map<Targets, TokenWeights> group_tokens(const Targets& nodes) const {
    std::vector<const ByToken<int>*> next(nodes.size());
    std::set<Token> listed;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      next[i] = &acceptors_[i].nodes[static_cast<std::size_t>(nodes[i])].next;
      for (const auto& [token, target] : next[i]->listed) listed.insert(token);
    }
    const auto after = [&](Token token) { return mapped(next, [&](auto* node) { return (*node)(token); }); };
    const Targets usual = after(unknown_token);
    std::map<Targets, TokenWeights> groups{{usual, {1}}};
    for (const Token token : listed) {
      const Targets target = after(token);
      if (target == usual) continue;
      groups.at(usual).listed.emplace_back(token, 0);
      groups.try_emplace(target, TokenWeights{0}).first->second.listed.emplace_back(token, 1);
    }
    std::erase_if(groups, [](const auto& group) { return contains(group.first, Acceptor::reject); });
    return groups;
  }

  const std::vector<Acceptor>& acceptors_;
  const Grid& grid_;
  WeightTables& weights_;
  RunningSums sums_;
  std::map<Targets, std::map<Targets, std::uint32_t>> groups_;
  std::vector<std::uint32_t> grid_weights_;
  std::deque<Node> nodes_;
  std::map<Key, std::uint32_t> numbers_;
};

}  // namespace maxorder
