#include "maxorder/constraints/token_weights.hpp"

namespace maxorder {

TokenWeights operator*(const TokenWeights& a, const TokenWeights& b) {
  TokenWeights product{a.otherwise * b.otherwise};
  for (auto i = a.listed.begin(), j = b.listed.begin(); i != a.listed.end() || j != b.listed.end();) {
    const bool in_a = i != a.listed.end() && (j == b.listed.end() || i->first <= j->first);
    const bool in_b = j != b.listed.end() && (i == a.listed.end() || j->first <= i->first);
    const Token token = in_a ? i->first : j->first;
    const double both = (in_a ? i++->second : a.otherwise) * (in_b ? j++->second : b.otherwise);
    if (both != product.otherwise) product.listed.emplace_back(token, both);
  }
  return product;
}

TokenWeights only(Sequence tokens) {
  std::ranges::sort(tokens);
  TokenWeights weights{0};
  for (const Token token : tokens)
    if (weights.listed.empty() || weights.listed.back().first != token) weights.listed.emplace_back(token, 1);
  return weights;
}

WeightTable::WeightTable(TokenWeights weights)
    : sparse_(std::move(weights)), lightest_(sparse_.otherwise), heaviest_(sparse_.otherwise) {
  const auto& listed = sparse_.listed;
  if (listed.size() > 4 && static_cast<std::size_t>(listed.back().first) < 256 * listed.size())
    dense_.assign(static_cast<std::size_t>(listed.back().first) + 1, sparse_.otherwise);
  for (const auto& [token, weight] : listed) {
    if (weight > 0 && (weight < lightest_ || lightest_ == 0)) lightest_ = weight;
    heaviest_ = std::max(heaviest_, weight);
    if (!dense_.empty()) dense_[static_cast<std::size_t>(token)] = weight;
  }
}

std::uint32_t WeightTables::add(const TokenWeights& weights) {
  const auto [entry, added] = numbers_.try_emplace(weights, tables.size());
  if (added) tables.emplace_back(weights);
  return entry->second;
}

std::uint32_t WeightTables::multiply(std::uint32_t a, std::uint32_t b) {
  if (a == ones || b == ones) return a == ones ? b : a;
  const auto [entry, added] = products_.try_emplace({a, b});
  if (added) entry->second = add(tables[a].sparse() * tables[b].sparse());
  return entry->second;
}

}  // namespace maxorder
