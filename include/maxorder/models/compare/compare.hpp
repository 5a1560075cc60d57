#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "maxorder/models/sequence/post.hpp"
#include "maxorder/request/request.hpp"
#include "maxorder/support/context.hpp"

namespace maxorder {

struct CompareOptions {
  std::uint64_t count = 10'000;  ///< Sequences to ask of each method.
  double seconds = 3;            ///< The time budget of each method.
  double megabytes = 2000;       ///< Its memory budget.
  std::uint64_t seed = 0;
  Post post = {};          ///< The user's own constraints, as in `SolveOptions`.
  Progress progress = {};  ///< By default the context's.
};

/// How one method did, on one thread.
struct MethodResult {
  std::string method;
  std::string failure = {};  ///< If not empty, why it gave no sequence.
  std::uint64_t sequences = 0;
  double setup_seconds = 0;  ///< Up to its first sequence, not counting the automaton, which all share.
  double per_second = 0;     ///< From then on.
  double megabytes = 0;      ///< In the arrays that it held, beside the automaton. For `extensional`, an estimate.
  std::optional<std::uint64_t> nodes = {};
  std::optional<std::uint64_t> failures = {};
  std::string posted = {};  ///< By a search, as in `SolveReport`.
  double distinct = 0;
  double mean_logp = 0;
  /// The total variation between its token frequencies and the exact marginals, averaged over the positions.
  std::optional<double> marginal_distance = {};
  /// The same for as many exact samples. If fewer of those could be drawn, both are measured on that many.
  std::optional<double> noise_distance = {};
};

/// Runs bp, reject, walk, native-bp, native-random, native-lex and extensional. Where messages cannot follow all the
/// constraints, the first three reject what breaks the rest, and so does the exact reference. Throws NoSolution if
/// messages or search prove that there is none.
///
/// Each method keeps to the budgets, and the reference to the same memory and at most eight times the time.
std::vector<MethodResult> compare(const Problem& problem, const CompareOptions& options = {});

/// Which of the methods suits the request, by what they did, in a sentence or two.
std::string advice_on(const std::vector<MethodResult>& results);

}  // namespace maxorder
