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

}  // namespace maxorder
