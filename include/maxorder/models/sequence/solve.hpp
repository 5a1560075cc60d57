#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>

#include "maxorder/models/sequence/model.hpp"
#include "maxorder/models/sequence/post.hpp"

namespace maxorder {

/// The limit for the length of a sequence under search, where every clone holds every variable.
inline constexpr int longest_search = 20'000;

struct SolveOptions {
  static constexpr std::uint64_t all = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t count = 1;
  bool best = false;  ///< The most probable solutions, in order.
  Propagator propagator = Propagator::automatic;
  Branching branching = Branching::bp;
  std::uint64_t seed = 0;
  /// The user's own constraints. Any branchers that it posts run after the tokens'.
  Post post = {};
  /// Asked between nodes and trials, by one thread at a time. Search ends when it returns true.
  std::function<bool()> stop = {};
};

struct SolveReport {
  std::uint64_t solutions = 0;
  std::uint64_t nodes = 0;
  std::uint64_t failures = 0;
  bool stopped = false;  ///< If not, fewer solutions than were asked for are all that there are.
  /// What stood for the automaton: "max_order", "extensional" or "follow", or two of them with a "+" between. Empty if
  /// the best were found without search.
  std::string posted = {};
  /// If a search for the best was stopped, it has handed over the best that it had found. No solution's log weight
  /// passes the first one's by more than this.
  std::optional<double> gap = {};
};

/// Gives `receive` each solution as it is found. None comes twice.
SolveReport solve(const Problem& problem, const SolveOptions& options,
                  const std::function<void(const Sequence&)>& receive);

/// A `Judge` for `explain` that searches for a short while where messages cannot tell.
std::optional<bool> has_solution(const Problem& problem);

}  // namespace maxorder
