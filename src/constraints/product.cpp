#include "maxorder/constraints/product.hpp"

#include <set>

#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

void check(const Acceptor& acceptor) {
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

}  // namespace

Product::Product(const Constraints& constraints) : acceptors_(constraints.acceptors) {
  std::ranges::for_each(acceptors_, check);
  Key start(acceptors_.size(), 0);
  start.push_back(constraints.min_copy > 0 ? 1 : 0);
  node_of(start);
}

std::uint32_t Product::node_of(const Key& key) {
  const auto [entry, added] = numbers_.try_emplace(key, nodes_.size());
  if (added) nodes_.push_back({key, std::nullopt});
  return entry->second;
}

bool Product::is_final(std::uint32_t node) const {
  const Key& key = nodes_[node].key;
  for (std::size_t i = 0; i < acceptors_.size(); ++i)
    if (!acceptors_[i].nodes[static_cast<std::size_t>(key[i])].is_final) return false;
  return key.back() == 0;
}

/// The tokens that lead to each combination of the acceptors' nodes.
std::map<Product::Key, TokenWeights> Product::group_tokens(const Key& key) const {
  const auto next = [&](std::size_t i) -> const auto& { return acceptors_[i].nodes[static_cast<std::size_t>(key[i])].next; };
  const auto after = [&](Token token) {
    Key moved = key;
    for (std::size_t i = 0; i < acceptors_.size(); ++i) moved[i] = next(i)(token);
    return moved;
  };
  std::set<Token> listed;
  for (std::size_t i = 0; i < acceptors_.size(); ++i)
    for (const auto& [token, target] : next(i).listed) listed.insert(token);

  const Key usual = after(unknown_token);
  std::map<Key, TokenWeights> groups{{usual, {1}}};
  for (const Token token : listed) {
    const Key target = after(token);
    if (target == usual) continue;
    groups.at(usual).listed.emplace_back(token, 0);
    groups.try_emplace(target, TokenWeights{0}).first->second.listed.emplace_back(token, 1);
  }
  std::erase_if(groups, [](const auto& group) { return std::ranges::count(group.first, Acceptor::reject) > 0; });
  return groups;
}

const std::vector<Product::Edge>& Product::edges(std::uint32_t node) {
  if (nodes_[node].edges) return *nodes_[node].edges;
  std::vector<Edge> edges;
  for (const auto& [target, tokens] : group_tokens(nodes_[node].key)) {
    const bool owed = target.back() != 0;
    edges.push_back({tokens, owed ? Copying::no : Copying::either, node_of(target)});
    if (!owed) continue;
    Key paid = target;
    paid.back() = 0;
    edges.push_back({tokens, Copying::yes, node_of(paid)});
  }
  return nodes_[node].edges.emplace(std::move(edges));
}

}  // namespace maxorder
