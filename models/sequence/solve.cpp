#include "maxorder/models/sequence/solve.hpp"

#include <chrono>
#include <deque>
#include <fmt/format.h>
#include <mutex>

#include "maxorder/inference/ranking.hpp"
#include "maxorder/request/explain.hpp"
#include "maxorder/support/error.hpp"
#include "models/sequence/optimise.hpp"
#include "models/sequence/searcher.hpp"
#include "src/support/interner.hpp"
#include "src/support/parallel.hpp"

namespace maxorder {
namespace {

using Receive = std::function<void(const Sequence&)>;

/// Where the brancher has messages for many lengths or for totals, and nothing reaches ahead of it, `max_order` would
/// repeat their work.
Propagator propagator_for(const Problem& problem, const SolveOptions& options) {
  const Constraints& constraints = problem.constraints;
  const bool has_messages = options.best || options.branching == Branching::bp;
  const bool has_much = constraints.unary.min_length() < constraints.unary.max_length() ||
                        !constraints.totals.empty() || constraints.needs_search();
  const bool is_repeated = has_messages && has_much && !constraints.reaches_ahead() && !options.post;
  return options.propagator == Propagator::automatic && is_repeated ? Propagator::messages : options.propagator;
}

class Search {
 public:
  Search(const Problem& problem, const SolveOptions& options, const Receive& receive)
      : poster_(problem, propagator_for(problem, options)), options_(options), receive_(receive) {
    if (options.stop)
      options_.stop = [&] {
        const std::scoped_lock lock(asking_);
        return options.stop();
      };
    searchers_.emplace_back(poster_, options_, 0);
    checkpoint("searching");
  }

  SolveReport run() {
    if (options_.branching != Branching::lex && options_.count != SolveOptions::all)
      while (!dive()) climb();
    while (!enumerate()) climb();
    checkpoint();
    report_.solutions = solutions_;
    report_.stopped = is_stopped();
    report_.posted = poster_.posted(/*with_bound=*/false);
    dismiss_searchers();
    return report_;
  }

 private:
  using Dives = std::vector<std::optional<Sequence>>;

  void dismiss_searchers() {
    for (const Searcher& searcher : searchers_) {
      report_.nodes += searcher.report.nodes;
      report_.failures += searcher.report.failures;
    }
    searchers_.clear();
  }

  /// Starts again with messages that follow more of the totals.
  void climb() {
    dismiss_searchers();
    poster_.climb(poster_.cost_of_climbing());
    searchers_.emplace_back(poster_, options_, 0);
  }

  double work() const {
    double sum = 0;
    for (const Searcher& searcher : searchers_) sum += searcher.work();
    return sum;
  }

  bool is_stopped() const {
    return std::ranges::any_of(searchers_, [](const Searcher& searcher) { return searcher.report.stopped; });
  }
  bool is_done() const { return solutions_ >= options_.count || is_stopped(); }

  void emit(const Sequence& solution) {
    receive_(solution);
    checkpoint("searching", ++solutions_, options_.count == SolveOptions::all ? 0 : options_.count);
  }

  /// Depth-first search would vary only the ending, so each solution starts from the root, until few are left.
  /// Gecode's `RBS` has one root, where each of these restarts draws a length, and so a root, anew.
  /// Searchers join as the work comes to repay their roots. They take even turns, so threads change nothing.
  /// False if the work since the last solution has come to cost as much as the next rung.
  bool dive() {
    constexpr int patience = 24;
    constexpr std::size_t dives_a_turn = 4;
    const auto has_lengths = [](const Searcher& searcher) { return !searcher.lengths.empty(); };
    const Gecode::Search::CutoffGeometric first_cutoff(/*scale=*/64, /*base=*/1.1);
    Gecode::Search::CutoffGeometric cutoff = first_cutoff;
    std::size_t dives = 0;
    double work_at_last = 0;
    for (int repeats = 0; repeats < patience && std::ranges::all_of(searchers_, has_lengths) && !is_done();) {
      if (work() - work_at_last > poster_.cost_of_climbing()) return false;
      if (const std::size_t count = searchers_.size(); count < most_searchers_ && repays_more_searchers(dives))
        while (searchers_.size() < 2 * count) searchers_.emplace_back(poster_, options_, searchers_.size());
      for (const Dives& turn : take_turns(searchers_.size() > 1 && cutoff() == first_cutoff() ? dives_a_turn : 1,
                                          static_cast<double>(cutoff())))
        for (const std::optional<Sequence>& found : turn) {
          ++dives;
          ++cutoff;
          if (found) cutoff = first_cutoff, work_at_last = work();
          if (!found || solutions_ == options_.count) continue;
          repeats = seen_.insert(*found) ? 0 : repeats + 1;
          if (repeats == 0) emit(*found);
        }
    }
    if (!std::ranges::all_of(searchers_, has_lengths)) searchers_[0].lengths.clear();
    return true;
  }

