#include "src/constraints/screen.hpp"

#include "src/constraints/placement.hpp"
#include "src/support/remedies.hpp"

namespace maxorder {

bool Screen::meets_conditions(std::span<const Token> sequence) const {
  return std::ranges::all_of(conditions_, [&](const auto& condition) { return condition->holds(sequence); });
}

bool Screen::passes(std::span<const Token> sequence) const {
  return meets_conditions(sequence) &&
         (!proofreader_.is_needed() || proofreader_.passes(sequence, line_breaks(constraints_, sequence)));
}

bool Screen::may_go_on(std::span<const Token> prefix, std::size_t length) const {
  return std::ranges::all_of(conditions_,
                             [&](const auto& condition) { return condition->may_go_on(prefix, length); }) &&
         proofreader_.may_go_on(prefix);
}

TooRare Screen::too_rare() const {
  Wording cause = "nearly every sample ";
  for (const char* verb = "breaks "; const auto& condition : conditions_)
    cause += {std::exchange(verb, " or "), condition->name()};
  if (proofreader_.is_needed()) cause += {conditions_.empty() ? "" : ", or ", "has a copy that shows only in print"};
  return TooRare(cause, {remedy::run("solve"), remedy::lower("length")});
}

}  // namespace maxorder
