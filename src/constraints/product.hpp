#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "maxorder/constraints/constraints.hpp"
#include "maxorder/support/error.hpp"
#include "src/constraints/weight_table.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {

/// Whether a step must end a copy of the required length.
enum class Copying : std::uint32_t { either, no, yes };

/// A request's acceptors, its grid, and whether its required copy has come, run side by side. Built only as far as it
/// is walked. It starts in node 0.
class Product {
 public:
  struct Edge {
    std::uint32_t weights;
    Copying copying;
    int width;
    std::uint32_t next;
  };

  Product(const Constraints& constraints, WeightTables& weights)
      : acceptors_(constraints.acceptors), grid_(constraints.grid), weights_(weights) {
    std::ranges::for_each(acceptors_, check_nodes);
    for (const TokenWeights& tokens : grid_.weights) grid_weights_.push_back(weights.add(tokens));
    node_of({Targets(acceptors_.size(), 0), 0, constraints.min_copy > 0});
  }

  const std::vector<Edge>& edges(std::uint32_t node) {
    if (nodes_[node].edges) return *nodes_[node].edges;
    const Key& key = nodes_[node].key;
    std::vector<Edge> edges;
    for (const auto& group : group_tokens(key.nodes)) {
      const auto add = [&](std::uint32_t weights, int width, int offset) {
        const Copying copying = key.owes_copy ? Copying::no : Copying::either;
        edges.push_back({weights, copying, width, node_of({group.first, offset, key.owes_copy})});
        if (key.owes_copy) edges.push_back({weights, Copying::yes, width, node_of({group.first, offset, false})});
      };
      const std::uint32_t tokens = weights_.add(group.second);
      if (grid_.size() == 0) add(tokens, 1, 0);
      if (key.offset == grid_.size()) continue;
      for (const Grid::Span& span : grid_.spans[static_cast<std::size_t>(key.offset)])
        add(weights_.multiply(tokens, grid_weights_.at(span.weights)), span.width, key.offset + span.width);
    }
    return nodes_[node].edges.emplace(std::move(edges));
  }

  bool is_final(std::uint32_t node) const {
    const Key& key = nodes_[node].key;
    for (std::size_t i = 0; i < acceptors_.size(); ++i)
      if (!acceptors_[i].nodes[static_cast<std::size_t>(key.nodes[i])].is_final) return false;
    return !key.owes_copy && key.offset == grid_.size();
  }

 private:
  static constexpr std::size_t most_nodes = 100'000;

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
    int offset;
    bool owes_copy;
    auto operator<=>(const Key&) const = default;
  };
  struct Node {
    Key key;
    std::optional<std::vector<Edge>> edges;
  };

  std::uint32_t node_of(const Key& key) {
    const auto [entry, added] = numbers_.try_emplace(key, nodes_.size());
    if (added) nodes_.push_back({key, std::nullopt});
    if (nodes_.size() > most_nodes)
      throw LimitError("the phrases and patterns combine in too many ways to follow; require fewer at once");
    return entry->second;
  }

  /// The tokens that lead to each combination of the acceptors' nodes.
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
  std::vector<std::uint32_t> grid_weights_;
  std::deque<Node> nodes_;
  std::map<Key, std::uint32_t> numbers_;
};

}  // namespace maxorder
