#include "maxorder/models/sequence/solve.hpp"

#include <chrono>
#include <deque>
#include <fmt/format.h>
#include <map>
#include <mutex>

#include "maxorder/inference/ranking.hpp"
#include "maxorder/request/explain.hpp"
#include "maxorder/support/error.hpp"
#include "models/sequence/searcher.hpp"
#include "src/support/interner.hpp"
#include "src/support/parallel.hpp"

namespace maxorder {
namespace {

using Receive = std::function<void(const Sequence&)>;

/// Where the brancher has messages for many lengths, and nothing reaches ahead of it, `max_order` would repeat their
/// work.
Propagator propagator_for(const Problem& problem, const SolveOptions& options) {
  const Constraints& constraints = problem.constraints;
  const bool has_messages = options.best || options.branching == Branching::bp;
  const bool is_repeated = has_messages && constraints.unary.min_length() < constraints.unary.max_length() &&
                           constraints.rhymes.empty() && !options.post;
  return options.propagator == Propagator::automatic && is_repeated ? Propagator::messages : options.propagator;
}

class Search {
 public:
  Search(const Problem& problem, const SolveOptions& options, const Receive& receive)
      : poster_(problem, propagator_for(problem, options), options.best), options_(options), receive_(receive) {
    if (options.stop)
      options_.stop = [&] {
        const std::lock_guard lock(asking_);
        return options.stop();
      };
    searchers_.emplace_back(poster_, options_, 0);
    checkpoint("searching");
  }

  SolveReport run() {
    if (options_.best) {
      branch_and_bound();
    } else {
      if (options_.branching != Branching::lex && options_.count != SolveOptions::all) dive();
      enumerate();
    }
    checkpoint();
    SolveReport sum{.solutions = solutions_, .stopped = is_stopped(), .posted = posted()};
    for (const Searcher& searcher : searchers_) {
      sum.nodes += searcher.report.nodes;
      sum.failures += searcher.report.failures;
    }
    return sum;
  }

 private:
  using Dives = std::vector<std::optional<Sequence>>;

  std::string posted() const {
    if (poster_.propagator() == Propagator::messages) return "follow";
    const std::string name = poster_.propagator() == Propagator::native ? "max_order" : "extensional";
    return poster_.follows_guide() || options_.best ? name + "+follow" : name;
  }

  bool is_stopped() const {
    return std::ranges::any_of(searchers_, [](const Searcher& searcher) { return searcher.report.stopped; });
  }
  bool is_done() const { return solutions_ >= options_.count || is_stopped(); }

  /// Search meets a sequence again for each way that it lies on a grid, and a user's branchers may come back to it.
  bool is_new(const Sequence& solution) {
    return poster_.has_grid() || options_.post ? seen_.insert(solution) : !seen_.contains(solution);
  }

  void emit(const Sequence& solution) {
    receive_(solution);
    checkpoint("searching", ++solutions_, options_.count == SolveOptions::all ? 0 : options_.count);
  }

  /// Depth-first search would vary only the ending, so each solution starts from the root, until few are left.
  /// Gecode's `RBS` has one root, where each of these restarts draws a length, and so a root, anew.
  /// Searchers join as the work comes to repay their roots. They take even turns, so threads change nothing.
  void dive() {
    constexpr int patience = 24;
    constexpr std::size_t dives_a_turn = 4;
    const auto has_lengths = [](const Searcher& searcher) { return !searcher.lengths.empty(); };
    const Gecode::Search::CutoffGeometric first_cutoff(/*scale=*/64, /*base=*/1.1);
    Gecode::Search::CutoffGeometric cutoff = first_cutoff;
    std::size_t dives = 0;
    for (int repeats = 0; repeats < patience && std::ranges::all_of(searchers_, has_lengths) && !is_done();) {
      if (const std::size_t count = searchers_.size(); count < most_searchers_ && repays_more_searchers(dives))
        while (searchers_.size() < 2 * count) searchers_.emplace_back(poster_, options_, searchers_.size());
      for (const Dives& turn : take_turns(searchers_.size() > 1 && cutoff() == first_cutoff() ? dives_a_turn : 1,
                                          static_cast<double>(cutoff())))
        for (const std::optional<Sequence>& found : turn) {
          ++dives;
          ++cutoff;
          if (found) cutoff = first_cutoff;
          if (!found || solutions_ == options_.count) continue;
          repeats = seen_.insert(*found) ? 0 : repeats + 1;
          if (repeats == 0) emit(*found);
        }
    }
    if (!std::ranges::all_of(searchers_, has_lengths)) searchers_[0].lengths.clear();
  }

  /// A root takes many passes over the automaton if it has `max_order`. So does a dive, if there are rhymes.
  bool repays_more_searchers(std::size_t dives) const {
    constexpr std::size_t dives_a_root = 12;
    constexpr std::size_t nodes_a_root = 12'000;
    const Searcher& first = searchers_[0];
    const std::size_t roots = searchers_.size() * first.lengths.size();
    if (poster_.propagator() == Propagator::native && poster_.problem().constraints.rhymes.empty())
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

  void enumerate() {
    Searcher& searcher = searchers_[0];
    for (auto length = searcher.lengths.begin(); length != searcher.lengths.end() && !is_done(); ++length)
      searcher.enumerate(*length, [&](const Sequence& solution) {
        if (is_new(solution)) emit(solution);
        return solutions_ < options_.count;
      });
  }

  void branch_and_bound() {
    Searcher& searcher = searchers_[0];
    std::multimap<double, Sequence, std::greater<>> best;  // by log weight
    std::ranges::stable_sort(searcher.lengths, std::greater(), &Searcher::Length::mass);
    for (Searcher::Length& length : searcher.lengths) {
      if (length.mass <= *searcher.bound) break;
      searcher.enumerate(length, [&](const Sequence& solution) {
        if (!is_new(solution)) return true;
        best.emplace(poster_.problem().log_weight(solution), solution);
        require_memory(static_cast<double>(best.size() * (4 * solution.size() + 96)), "ranking that many solutions");
        if (best.size() > options_.count) best.erase(std::prev(best.end()));
        if (best.size() == options_.count)
          *searcher.bound = Wide::exp(best.rbegin()->first + 1e-10);  // ties add nothing
        return true;
      });
      if (is_stopped()) return;
    }
    for (const auto& [log_weight, solution] : best) emit(solution);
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
  if (options.best && is_plain && options.propagator == Propagator::automatic) return rank(problem, options, receive);
  if (constraints.unary.max_length() > longest_search)
    throw LimitError(fmt::format("search takes at most {} tokens", longest_search), {Remedy::run("sample")});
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
