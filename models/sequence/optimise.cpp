// Branch and bound, in rounds of growing effort. A round first spends its effort on a better bound: on a higher rung if
// it pays for one, and else on the strengths of the relaxation. Then it searches for as long. So an easy problem pays
// for no bound, a hard one gets a good one, and the best solutions so far carry over.

#include "models/sequence/optimise.hpp"

#include <fmt/format.h>
#include <map>

#include "models/sequence/searcher.hpp"
#include "src/inference/relaxation.hpp"
#include "src/support/interner.hpp"

namespace maxorder {
namespace {

/// In sums of the circuit.
constexpr double least_effort = 6e6;
constexpr double growth = 4;
/// A beam needs messages and weights of its own.
constexpr double passes_before_beams = 8;
constexpr double first_cutoff = 64;
/// Solutions that outweigh the last of the best by less than this are ties, and add nothing.
constexpr double log_tie = 1e-10;

class Optimiser {
 public:
  Optimiser(const Problem& problem, const SolveOptions& options, Propagator propagator)
      : poster_(problem, propagator, /*seeks_best=*/true), options_(options) {}

  void run() {
    relax();
    const double first_effort = relaxation_->cost();
    for (double effort = first_effort; !search(effort) && !report_.stopped;) {
      effort = std::max(growth * effort, least_effort);
      if (poster_.climb(effort)) relax();
      if (best_.empty() || effort > passes_before_beams * std::max(first_effort, least_effort)) run_beam(effort / 2);
      relaxation_->resume();
      relaxation_->improve_for(effort, least_wanted(), [&] { return is_stopped(); });
      if (best_.empty()) relaxation_->try_to_refute();
    }
  }

  /// Hands over the best so far.
  SolveReport finish(bool is_stopped, const std::function<void(const Sequence&)>& receive) {
    const Uninterruptible although_stopped;
    for (const auto& [log_weight, solution] : best_) receive(solution);
    report_.solutions = best_.size();
    report_.stopped = report_.stopped || is_stopped;
    report_.posted = poster_.posted(/*with_bound=*/true);
    if (!report_.stopped || best_.empty()) return report_;
    report_.gap = std::max(log_bound_ - best_.begin()->first, 0.0);
    note(fmt::format(
        "the best found is not proven: its log weight is {:.6g}, and no solution has more than {:.6g} ({:.3g} above)",
        best_.begin()->first, best_.begin()->first + *report_.gap, *report_.gap));
    return report_;
  }

 private:
  bool is_stopped() { return report_.stopped = report_.stopped || (options_.stop && options_.stop()); }

  void relax() {
    poster_.steer_by(nullptr);
    relaxation_.emplace(poster_.problem().automaton, poster_.rung());
  }

  /// What a solution's log weight must pass to be among the best.
  double least_wanted() const { return best_.size() < options_.count ? -HUGE_VAL : best_.rbegin()->first + log_tie; }

  void add(const Sequence& solution) {
    const double log_weight = poster_.problem().log_weight(solution);
    if (log_weight <= least_wanted() || !seen_.insert(solution)) return;
    best_.emplace(log_weight, solution);
    require_memory(static_cast<double>(best_.size() * (4 * solution.size() + 96)), "ranking that many solutions");
    if (best_.size() > options_.count) best_.erase(std::prev(best_.end()));
  }

  /// Where the bound is far off, a beam finds good solutions long before a search by the bound does.
  void run_beam(double effort) {
    if (!relaxation_->has_totals()) return;
    if (!for_beams_) for_beams_.emplace(poster_.problem(), poster_.propagator());
    SolveOptions options = options_;
    options.best = false;
    options.branching = Branching::bp;
    Searcher searcher(*for_beams_, options, beams_++);
    searcher.aim_high(effort);
    if (const auto found = searcher.lengths.empty() ? std::nullopt : searcher.dive(first_cutoff)) add(*found);
    count(searcher);
  }

  /// Says whether it came to the end.
  bool search(double effort) {
    poster_.steer_by(relaxation_->steering());
    log_bound_ = std::min(log_bound_, relaxation_->log_bound());
    if (!relaxation_->has_totals()) effort = HUGE_VAL;
    Searcher searcher(poster_, options_, 0);
    const auto raise_bound = [&] {
      if (std::isfinite(least_wanted()))
        *searcher.bound = Wide::exp(least_wanted() + relaxation_->steering()->tilt.log_least());
      return true;
    };
    raise_bound();
    std::ranges::stable_sort(searcher.lengths, std::greater(), &Searcher::Length::mass);
    const bool is_whole = std::ranges::all_of(searcher.lengths, [&](Searcher::Length& length) {
      return length.mass <= *searcher.bound ||
             searcher.enumerate(length, effort, [&](const Sequence& solution) { return add(solution), raise_bound(); });
    });
    count(searcher);
    return is_whole;
  }

  void count(const Searcher& searcher) {
    report_.nodes += searcher.report.nodes;
    report_.failures += searcher.report.failures;
    report_.stopped = report_.stopped || searcher.report.stopped;
  }

  Poster poster_;
  const SolveOptions& options_;
  std::optional<Relaxation> relaxation_;
  double log_bound_ = HUGE_VAL;
  std::multimap<double, Sequence, std::greater<>> best_;  // by log weight
  SequenceSet seen_;
  SolveReport report_;
  std::optional<Poster> for_beams_;
  std::uint64_t beams_ = 0;
};

}  // namespace

SolveReport optimise(const Problem& problem, const SolveOptions& options, Propagator propagator,
                     const std::function<void(const Sequence&)>& receive) {
  Optimiser optimiser(problem, options, propagator);
  try {
    optimiser.run();
    checkpoint();
  } catch (const Stopped&) {
    optimiser.finish(/*is_stopped=*/true, receive);
    throw;
  }
  return optimiser.finish(/*is_stopped=*/false, receive);
}

}  // namespace maxorder
