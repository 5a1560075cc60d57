#pragma once

// Passes over a plan that keep only what is still to be read.

#include <map>
#include <vector>

#include "src/inference/backward.hpp"

namespace maxorder {

/// By the stage of each start.
using StartMasses = std::map<std::uint32_t, Wide>;

/// `compute(stage, results)` makes one result, and `collect(stage, result)` receives those of the starts.
template <class Result>
void roll(const Plan& plan, const auto& compute, const auto& collect) {
  std::vector<Result> results(plan.stages.size());
  std::vector<bool> is_start(plan.stages.size());
  for (const Plan::Start& start : plan.starts) is_start[start.stage] = true;
  for (std::uint32_t stage = 0; stage < plan.stages.size(); ++stage) {
    results[stage] = compute(stage, results);
    if (is_start[stage]) collect(stage, results[stage]);
    for (const Plan::Move& move : plan.stages[stage].moves)
      if (plan.stages[move.next].last_reader == stage) results[move.next] = {};
    if (plan.stages[stage].last_reader == stage) results[stage] = {};
  }
}

template <class Semiring>
StartMasses start_masses(const Automaton& automaton, const Plan& plan, Backward<Semiring>& backward) {
  StartMasses masses;
  const auto compute = [&](std::uint32_t stage, const auto& known) {
    Message<Semiring> message = backward.compute(stage, [&](std::uint32_t next) { return std::cref(known[next]); });
    message.outlook.reset();
    return message;
  };
  roll<Message<Semiring>>(plan, compute, [&](auto stage, auto& start) { masses[stage] = start.at(automaton.start()); });
  return masses;
}

/// Throws OutOfRange unless raising the tiny values changed the masses by no more than rounding. If `first_pass` cannot
/// tell, a second one drops them instead.
template <class Semiring>
void certify(const Automaton& automaton, const Plan& plan, const Backward<Semiring>& first_pass,
             const StartMasses& raised) {
  if (std::ranges::all_of(raised, [&](const auto& start) { return first_pass.vouches_for(start.first, start.second); }))
    return;
  Backward<Semiring> backward(automaton, plan, Tiny::dropped, first_pass.error());
  const double slack = 1 + first_pass.drift() * static_cast<double>(plan.longest());
  for (const auto& [stage, mass] : start_masses(automaton, plan, backward))
    if (mass * slack < raised.at(stage)) throw OutOfRange();
}

}  // namespace maxorder
