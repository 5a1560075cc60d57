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

/// All acceptors of a request, and whether its required copy has come, run side by side. Built only as far as it is
/// walked. It starts in node 0.
class Product {
 public:
  struct Edge {
    TokenWeights tokens;  ///< 1 for those that take it.
    Copying copying;
    std::uint32_t next;
  };

  explicit Product(const Constraints& constraints);

  const std::vector<Edge>& edges(std::uint32_t node);
  bool is_final(std::uint32_t node) const;

 private:
  using Key = std::vector<int>;  // a node of each acceptor, then 1 while the copy is still owed
  struct Node {
    Key key;
    std::optional<std::vector<Edge>> edges;
  };

  std::uint32_t node_of(const Key& key);
  std::map<Key, TokenWeights> group_tokens(const Key& key) const;

  const std::vector<Acceptor>& acceptors_;
  std::deque<Node> nodes_;
  std::map<Key, std::uint32_t> numbers_;
};

}  // namespace maxorder
