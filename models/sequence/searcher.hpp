#pragma once

#include <functional>
#include <gecode/search.hh>
#include <memory>
#include <optional>
#include <vector>

#include "maxorder/models/sequence/solve.hpp"
#include "maxorder/propagators.hpp"
#include "maxorder/support/error.hpp"
#include "models/sequence/lines.hpp"
#include "propagators/branching/brancher.hpp"
#include "propagators/domains.hpp"
#include "propagators/prefix.hpp"
#include "src/inference/beam.hpp"
#include "src/support/job.hpp"

namespace maxorder {

/// Whether a search reads the poster's messages.
inline bool needs_guide(const Poster& poster, const SolveOptions& options) {
  return options.best || options.branching == Branching::bp || poster.follows_guide() ||
         !poster.screen()->tally().empty();
}

/// Runs Gecode's search on one thread, from a root for each length. Several share a poster and nothing else, so what
/// each finds depends on the seed and its number alone.
class Searcher : Gecode::Search::Stop {
 public:
  struct Length {
    int tokens = 0;
    Wide mass;
    std::unique_ptr<SequenceModel> root = nullptr;
    Wide favour = 1;  // falls while its dives miss constraints that the mass knows nothing of
  };
  /// Returns whether it wants more.
  using Visit = std::function<bool(const Sequence&)>;

  Searcher(Poster& poster, const SolveOptions& options, std::uint64_t number)
      : poster_(poster), options_(options), random_(options.seed, 2 * number) {
    const Constraints& constraints = poster.problem().constraints;
    if (needs_guide(poster, options) && poster.steering()->is_refuted) return;
    if (poster.has_grid()) {
      // One array of slots serves every length.
      const std::vector<Wide> masses = poster.guide()->masses();
      lengths.push_back({constraints.grid.size(), std::ranges::max(masses)});
      if (options.branching == Branching::bp && !options.best)
        lines_.emplace(poster, Random(options.seed, 2 * number + 1));
    } else if (needs_guide(poster, options)) {
      const std::vector<Wide> masses = poster.guide()->masses();
      for (std::size_t i = 0; i < masses.size(); ++i)
        if (masses[i] > 0) lengths.push_back({poster.guide()->plan().starts[i].length, masses[i]});
    } else {
      for (int length = constraints.unary.min_length(); length <= constraints.unary.max_length(); ++length)
        lengths.push_back({length, 1});
    }
    if (!options.best && !poster.screen()->tally().empty()) consider_beam();
  }

  /// The first solution below a root drawn at random, unless that takes more than `cutoff` failures. A length that
  /// proves to have none is dropped.
  std::optional<Sequence> dive(double cutoff) {
    const auto masses = mapped(
        lengths, [&](const Length& some) { return options_.branching == Branching::bp ? some.mass * some.favour : 1; });
    const auto length = lengths.begin() + static_cast<std::ptrdiff_t>(pick(masses, random_));
    std::optional<Sequence> found;
    const auto take = [&](const Sequence& solution) { return found = solution, false; };
    if (beam_width_ > 0 && root(*length).status() != Gecode::SS_FAILED) {
      if (follow_beam(*length, cutoff, take)) return found;
      if (!lines_)
        cutoff = std::max(cutoff, beam_width_ * work_a_prefix(*length) * share_beside_beam / sums_a_failure());
      beam_width_ *= 2;
    }
    if (lines_) {
      lines_->restart(draws_a_failure * cutoff);
      explore(root(*length), line_failures_a_failure * cutoff, /*clone_distance=*/1, take);
    }
    if (!found && explore_fully(*length, cutoff, take))
      lengths.erase(length);
    else if (options_.post)
      length->favour =
          std::min<Wide>(found ? length->favour / favour_after_miss : length->favour * favour_after_miss, 1);
    if (!found && beam_width_ == 0) consider_beam();
    return found;
  }

  /// Has the next dive look for a heavy solution, with a beam that takes about this effort.
  void aim_high(double effort) {
    if (lengths.empty()) return;
    is_greedy_ = true;
    beam_width_ = std::max(effort / work_a_prefix(lengths.back()), narrowest_beam);
  }

