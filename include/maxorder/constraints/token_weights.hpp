#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "maxorder/corpus/token.hpp"

namespace maxorder {

/// A function of the token that has one value nearly everywhere.
template <class Value>
struct ByToken {
  Value otherwise;
  std::vector<std::pair<Token, Value>> listed = {};  ///< In order of token.

  Value operator()(Token token) const {
    const auto entry = std::ranges::lower_bound(listed, token, {}, &std::pair<Token, Value>::first);
    return entry != listed.end() && entry->first == token ? entry->second : otherwise;
  }

  auto operator<=>(const ByToken&) const = default;
};

/// A weight for every token. 0 forbids it.
using TokenWeights = ByToken<double>;

TokenWeights operator*(const TokenWeights& a, const TokenWeights& b);

/// 1 for these tokens, and 0 for all others.
TokenWeights only(Sequence tokens);

/// Weights made ready for quick look-up.
class WeightTable {
 public:
  explicit WeightTable(TokenWeights weights);

  double operator()(Token token) const {
    return static_cast<std::size_t>(token) < dense_.size() ? dense_[static_cast<std::size_t>(token)] : sparse_(token);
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
  std::uint32_t add(const TokenWeights& weights);
  std::uint32_t multiply(std::uint32_t a, std::uint32_t b);

  std::vector<WeightTable> tables;

 private:
  std::map<TokenWeights, std::uint32_t> numbers_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> products_;
};

}  // namespace maxorder
