#include "propagators/learning/trials.hpp"

namespace maxorder {

Unary domains_of(std::span<const View> x, int tokens) {
  const auto reach = [&](const auto& is_past_the_end) {
    return std::max(static_cast<int>(std::ranges::find_if(x, is_past_the_end) - x.begin()), 1);
  };
  Unary unary(reach([](View variable) { return variable.min() < 0; }),
              reach([](View variable) { return variable.max() < 0; }));
  for (int position = 0; position < unary.max_length(); ++position) {
    const View variable = x[static_cast<std::size_t>(position)];
    if (variable.range() && variable.min() <= 0 && variable.max() >= tokens - 1) continue;
    Membership in_domain(variable);
    const bool is_certain = position < unary.min_length();
    Sequence allowed;
    for (Token token = 0; token < tokens; ++token)
      if (in_domain(token))
        allowed.push_back(token);
      else if (!is_certain)
        unary.ban(position, token);
    if (is_certain) unary.restrict(position, std::move(allowed));  // which would rule the shorter lengths out
  }
  return unary;
}

}  // namespace maxorder
