#include "maxorder/constraints/token_weights.hpp"

namespace maxorder {

TokenWeights operator*(const TokenWeights& a, const TokenWeights& b) {
  TokenWeights product{a.otherwise * b.otherwise};
  for (const TokenWeights* factor : {&a, &b})
    for (const auto& [token, weight] : factor->listed)
      if (const double both = a(token) * b(token); both != product.otherwise) product.listed.emplace_back(token, both);
  std::ranges::sort(product.listed);
  product.listed.erase(std::unique(product.listed.begin(), product.listed.end()), product.listed.end());
  return product;
}

std::pair<double, double> weight_range(const TokenWeights& weights) {
  double least = weights.otherwise;
  double greatest = weights.otherwise;
  for (const auto& [token, weight] : weights.listed) {
    if (weight > 0 && (weight < least || least == 0)) least = weight;
    greatest = std::max(greatest, weight);
  }
  return {least, greatest};
}

}  // namespace maxorder
