#include "maxorder/constraints/screen.hpp"

#include <algorithm>

#include "maxorder/constraints/placement.hpp"

namespace maxorder {

bool Screen::passes(std::span<const Token> sequence) const {
  return constraints_.passes(sequence) &&
         (!proofreader_.is_needed() || proofreader_.passes(sequence, line_breaks(constraints_, sequence)));
}

bool Screen::may_go_on(std::span<const Token> prefix, std::size_t length) const {
  const auto longest = std::min(static_cast<std::size_t>(constraints_.cycle_period), prefix.size() / 2);
  for (std::size_t period = 1; period <= longest; ++period)
    if (closes_cycle(prefix.first(prefix.size() - 1), period) == prefix.back()) return false;
  const auto& characters = constraints_.characters;
  if (characters && characters->typesetter.least_characters(prefix, std::max(length, prefix.size())) > characters->max)
    return false;
  return proofreader_.may_go_on(prefix);
}

}  // namespace maxorder
