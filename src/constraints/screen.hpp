#pragma once

#include "maxorder/constraints/constraints.hpp"
#include "maxorder/support/error.hpp"
#include "src/constraints/placement.hpp"
#include "src/printing/proofreader.hpp"

namespace maxorder {

/// The part of `Problem::accepts` that is left for a sequence that the automaton and the plan allow: the conditions,
/// and the max order of the printed text.
class Screen {
 public:
  Screen(const Automaton& automaton, Constraints constraints)
      : proofreader_(automaton.proofreader()), constraints_(std::move(constraints)) {}

  const Constraints& constraints() const { return constraints_; }
  const Conditions& conditions() const { return conditions_; }
  /// Whether it can refuse anything.
  bool is_needed() const { return !conditions_.empty() || proofreader_.is_needed(); }
  /// A sequence passes if this holds for stretches of it that together hold each two neighbours.
  bool is_sure_of(std::span<const Token> stretch) const {
    return conditions_.empty() && proofreader_.reads_as_drawn(stretch);
  }

  bool meets_conditions(std::span<const Token> sequence) const {
    return std::ranges::all_of(conditions_, [&](const auto& condition) { return condition->holds(sequence); });
  }

  bool passes(std::span<const Token> sequence) const {
    return meets_conditions(sequence) &&
           (!proofreader_.is_needed() || proofreader_.passes(sequence, line_breaks(constraints_, sequence)));
  }

  /// As `Condition::may_go_on`.
  bool may_go_on(std::span<const Token> prefix, std::size_t length) const {
    const auto allows = [&](const auto& condition) { return condition->may_go_on(prefix, length); };
    return std::ranges::all_of(conditions_, allows) && proofreader_.may_go_on(prefix);
  }

  /// For when it has refused too many.
  TooRare too_rare() const {
    Wording cause = "nearly every sample ";
    for (const char* verb = "breaks "; const auto& condition : conditions_)
      cause += {std::exchange(verb, " or "), condition->name()};
    if (proofreader_.is_needed()) cause += {conditions_.empty() ? "" : ", or ", "has a copy that shows only in print"};
    return TooRare(cause, {Remedy::run("solve"), Remedy::lower("length")});
  }

 private:
  Proofreader proofreader_;
  Constraints constraints_;
  Conditions conditions_ = constraints_.conditions();
};

}  // namespace maxorder
