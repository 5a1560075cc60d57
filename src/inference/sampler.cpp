#include "maxorder/inference/sampler.hpp"

#include <fmt/format.h>
#include <numeric>

#include "maxorder/inference/ranking.hpp"
#include "maxorder/inference/totals.hpp"
#include "maxorder/support/error.hpp"
#include "src/constraints/placement.hpp"
#include "src/constraints/screen.hpp"
#include "src/inference/guide.hpp"
#include "src/inference/markov_walker.hpp"
#include "src/inference/sweep.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {

constexpr std::uint64_t every_index = ~std::uint64_t{0};
/// After this many failed tries it is worth finding out whether any can succeed.
constexpr std::uint64_t tries_before_doubt = 1 << 16;
constexpr std::uint64_t tries_a_checkpoint = 1 << 8;
constexpr double most_tries = 1e8;
constexpr std::size_t rejected_before_doubt = 50'000;
constexpr double few_sequences = 20'000;
constexpr std::size_t most_rejected_tokens = 20'000'000;

class Sampler::Engines {
 public:
  Engines(Automaton automaton, const Constraints& constraints, Method method)
      : automaton_(std::move(automaton)), screen_(automaton_, constraints), method_(method) {
    constraints.require_no_search();
    check_fit(automaton_, plan_);
    if (method == Method::automatic && constraints.grid.size() == 0) walked_ = break_even();
    if (method == Method::reject || method == Method::walk) walked_ = every_index;
    if (walked_ == 0) guide();
  }

  std::vector<Sequence> samples(std::uint64_t seed, std::size_t count, std::uint64_t first) const {
    require_memory(static_cast<double>(count) * static_cast<double>(sizeof(Walk) + sizeof(Token) * max_length_),
                   "holding that many samples at once");
    checkpoint();
    std::vector<Walk> walks;
    walks.reserve(count);
    for (std::size_t i = 0; i < count; ++i) walks.push_back({Random(seed, first + i)});
    const auto walked = static_cast<std::size_t>(std::min<std::uint64_t>(count, walked_ - std::min(walked_, first)));
    in_parallel(walked, 16, [&](std::size_t i) { try_until_done(walks[i]); });
    if (walked < count) {
      for (Walk& walk : std::span(walks).subspan(walked)) walk.tokens.reserve(std::min<std::size_t>(max_length_, 64));
      guide_until_done(std::span(walks).subspan(walked));
    }
    return mapped(walks, [](Walk& walk) { return std::move(walk.tokens); });
  }

  std::size_t batch_size(std::uint64_t first) const {
    constexpr std::size_t few = 64;  // so that output keeps coming where each sample is slow
    if (first < walked_ && method_ != Method::automatic && first < 16 * few) return few;
    const std::size_t tokens =
        first < walked_ || guide().is_whole() ? 1 << 18 : std::min<std::size_t>(1 << 25, memory_left() / 64);
    return std::max<std::size_t>(tokens / max_length_, 1);
  }

  double log_mass() const {
    require_countable(constraints_);
    return log_mass_of_plan();
  }

 private:
  double log_mass_of_plan() const {
    return log_mass_.get([&] { return maxorder::log_mass(automaton_, plan_); });
  }

  /// The last word on a walk that the plan allows.
  bool keeps(Walk& walk) const {
    if (constraints_.grid.size() > 0) {
      const Fit ways = fit(constraints_.grid, walk.tokens);
      if (ways.heaviest < ways.total && ways.total * walk.random.uniform() >= ways.heaviest) return false;
    }
    return screen_.passes(walk.tokens);
  }

  void check_patience(std::size_t rejected_tokens) const {
    if (rejected_tokens > rejected_before_doubt && is_hopeless()) throw NoSolution();
    if (rejected_tokens > most_rejected_tokens) throw screen_.too_rare();
  }

  /// Whether the plan allows few sequences, and the screen refuses them all.
  bool is_hopeless() const {
    return is_hopeless_.get([&] {
      return !plan_.has_grid && log_count(automaton_, constraints_.relaxed()) < std::log(few_sequences) &&
             !Ranking::best_first(automaton_, constraints_).next();
    });
  }

