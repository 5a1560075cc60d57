// Gecode's `RBS` finds a solution again unless something rules it out. One constraint for each would make every clone
// slower than the last, so a single check at the leaves looks the sequence up in a set that all clones share.

#include "maxorder/restarts.hpp"

#include <atomic>
#include <mutex>

#include "src/support/interner.hpp"
#include "src/support/job.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr unsigned long failures_a_cutoff = 64;
constexpr unsigned int no_good_depth = 128;
/// No-goods pile up in the root, so it is made anew after so many solutions.
constexpr std::uint64_t solutions_a_run = 256;

/// The sequences that have been handed over. Gecode's threads may still be reading while one is added.
class Given {
 public:
  explicit Given(RestartEngine::Variables tokens) : tokens_(std::move(tokens)) {}

  Gecode::IntVarArgs tokens(const Gecode::Space& space) const { return tokens_(space); }

  /// Whether it is new.
  bool insert(const Gecode::Space& solution) {
    if (!tokens(solution).assigned()) refuse("a solution leaves some of its tokens open; post a brancher for them");
    const std::scoped_lock lock(mutex_);
    return sequences_.insert(values(solution));
  }

  bool contains(const Gecode::Space& space) {
    const std::scoped_lock lock(mutex_);
    return sequences_.contains(values(space));
  }

 private:
  std::vector<int> values(const Gecode::Space& space) const { return mapped(tokens(space), &Gecode::IntVar::val); }

  RestartEngine::Variables tokens_;
  std::mutex mutex_;
  SequenceSet sequences_;
};

std::unique_ptr<Gecode::Space> clone_of(Gecode::Space& space) {
  return std::unique_ptr<Gecode::Space>(space.status() == Gecode::SS_FAILED ? nullptr : space.clone());
}

}  // namespace

class RestartEngine::Runs : public Gecode::Search::Stop {
 public:
  Runs(Gecode::Space& model, Variables tokens, const Gecode::Search::Options& options)
      : given_(std::make_shared<Given>(std::move(tokens))), root_(clone_of(model)), options_(options) {}

  std::unique_ptr<Gecode::Space> next() {
    is_stopped_ = false;
    while (engine_ || start_run()) {
      std::unique_ptr<Gecode::Space> solution(engine_->next());
      if (!solution && !is_stopped_ && !is_cut_off_) root_.reset();
      // A root that no-goods have solved has passed the check already, and would come for ever.
      const bool is_new = solution && given_->insert(*solution);
      if (has_threads() || (is_new ? ++solutions_ % solutions_a_run == 0 : !is_stopped_)) end_run(solution != nullptr);
      if (is_new) {
        is_stopped_ = false;
        last_ = clone_of(*solution);
        return solution;
      }
      if (is_stopped_) break;
    }
    return nullptr;
  }

  bool stop(const Gecode::Search::Statistics& run, const Gecode::Search::Options& options) override {
    if (has_threads() && run.fail > cutoff_()) is_cut_off_ = true;
    if (options_.stop != nullptr && options_.stop->stop(with_earlier(run), options)) is_stopped_ = true;
    return is_stopped_ || is_cut_off_;
  }

  bool is_stopped() const { return is_stopped_; }
  Gecode::Search::Statistics statistics() const { return with_earlier(engine_ ? engine_->statistics() : Statistics()); }

 private:
  using Statistics = Gecode::Search::Statistics;

  /// False if there is nothing left to search.
  bool start_run() {
    const std::unique_ptr<Gecode::Space> root = root_ ? clone_of(*root_) : nullptr;
    if (!root) return false;
    if (last_) root->constrain(*last_);
    Gecode::wait(*root, given_->tokens(*root), [given = given_](Gecode::Space& space) {
      if (given->contains(space)) space.fail();
    });
    if (root->status() == Gecode::SS_FAILED) return false;
    Gecode::Search::Options options = options_;
    options.clone = true;
    options.stop = this;
    is_cut_off_ = false;
    if (has_threads()) {
      engine_ = std::make_unique<Gecode::DFS<Gecode::Space>>(root.get(), options);
    } else {
      options.cutoff = Gecode::Search::Cutoff::luby(failures_a_cutoff);  // which the engine frees
      options.nogoods_limit = no_good_depth;
      engine_ = std::make_unique<Gecode::RBS<Gecode::Space, Gecode::DFS>>(root.get(), options);
    }
    return true;
  }

  void end_run(bool has_found) {
    earlier_ = statistics();
    if (is_cut_off_) ++cutoff_;
    is_cut_off_ = true;
    // Gecode does not free the solutions that its threads have found and nobody has asked for.
    if (has_threads() && has_found)
      while (std::unique_ptr<Gecode::Space>(engine_->next())) continue;
    engine_.reset();
  }

  /// With threads, `RBS` drops solutions at a restart, which its no-goods may then rule out. So each run is then a
  /// plain search, up to a solution or a cutoff.
  bool has_threads() const { return options_.threads != 1; }

  Statistics with_earlier(Statistics run) const { return run += earlier_; }

  std::shared_ptr<Given> given_;
  std::unique_ptr<Gecode::Space> root_;  // null once it has no more
  std::unique_ptr<Gecode::Space> last_;
  Gecode::Search::Options options_;
  Statistics earlier_;
  std::uint64_t solutions_ = 0;
  Gecode::Search::CutoffLuby cutoff_{failures_a_cutoff};  // with threads
  std::atomic<bool> is_cut_off_ = false;
  std::atomic<bool> is_stopped_ = false;  // the engine's own flag is also set by a cutoff
  std::unique_ptr<Gecode::Search::Base<Gecode::Space>> engine_;
};

RestartEngine::RestartEngine(Gecode::Space& model, Variables tokens, const Gecode::Search::Options& options)
    : runs_(std::make_unique<Runs>(model, std::move(tokens), options)) {}
RestartEngine::RestartEngine(RestartEngine&& other) noexcept = default;
RestartEngine::~RestartEngine() = default;

std::unique_ptr<Gecode::Space> RestartEngine::next_space() { return runs_->next(); }
bool RestartEngine::stopped() const { return runs_->is_stopped(); }
Gecode::Search::Statistics RestartEngine::statistics() const { return runs_->statistics(); }

}  // namespace maxorder