  /// Visits the solutions of a length in turn, and lets its root go. Gives up once all its failures have cost
  /// `effort`, and says whether it came to the end.
  bool enumerate(Length& length, double effort, const Visit& visit) {
    const double cutoff = std::max(effort / sums_a_failure(), fewest_failures) - static_cast<double>(report.failures);
    const bool is_whole = explore_fully(length, cutoff, visit);
    length.root.reset();
    return is_whole;
  }

  /// An estimate of the time so far, in sums of the circuit.
  double work() const { return beams_work_ + static_cast<double>(report.nodes) * sums_a_node_; }

  std::vector<Length> lengths;
  /// What a solution must outweigh, if the best are wanted.
  std::shared_ptr<Wide> bound = std::make_shared<Wide>();
  SolveReport report;  ///< Without the count of solutions.

 private:
  /// For each failure that a dive may have: how often a line is drawn before an earlier one is, and how often lines
  /// fail.
  static constexpr double draws_a_failure = 8;
  static constexpr double line_failures_a_failure = 16;
  static constexpr double fewest_failures = 64;
  static constexpr double favour_after_miss = 0.125;

  /// If this share of the guide's samples meet the totals, a dive fails for other reasons. A beam is poor at rhymes.
  static constexpr double kept_without_beam = 0.25;
  static constexpr double kept_beside_rhymes = 0.002;
  /// A beam doubles when it finds nothing, and narrows slowly when it does.
  static constexpr double narrowest_beam = 16;
  static constexpr double narrowing = 0.9;
  static constexpr double most_beam_tokens = 1 << 22;
  static constexpr double sums_a_beam_draw = 200;
  /// Of a failed beam's work, what the search by tokens then gets, so that it keeps up with its proofs.
  static constexpr double share_beside_beam = 0.3;

  void consider_beam() {
    const bool has_rhymes = !poster_.problem().constraints.rhymes.empty();
    if (options_.branching != Branching::bp) return;
    if (poster_.steering()->kept < (has_rhymes ? kept_beside_rhymes : kept_without_beam)) beam_width_ = narrowest_beam;
  }

  double sums_a_failure() const { return 2 * sums_a_node_; }
  static double work_a_prefix(const Length& length) { return sums_a_beam_draw * draws_a_prefix * length.tokens; }

  /// Searches below each sequence that the beam finds, for the sake of constraints that only Gecode knows.
  bool follow_beam(Length& length, double cutoff, const Visit& visit) {
    SequenceModel& space = root(length);
    // Past the widest beam, only the search that follows it grows.
    const double width = std::min(beam_width_, std::max(most_beam_tokens / length.tokens, narrowest_beam));
    BeamOptions beam{length.tokens, static_cast<std::size_t>(width), is_greedy_};
    if (options_.post) beam.allows = [&](int slot, Token token) { return space.x[slot].in(token); };
    beams_work_ += width * work_a_prefix(length);
    for (const auto& [tokens, widths] : search_beam(*poster_.steering(), *poster_.screen(), beam, random_)) {
      const std::unique_ptr<SequenceModel> fixed(static_cast<SequenceModel*>(space.clone()));
      if (lines_) by_lines_.kill(*fixed);
      for (int slot = 0, i = 0; const int slots : widths) {
        for (int left = slots; left > 0; --left)
          Gecode::rel(*fixed, fixed->x[slot++], Gecode::IRT_EQ,
                      left > 1 ? no_token : tokens[static_cast<std::size_t>(i)]);
        ++i;
      }
      bool is_found = false;
      explore(*fixed, cutoff, Gecode::Search::Config::c_d,
              [&](const Sequence& solution) { return is_found = true, visit(solution); });
      if (is_found) beam_width_ = std::max(narrowing * width, narrowest_beam);
      if (is_found || report.stopped) return is_found;
    }
    return false;
  }

  class Root : public SequenceModel {
   public:
    using SequenceModel::SequenceModel;
    Gecode::Space* copy() override { return new Root(*this); }

    /// Once a sequence is found, the other settings of the user's own variables add nothing.
    void constrain(const Gecode::Space& found) override {
      const auto least = [](const Gecode::IntVar& token) { return token.min(); };
      Gecode::rel(*this, x, Gecode::IRT_NQ, Gecode::IntArgs(mapped(static_cast<const Root&>(found).x, least)));
    }
  };

