#include "maxorder/models/sequence/solve.hpp"

#include <chrono>
#include <fmt/format.h>
#include <gecode/search.hh>
#include <map>

#include "maxorder/inference/ranking.hpp"
#include "maxorder/models/sequence/stretches.hpp"
#include "maxorder/propagators/branch.hpp"
#include "maxorder/propagators/prefix.hpp"
#include "maxorder/request/explain.hpp"
#include "maxorder/support/error.hpp"
#include "maxorder/support/sequence_set.hpp"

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
  return options.propagator == Propagator::native && is_repeated ? Propagator::messages : options.propagator;
}

class Search : Gecode::Search::Stop {
 public:
  Search(const Problem& problem, const SolveOptions& options, const Receive& receive)
      : poster_(problem, propagator_for(problem, options), options.best ? Guide::Use::best : Guide::Use::search),
        options_(options),
        receive_(receive),
        random_(options.seed, 0) {
    if (poster_.has_grid()) {
      if (std::ranges::any_of(poster_.guide()->masses(), [](Wide mass) { return mass > 0; }))
        lengths_.push_back({problem.constraints.grid.size(), std::ranges::max(poster_.guide()->masses())});
      if (options.branching == Branching::bp && !options.best) stretches_.emplace(poster_, Random(options.seed, 1));
    } else if (options.best || options.branching == Branching::bp || poster_.follows_guide()) {
      const std::vector<Wide> masses = poster_.guide()->masses();
      for (std::size_t i = 0; i < masses.size(); ++i)
        if (masses[i] > 0) lengths_.push_back({poster_.guide()->plan().starts[i].length, masses[i]});
    } else {
      for (int length = problem.constraints.unary.min_length(); length <= problem.constraints.unary.max_length();
           ++length)
        lengths_.push_back({length, 1});
    }
  }

  SolveReport run() {
    if (options_.best) {
      branch_and_bound();
    } else {
      if (options_.branching != Branching::lex && options_.count != SolveOptions::all) dive();
      enumerate();
    }
    return report_;
  }

 private:
  static constexpr double first_cutoff = 64;
  static constexpr double lines_a_failure = 2000;
  static constexpr double no_cutoff = HUGE_VAL;
  struct Length {
    int tokens;
    Wide mass;
    std::unique_ptr<SequenceModel> root = nullptr;
  };

  bool stop(const Gecode::Search::Statistics& statistics, const Gecode::Search::Options& /*options*/) override {
    report_.stopped = options_.stop && options_.stop();
    return report_.stopped || static_cast<double>(statistics.fail) > cutoff_;
  }

  bool is_done() const { return report_.stopped || report_.solutions >= options_.count; }

  /// Search meets a sequence again for each way that it lies on a grid, and each setting of a user's own variables.
  bool is_new(const Sequence& solution) {
    return poster_.has_grid() || options_.post ? seen_.insert(solution) : !seen_.contains(solution);
  }

  void emit(const Sequence& solution) {
    ++report_.solutions;
    receive_(solution);
  }

  SequenceModel& root(Length& length) {
    if (length.root) return *length.root;
    SequenceModel& model = *(length.root = std::make_unique<SequenceModel>(poster_, length.tokens));
    if (options_.post) options_.post(model, model.x);
    if (options_.best) {
      follow(model, model.x, poster_.guide(), bound_);
      branch(model, model.x, poster_.guide(), std::nullopt);
    } else if (options_.branching == Branching::bp) {
      branch(model, model.x, poster_.guide(), random_.bits());
    } else {
      // Once no propagator is left, each value of the last variable is a solution, and needs no clone of its own.
      const auto needs_branching = [last = options_.branching == Branching::lex ? length.tokens - 1 : -1](
                                       const Gecode::Space& home, const Gecode::IntVar& /*x*/, int index) {
        return index != last || Gecode::PropagatorGroup::all.size(const_cast<Gecode::Space&>(home)) > 0;
      };
      const Gecode::Rnd dice(static_cast<unsigned int>(random_.bits()));
      Gecode::branch(model, model.x, Gecode::INT_VAR_NONE(),
                     options_.branching == Branching::lex ? Gecode::INT_VAL_MIN() : Gecode::INT_VAL_RND(dice),
                     needs_branching);
    }
    return model;
  }