  void guide_until_done(std::span<Walk> walks) const {
    guide().sample(walks);
    if (!screen_.is_needed() && constraints_.grid.size() == 0) return;
    std::vector<std::size_t> places(walks.size());
    std::iota(places.begin(), places.end(), 0);
    std::vector<Walk> open = mapped(walks, [](Walk& walk) { return std::move(walk); });
    for (std::size_t rejected_tokens = 0; !open.empty(); guide().sample(open)) {
      checkpoint();
      std::vector<std::uint8_t> kept(open.size());
      in_parallel(open.size(), 256, [&](std::size_t i) { kept[i] = keeps(open[i]) ? 1 : 0; });
      std::size_t left = 0;
      for (std::size_t i = 0; i < open.size(); ++i) {
        check_patience(rejected_tokens = kept[i] != 0 ? 0 : rejected_tokens + open[i].tokens.size());
        std::swap(open[i], kept[i] != 0 ? walks[places[i]] : open[left]);
        if (kept[i] == 0) places[left++] = places[i];
      }
      open.erase(open.begin() + static_cast<std::ptrdiff_t>(left), open.end());
    }
  }

  const Guide& guide() const {
    return *guide_.get([&] { return Guide::make(automaton_, plan_, use_); });
  }

  const MarkovWalker& walker() const { return walker_.from(automaton_, plan_); }

  /// How many samples by rejection cost as much as the messages do. Using rejection until then
  /// takes at most twice as long as the better method, whatever the count; and the estimate uses no clock and no seed.
  std::uint64_t break_even() const {
    constexpr double slots_a_step = 150;
    constexpr double enough = 16;
    const double setup = sums_in(automaton_, plan_) / slots_a_step;
    const double budget = std::min(setup / 8, 1e6 + enough * static_cast<double>(max_length_));
    double steps = 0;
    double successes = 0;
    for (Walk walk{Random(0, every_index)}; steps < budget && successes < enough;) {
      checkpoint();
      const bool success = walker().try_exact(walk) && keeps(walk);
      steps += static_cast<double>(walk.tokens.size() + 1);
      successes += success ? 1 : 0;
    }
    if (successes < 3) return 0;
    return static_cast<std::uint64_t>(setup * successes / steps);
  }

  void try_until_done(Walk& walk) const {
    const bool biased = method_ == Method::walk;
    std::size_t rejected_tokens = 0;
    for (std::uint64_t tries = 1;; ++tries) {
      if (tries % tries_a_checkpoint == 1) checkpoint();
      if (biased ? walker().try_biased(walk) : walker().try_exact(walk)) {
        if (keeps(walk)) return;
        check_patience(rejected_tokens += walk.tokens.size());
      }
      if (tries % tries_before_doubt != 0) continue;
      if (std::isinf(log_mass_of_plan())) throw NoSolution();
      const double expected =
          std::max(static_cast<double>(tries), biased ? 0 : std::exp(walker().bound().log() - log_mass_of_plan()));
      if (expected > most_tries)
        throw TooRare(fmt::format("a sample takes more than {:.0f} tries by this method", most_tries),
                      {Remedy::give("method", "bp")});
    }
  }

  Automaton automaton_;
  Screen screen_;
  const Constraints& constraints_ = screen_.constraints();
  std::size_t max_length_ = static_cast<std::size_t>(constraints_.unary.max_length());
  Plan plan_{constraints_};
  Method method_;
  Guide::Use use_ = constraints_.needs_rejection() ? Guide::Use::search : Guide::Use::sampling;
  std::uint64_t walked_ = 0;  // samples below this index use no messages
  Lazy<std::shared_ptr<const Guide>> guide_;
  Lazy<MarkovWalker> walker_;
  Lazy<double> log_mass_;
  Lazy<bool> is_hopeless_;
};

Sampler::Sampler(const Automaton& automaton, const Constraints& constraints, Method method)
    : engines_(std::make_shared<Engines>(automaton, constraints, method)) {}

Sequence Sampler::sample(std::uint64_t seed, std::uint64_t index) const {
  return std::move(samples(seed, 1, index)[0]);
}

std::vector<Sequence> Sampler::samples(std::uint64_t seed, std::size_t count, std::uint64_t first) const {
  return engines_->samples(seed, count, first);
}

void Sampler::stream(std::uint64_t seed, std::uint64_t count, std::uint64_t first, const Receive& receive) const {
  for (std::uint64_t done = 0, size = 0; done < count; done += size) {
    size = std::min<std::uint64_t>(count - done, batch_size(first + done));
    checkpoint("sampling", done, count);
    receive(samples(seed, size, first + done));
  }
}

std::size_t Sampler::batch_size(std::uint64_t first) const { return engines_->batch_size(first); }
double Sampler::log_mass() const { return engines_->log_mass(); }

}  // namespace maxorder
