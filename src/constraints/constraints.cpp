#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

Token closes_cycle(std::span<const Token> prefix, std::size_t period) {
  if (prefix.size() + 1 < 2 * period) return unknown_token;
  const auto both = prefix.last(2 * period - 1);
  return std::ranges::equal(both.first(period - 1), both.last(period - 1)) ? both[period - 1] : unknown_token;
}

bool Constraints::passes(std::span<const Token> sequence) const {
  for (std::size_t period = 1; period <= std::min(static_cast<std::size_t>(cycle_period), sequence.size() / 2);
       ++period)
    for (std::size_t i = period, matched = 0; i < sequence.size(); ++i)
      if ((matched = sequence[i] == sequence[i - period] ? matched + 1 : 0) == period) return false;
  if (!characters) return true;
  const std::size_t size = characters->typesetter.characters(sequence);
  return size >= characters->min && size <= characters->max;
}

double Constraints::log_weight(std::span<const Token> sequence) const {
  return unary.log_weight(sequence) + (grid.size() > 0 ? grid.fit(sequence).heaviest.log() : 0);
}

}  // namespace maxorder