  /// Searches below a space while `visit` wants more, and says whether it came to the end.
  template <class Visit>
  bool explore(SequenceModel& space, double cutoff, const Visit& visit) {
    Gecode::Search::Options settings;
    settings.stop = this;
    settings.c_d = std::max(settings.c_d, static_cast<unsigned int>(space.x.size()) / 16);
    cutoff_ = cutoff;
    Gecode::DFS<SequenceModel> engine(&space, settings);
    bool wants_more = true;
    while (const std::unique_ptr<SequenceModel> solution{wants_more ? engine.next() : nullptr}) {
      const Gecode::IntVar& last = solution->x[solution->x.size() - 1];
      Sequence tokens = solution->tokens();
      for (Gecode::IntVarValues value(last); value() && wants_more; ++value) {
        tokens.back() = value.val();
        wants_more = visit(tokens);
      }
    }
    report_.nodes += engine.statistics().node;
    report_.failures += engine.statistics().fail;
    return wants_more && !engine.stopped();
  }

  /// Depth-first search would vary only the ending, so each solution starts from the root, until few are left.
  void dive() {
    constexpr int patience = 24;
    double cutoff = first_cutoff;
    for (int repeats = 0; repeats < patience && !lengths_.empty() && !is_done();) {
      std::vector<Wide> masses;
      for (const Length& length : lengths_) masses.push_back(options_.branching == Branching::bp ? length.mass : 1);
      const auto length = lengths_.begin() + static_cast<std::ptrdiff_t>(pick(masses, random_));
      const auto take = [&](const Sequence& solution) {
        cutoff = first_cutoff;
        repeats = seen_.insert(solution) ? 0 : repeats + 1;
        if (repeats == 0) emit(solution);
        return false;
      };
      const double allowed = std::exchange(cutoff, cutoff * 1.1);
      if (const auto filled = stretches_ ? stretches_->fill(root(*length), lines_a_failure * allowed) : nullptr) {
        explore(*filled, allowed, take);  // for the user's own variables
        if (cutoff == first_cutoff) continue;
      }
      if (explore(root(*length), allowed, take)) lengths_.erase(length);
    }
  }

  void enumerate() {
    for (auto length = lengths_.begin(); length != lengths_.end() && !is_done(); length++->root.reset())
      explore(root(*length), no_cutoff, [&](const Sequence& solution) {
        if (is_new(solution)) emit(solution);
        return !is_done();
      });
  }

  void branch_and_bound() {
    std::multimap<double, Sequence, std::greater<>> best;  // by log weight
    std::ranges::stable_sort(lengths_, std::greater(), &Length::mass);
    for (auto length = lengths_.begin(); length != lengths_.end() && length->mass > *bound_; length++->root.reset()) {
      explore(root(*length), no_cutoff, [&](const Sequence& solution) {
        if (!is_new(solution)) return true;
        best.emplace(poster_.problem().log_weight(solution), solution);
        require_memory(static_cast<double>(best.size() * (4 * solution.size() + 96)), "ranking that many solutions");
        if (best.size() > options_.count) best.erase(std::prev(best.end()));
        if (best.size() == options_.count) *bound_ = Wide::exp(best.rbegin()->first + 1e-10);  // ties add nothing
        return true;
      });
      if (report_.stopped) return;
    }
    for (const auto& [log_weight, solution] : best) emit(solution);
  }

  Poster poster_;
  const SolveOptions& options_;
  const Receive& receive_;
  Random random_;
  std::vector<Length> lengths_;
  std::optional<Stretches> stretches_;
  SequenceSet seen_;
  std::shared_ptr<Wide> bound_ = std::make_shared<Wide>();
  double cutoff_ = no_cutoff;
  SolveReport report_;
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
  if (options.best && !options.post && !constraints.needs_search() && !constraints.needs_rejection() &&
      constraints.grid.size() == 0)
    return rank(problem, options, receive);
  if (constraints.unary.max_length() > longest_search)
    throw LimitError(fmt::format("search takes at most {} tokens; `sample` takes more", longest_search));
  return Search(problem, options, receive).run();
}

std::optional<bool> has_solution(const Problem& problem) {
  if (const std::optional<bool> known = has_mass(problem)) return known;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  const SolveReport report =
      solve(problem, {.stop = [&] { return std::chrono::steady_clock::now() > deadline; }}, [](const Sequence&) {});
  if (report.solutions == 0 && report.stopped) return std::nullopt;
  return report.solutions > 0;
}

}  // namespace maxorder
