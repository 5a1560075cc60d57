#pragma once

#include "maxorder/constraints/constraints.hpp"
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

  bool meets_conditions(std::span<const Token> sequence) const;
  bool passes(std::span<const Token> sequence) const;
  /// As `Condition::may_go_on`.
  bool may_go_on(std::span<const Token> prefix, std::size_t length) const;
  /// For when it has refused too many.
  TooRare too_rare() const;

 private:
  Proofreader proofreader_;
  Constraints constraints_;
  Conditions conditions_ = constraints_.conditions();
};

}  // namespace maxorder
