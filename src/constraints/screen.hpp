#pragma once

#include <span>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

inline constexpr const char* rejection_gave_up =
    "nearly every sample has the wrong length in characters, a cycle, or a copy that shows only in print; "
    "use `solve`, or shorten the length";

/// The last word on a sequence that the automaton and the plan allow: the constraints that messages cannot follow, and
/// the max order of the printed text.
class Screen {
 public:
  Screen(const Automaton& automaton, Constraints constraints)
      : proofreader_(automaton.proofreader()), constraints_(std::move(constraints)) {}

  const Constraints& constraints() const { return constraints_; }
  /// Whether it can refuse anything, leaving aside what needs search.
  bool is_needed() const { return constraints_.needs_rejection() || proofreader_.is_needed(); }

  /// A sequence passes if this holds for stretches of it that together hold each two neighbours.
  bool is_sure_of(std::span<const Token> stretch) const {
    return !constraints_.needs_rejection() && !constraints_.needs_search() && proofreader_.reads_as_drawn(stretch);
  }

  bool passes(std::span<const Token> sequence) const;
  /// False only if no sequence of at least `length` tokens that starts so passes. Shorter prefixes are taken as
  /// checked.
  bool may_go_on(std::span<const Token> prefix, std::size_t length) const;

 private:
  Proofreader proofreader_;
  Constraints constraints_;
};

}  // namespace maxorder
