#pragma once

#include "maxorder/constraints/constraints.hpp"
#include "maxorder/support/error.hpp"
#include "src/constraints/placement.hpp"
#include "src/constraints/tally.hpp"
#include "src/printing/proofreader.hpp"

namespace maxorder {

/// The part of `Problem::accepts` that is left for a sequence that the automaton and the plan allow: the totals and
/// the conditions that it is given, and the max order of the printed text.
class Screen {
 public:
  Screen(const Automaton& automaton, Constraints constraints)
      : proofreader_(automaton.proofreader()),
        constraints_(std::move(constraints)),
        tally_(constraints_.totals, automaton.vocabulary()) {}

  const Constraints& constraints() const { return constraints_; }
  const Conditions& conditions() const { return conditions_; }
  const Tally& tally() const { return tally_; }
  /// Whether it checks more than the rare copies that show only in print.
  bool rejects_often() const { return !tally_.empty() || !conditions_.empty(); }
  /// Whether it can refuse anything.
  bool is_needed() const { return rejects_often() || proofreader_.is_needed(); }
  /// A sequence passes if this holds for stretches of it that together hold each two neighbours.
  bool is_sure_of(std::span<const Token> stretch) const {
    return !rejects_often() && proofreader_.reads_as_drawn(stretch);
  }

  bool meets_conditions(std::span<const Token> sequence) const {
    const auto holds = [&](const auto& condition) { return condition->holds(sequence); };
    const bool rhymes_on_grid = constraints_.grid.size() > 0 && !constraints_.rhymes.empty();
    return tally_.holds(sequence) && std::ranges::all_of(conditions_, holds) &&
           (!rhymes_on_grid || !widths_of(constraints_, sequence).empty());
  }

  bool passes(std::span<const Token> sequence) const {
    return meets_conditions(sequence) &&
           (!proofreader_.is_needed() || proofreader_.passes(sequence, line_breaks(constraints_, sequence)));
  }

  /// As `Condition::may_go_on`. The totals are left to the caller, which can keep their sums.
  bool may_go_on(std::span<const Token> prefix, std::size_t length) const {
    const auto allows = [&](const auto& condition) { return condition->may_go_on(prefix, length); };
    return std::ranges::all_of(conditions_, allows) && proofreader_.may_go_on(prefix);
  }

  /// For when it has refused too many.
  TooRare too_rare() const {
    Wording cause = "nearly every sample ";
    const char* verb = "breaks ";
    constexpr std::size_t most_named = 3;
    for (const Total& total : std::span(constraints_.totals).first(std::min(most_named, tally_.size())))
      (cause += std::exchange(verb, " or ")) += total.name;
    if (tally_.size() > most_named) cause += " or another total";
    for (const auto& condition : conditions_) cause += {std::exchange(verb, " or "), condition->name()};
    if (!rejects_often()) cause += "has a copy that shows only in print";
    return TooRare(cause, {Remedy::run("solve"), Remedy::lower("length")});
  }

 private:
  Proofreader proofreader_;
  Constraints constraints_;
  Tally tally_;
  Conditions conditions_ = constraints_.conditions();
};

}  // namespace maxorder
