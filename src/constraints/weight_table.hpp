#pragma once

#include <map>

#include "maxorder/constraints/token_weights.hpp"

namespace maxorder {

/// Weights made ready for quick look-up.
class WeightTable {
 public:
  explicit WeightTable(TokenWeights weights)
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

  double operator()(Token token) const {
    return static_cast<std::size_t>(token) < dense_.size() ? dense_[static_cast<std::size_t>(token)] : sparse_(token);
  }
  /// Calls `visit(token, weight)` for each of so many tokens whose weight is above 0.
  void for_each_allowed(std::size_t tokens, const auto& visit) const {
    auto listed = sparse_.listed.begin();
    for (std::size_t token = 0; token < tokens; ++token) {
      const std::size_t next = listed == sparse_.listed.end() ? tokens : static_cast<std::size_t>(listed->first);
      if (sparse_.otherwise == 0 && (token = next) == tokens) return;
      if (const double weight = token == next ? listed++->second : sparse_.otherwise; weight > 0) visit(token, weight);
    }
  }
  const TokenWeights& sparse() const { return sparse_; }
  double lightest() const { return lightest_; }  ///< Of the weights above 0.
  double heaviest() const { return heaviest_; }

 private:
  TokenWeights sparse_;
  std::vector<double> dense_;
  double lightest_;
  double heaviest_;
};

/// Numbers distinct weights, and remembers their products.
class WeightTables {
 public:
  static constexpr std::uint32_t ones = 0;

  WeightTables() { add({1}); }

  std::uint32_t add(const TokenWeights& weights) {
    const auto [entry, added] = numbers_.try_emplace(weights, tables.size());
    if (added) tables.emplace_back(weights);
    return entry->second;
  }

  std::uint32_t multiply(std::uint32_t a, std::uint32_t b) {
    if (a == ones || b == ones) return a == ones ? b : a;
    const auto [entry, added] = products_.try_emplace({a, b});
    if (added) entry->second = add(tables[a].sparse() * tables[b].sparse());
    return entry->second;
  }

  std::vector<WeightTable> tables;

 private:
  std::map<TokenWeights, std::uint32_t> numbers_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> products_;
};

}  // namespace maxorder
