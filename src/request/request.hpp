#pragma once

#include <functional>
#include <string>
#include <vector>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/constraints/constraints.hpp"

namespace maxorder {

/// What the engines take.
struct Problem {
  Automaton automaton;
  Constraints constraints;

  /// Whether a sequence is a solution.
  bool accepts(std::span<const Token> sequence) const;
  /// The natural logarithm of the weight of a solution.
  double log_weight(std::span<const Token> solution) const {
    return automaton.log_weight(solution) + constraints.log_weight(solution);
  }
};

/// One thing that a user asks for, under the name that they would know it by.
struct Rule {
  std::string name;
  std::function<void(AutomatonOptions&, Constraints&)> apply;
};

/// A problem with its rules still apart, so that those that clash can be named.
struct Request {
  Corpus corpus;
  AutomatonOptions options = {};
  int min_length = 10;
  int max_length = 30;
  std::vector<Rule> rules = {};
  /// The steps to spend on making no-goods of cycles, which can then be counted. Beyond that they are rejected.
  std::uint64_t cycle_effort = 1'000'000;

  /// Has the last word on the options, for no-goods that depend on the max order.
  std::function<void(AutomatonOptions&)> adjust = {};

  /// Uses `known` again if it is the automaton that is needed.
  Problem build(const Automaton* known = nullptr) const;
};

}  // namespace maxorder