  /// A root takes many passes over the automaton if it has `max_order`. So does a dive, if a constraint reaches ahead.
  bool repays_more_searchers(std::size_t dives) const {
    constexpr std::size_t dives_a_root = 12;
    constexpr std::size_t nodes_a_root = 12'000;
    const Searcher& first = searchers_[0];
    const std::size_t roots = searchers_.size() * first.lengths.size();
    if (poster_.propagator() == Propagator::native && !poster_.problem().constraints.reaches_ahead())
      return first.report.nodes >= roots * nodes_a_root;
    return dives / searchers_.size() >= roots * dives_a_root;
  }

  std::vector<Dives> take_turns(std::size_t dives, double cutoff) {
    std::vector<Dives> turns(searchers_.size());
    // Messages that are not all at hand would be worked out again whenever two searchers needed different ones.
    const bool can_share = !needs_guide(poster_, options_) || poster_.guide()->is_whole();
    in_parallel(turns.size(), can_share ? 1 : turns.size(), [&](std::size_t i) {
      Searcher& searcher = searchers_[i];
      while (turns[i].size() < dives && !searcher.lengths.empty() && !searcher.report.stopped)
        turns[i].push_back(searcher.dive(cutoff));
    });
    return turns;
  }

  /// False if its failures have come to cost as much as the next rung.
  bool enumerate() {
    Searcher& searcher = searchers_[0];
    const double effort = poster_.cost_of_climbing() + searcher.work();
    // Search meets a sequence again for each way that it lies on a grid, a user's branchers may come back to it, and so
    // does a search on the next rung.
    const bool may_repeat = poster_.has_grid() || options_.post || std::isfinite(effort);
    const auto visit = [&](const Sequence& solution) {
      if (may_repeat ? seen_.insert(solution) : !seen_.contains(solution)) emit(solution);
      return solutions_ < options_.count;
    };
    for (auto length = searcher.lengths.begin(); length != searcher.lengths.end() && !is_done(); ++length)
      if (!searcher.enumerate(*length, effort, visit)) return is_done();
    return true;
  }

  Poster poster_;
  SolveOptions options_;
  const Receive& receive_;
  // The user's constraints may not be made for threads, and `extensional` is too large to have twice.
  std::size_t most_searchers_ = options_.post || options_.propagator == Propagator::extensional ? 1 : 4;
  std::mutex asking_;
  std::deque<Searcher> searchers_;
  SequenceSet seen_;
  std::uint64_t solutions_ = 0;
  SolveReport report_;  // of the searchers that are gone
};

SolveReport rank(const Problem& problem, const SolveOptions& options, const Receive& receive) {
  Ranking ranking = Ranking::best_first(problem.automaton, problem.constraints);
  SolveReport report;
  for (; report.solutions < options.count && !(report.stopped = options.stop && options.stop()); ++report.solutions) {
    const std::optional<Sequence> solution = ranking.next();
    if (!solution) break;
    receive(*solution);
  }
  return report;
}

}  // namespace

SolveReport solve(const Problem& problem, const SolveOptions& options, const Receive& receive) {
  const Constraints& constraints = problem.constraints;
  if (options.count == 0) return {};
  const bool is_plain = !options.post && constraints.conditions().empty() && constraints.grid.size() == 0;
  if (options.best && is_plain && options.propagator == Propagator::automatic &&
      Ladder(problem.automaton, constraints).is_whole_cheap())
    return rank(problem, options, receive);
  if (constraints.unary.max_length() > longest_search)
    throw LimitError(fmt::format("search takes at most {} tokens", longest_search), {Remedy::run("sample")});
  if (options.best) return optimise(problem, options, propagator_for(problem, options), receive);
  return Search(problem, options, receive).run();
}

std::optional<bool> has_solution(const Problem& problem) {
  if (const std::optional<bool> known = has_mass(problem)) return known;
  if (problem.constraints.unary.max_length() > longest_search) return std::nullopt;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  const auto is_late = [&] { return std::chrono::steady_clock::now() > deadline; };
  const SolveReport report = solve(problem, {.stop = is_late}, [](const Sequence&) {});
  if (report.solutions == 0 && report.stopped) return std::nullopt;
  return report.solutions > 0;
}

}  // namespace maxorder