  bool stop(const Gecode::Search::Statistics& statistics, const Gecode::Search::Options& /*options*/) override {
    report.stopped = must_stop() || (options_.stop && options_.stop());
    return report.stopped || static_cast<double>(statistics.fail) > cutoff_;
  }

  SequenceModel& root(Length& length) {
    if (length.root) return *length.root;
    SequenceModel& model = *(length.root = std::make_unique<Root>(poster_, length.tokens));
    if (lines_) lines_->branch(by_lines_(model), model.x);
    if (options_.best) {
      follow(model, model.x, poster_.guide(), bound);
      branch(model, model.x, poster_.guide(), std::nullopt);
    } else if (options_.branching == Branching::bp && options_.post && !lines_ && options_.count != SolveOptions::all) {
      std::shared_ptr<Proposer> proposer = proposer_for(length.tokens);
      branch(model, model.x, std::move(proposer), random_.bits());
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
    if (!options_.post) return model;
    const unsigned int branchers = Gecode::BrancherGroup::all.size(model);
    options_.post(model, model.x);
    has_own_branchers_ = has_own_branchers_ || Gecode::BrancherGroup::all.size(model) > branchers;
    return model;
  }

  /// The user's constraints are unknown to the poster, so the brancher has to find out about them.
  std::shared_ptr<Proposer> proposer_for(int length) {
    const Draws draws(poster_.steering(), poster_.screen(), length, Random(random_.bits(), 0));
    const Study study(poster_.problem(), Guide::Use::search, draws, Random(random_.bits(), 0), needs_);
    const Proposer::Terms terms{.takes_turns = lengths.size() > 1, .may_refute = true, .stop = options_.stop};
    return std::make_shared<Proposer>(study, Random(random_.bits(), 0), terms);
  }

  /// Token by token, which can prove that there are no more.
  bool explore_fully(Length& length, double cutoff, const Visit& visit) {
    const unsigned int distance = clone_distance(length.tokens);
    SequenceModel& space = root(length);
    if (!lines_ || space.status() == Gecode::SS_FAILED) return explore(space, cutoff, distance, visit);
    const std::unique_ptr<SequenceModel> by_tokens(static_cast<SequenceModel*>(space.clone()));
    by_lines_.kill(*by_tokens);
    return explore(*by_tokens, cutoff, distance, visit);
  }

  /// Searches below a space while `visit` wants more, and says whether it came to the end.
  bool explore(SequenceModel& space, double cutoff, unsigned int clone_distance, const Visit& visit) {
    Gecode::Search::Options settings;
    settings.stop = this;
    settings.c_d = clone_distance;
    cutoff_ = cutoff;
    using Engine = std::unique_ptr<Gecode::Search::Base<SequenceModel>>;
    const Engine engine = has_own_branchers_ ? Engine(new Gecode::BAB<SequenceModel>(&space, settings))
                                             : Engine(new Gecode::DFS<SequenceModel>(&space, settings));
    bool wants_more = true;
    while (const std::unique_ptr<SequenceModel> solution{wants_more ? engine->next() : nullptr}) {
      require_decided(*solution);
      const Gecode::IntVar& last = solution->x[solution->x.size() - 1];
      Sequence tokens = solution->tokens();
      for (Gecode::IntVarValues value(last); value() && wants_more; ++value) {
        tokens.back() = value.val();
        wants_more = visit(tokens);
      }
    }
    report.nodes += engine->statistics().node;
    report.failures += engine->statistics().fail;
    return wants_more && !engine->stopped();
  }

  Poster& poster_;
  const SolveOptions& options_;
  Random random_;
  std::optional<Lines> lines_;
  Gecode::BrancherGroup by_lines_;
  std::shared_ptr<Study::Shared> needs_ = std::make_shared<Study::Shared>();
  // A node lists the successors of a state, of which larger vocabularies have more.
  double sums_a_node_ = 1000 + std::min(static_cast<double>(poster_.problem().automaton.vocabulary().size()), 5000.0);
  double beam_width_ = 0;  // 0 for no beam
  bool is_greedy_ = false;
  double beams_work_ = 0;
  double cutoff_ = 0;
  bool has_own_branchers_ = false;  // from the user's `post`
};

}  // namespace maxorder
