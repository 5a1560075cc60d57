#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "maxorder/constraints/constraints.hpp"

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

  Product(const Constraints& constraints, WeightTables& weights);

  const std::vector<Edge>& edges(std::uint32_t node);
  bool is_final(std::uint32_t node) const;

 private:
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

  std::uint32_t node_of(const Key& key);
  std::map<Targets, TokenWeights> group_tokens(const Targets& nodes) const;

  const std::vector<Acceptor>& acceptors_;
  const Grid& grid_;
  WeightTables& weights_;
  std::vector<std::uint32_t> grid_weights_;
  std::deque<Node> nodes_;
  std::map<Key, std::uint32_t> numbers_;
};

}  // namespace maxorder
