// The first samples come by the method that takes least setting up, and later ones by methods that take more and then
// draw faster: Markov walks, and then each rung of `ladder.hpp` in turn. All are exact, and the index alone says which.

#include "maxorder/inference/sampler.hpp"

#include <fmt/format.h>

#include "maxorder/inference/ranking.hpp"
#include "maxorder/inference/totals.hpp"
#include "maxorder/support/error.hpp"
#include "src/inference/countable.hpp"
#include "src/inference/markov_walker.hpp"
#include "src/inference/rejection.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {

constexpr std::uint64_t every_index = ~std::uint64_t{0};
/// After this many failed tries it is worth finding out whether any can succeed.
constexpr std::uint64_t tries_before_doubt = 1 << 16;
constexpr std::uint64_t tries_a_checkpoint = 1 << 8;
constexpr double most_tries = 1e8;
constexpr double rejected_before_doubt = 50'000;
constexpr double few_sequences = 20'000;
constexpr double most_rejected_tokens = 3e7;
/// What a token costs in sums of the circuit: in a lone Markov walk, and in a batch that messages steer.
constexpr double sums_a_walked_token = 150;
constexpr double sums_a_guided_token = 25;

class Sampler::Engines {
 public:
  Engines(Automaton automaton, Constraints constraints, Method method)
      : automaton_(std::move(automaton)), constraints_(std::move(constraints)), method_(method) {
    check_fit(automaton_, plan_);
    if (method == Method::automatic && constraints_.grid.size() == 0) walked_ = break_even();
    if (method == Method::reject || method == Method::walk) walked_ = every_index;
    if (walked_ == 0) turn_of(0);
  }

  std::vector<Sequence> samples(std::uint64_t seed, std::size_t count, std::uint64_t first) const {
    require_memory(static_cast<double>(count) * static_cast<double>(sizeof(Walk) + sizeof(Token) * max_length_),
                   "holding that many samples at once");
    checkpoint();
    std::vector<Walk> walks;
    walks.reserve(count);
    for (std::size_t i = 0; i < count; ++i) walks.push_back({Random(seed, first + i)});
    const auto count_before = [&](std::uint64_t end) {
      return end == every_index ? count : std::min<std::size_t>(count, end - std::min(end, first));
    };
    std::size_t done = count_before(walked_);
    in_parallel(done, 16, [&](std::size_t i) { try_until_done(walks[i]); });
    while (done < count) {
      const Turn& turn = turn_of(first + done);
      const std::span own = std::span(walks).first(count_before(turn.end)).subspan(done);
      turn.rejection->draw(own, [&](double tokens, std::size_t kept) {
        if (turn.end == every_index) check_patience(tokens, kept, turn.rejection->screen());
      });
      done += own.size();
    }
    return mapped(walks, [](Walk& walk) { return std::move(walk.tokens); });
  }

  std::size_t batch_size(std::uint64_t first) const {
    constexpr std::size_t few = 64;  // so that output keeps coming where each sample is slow
    if (first < walked_ && method_ != Method::automatic && first < 16 * few) return few;
    if (first < walked_) return std::max<std::size_t>((1 << 18) / max_length_, 1);
    const Rejection& rejection = *turn_of(first).rejection;
    if (!rejection.steering().guide->is_whole())
      return std::max<std::size_t>(std::min<std::size_t>(1 << 25, memory_left() / 64) / max_length_, 1);
    const std::size_t most = std::max<std::size_t>((1 << 18) / max_length_, 1);
    return rejection.screen().rejects_often() ? std::min<std::uint64_t>(most, 4 * first + few / 4) : most;
  }

  double log_mass() const {
    return log_mass_.get([&] { return maxorder::log_mass(automaton_, constraints_); });
  }

  std::vector<Choice> choices() const {
    const Turn& turn = turn_of(walked_ == every_index ? 0 : walked_);
    const Rejection& rejection = *turn.rejection;
    const bool is_quick = !rejection.screen().rejects_often() || rejection.is_refuted() ||
                          rejection.tokens_a_sample(most_rejected_tokens, /*enough=*/1);
    const Encoding otherwise = is_quick ? Encoding::weights : Encoding::search;
    const std::vector<Total>& totals = ladder_.totals();
    std::vector<Choice> all;
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const bool is_followed = i + rejection.screen().tally().size() < totals.size();
      all.push_back({totals[i].name, is_followed ? Encoding::automaton : otherwise, std::round(ladder_.ways()[i])});
    }
    for (const auto& condition : screen_.conditions()) all.push_back({{condition->name()}, otherwise});
    return all;
  }

 private:
  /// The samples that one rung draws: those from the end of the turn before.
  struct Turn {
    std::uint64_t end;
    std::unique_ptr<const Rejection> rejection;  // null if it draws none
    std::size_t next_rung = 0;
  };

  const Turn& turn_of(std::uint64_t index) const {
    std::uint64_t begin = walked_ == every_index ? 0 : walked_;
    for (std::size_t rung = 0;;) {
      const Turn& turn = turns_[rung].get([&] { return take_turn(rung, begin); });
      if (turn.rejection && (index < turn.end || turn.end == every_index)) return turn;
      begin = turn.end;
      rung = turn.next_rung;
    }
  }

  /// A rung draws until its rejections have cost as much as the next rung does.
  Turn take_turn(std::size_t rung, std::uint64_t begin) const {
    constexpr std::size_t enough = 8;
    auto rejection = std::make_unique<const Rejection>(automaton_, ladder_.rung(rung));
    std::size_t next = rung + 1;
    while (next < ladder_.size() && !rejection->is_refuted() && !is_promising(next, *rejection)) ++next;
    if (next == ladder_.size() || rejection->is_refuted()) return {every_index, std::move(rejection)};
    const double budget = ladder_.cost(next) / sums_a_guided_token;
    const std::optional<double> each = rejection->tokens_a_sample(std::min(budget / 2, most_rejected_tokens), enough);
    const auto end = static_cast<std::uint64_t>(each ? budget / *each : 0);
    return end > begin ? Turn{end, std::move(rejection), next} : Turn{begin, nullptr, next};
  }

  /// Whether a higher rung settles the totals, or should give a sample within seconds.
  bool is_promising(std::size_t rung, const Rejection& below) const {
    constexpr double some_seconds = 2e9;
    auto tokens = static_cast<double>(max_length_);
    for (const Steering::Rate& rate : std::span(below.steering().rates).last(ladder_.left_at(rung)))
      tokens /= rate.kept;
    return ladder_.left_at(rung) == 0 || ladder_.cost(rung) + tokens * sums_a_guided_token < some_seconds;
  }

  void check_patience(double tokens, std::size_t kept, const Screen& screen) const {
    if (kept == 0 && tokens > rejected_before_doubt && is_hopeless()) throw NoSolution();
    if (tokens > most_rejected_tokens * static_cast<double>(kept + 1)) throw screen.too_rare();
  }

  /// Whether the plan allows few sequences, and the screen refuses them all.
  bool is_hopeless() const {
    return is_hopeless_.get([&] {
      return !plan_.has_grid && log_count(automaton_, ladder_.rung(0).followed) < std::log(few_sequences) &&
             !Ranking::best_first(automaton_, constraints_).next();
    });
  }

  const MarkovWalker& walker() const { return walker_.from(automaton_, plan_); }

  /// How many samples by Markov walks cost as much as the messages do. Using those until then takes at most twice as
  /// long as the better method, whatever the count; and the estimate uses no clock and no seed.
  std::uint64_t break_even() const {
    constexpr double fewest = 3;  // and the trial ends once it falls behind that pace
    constexpr double enough = 16;
    const double passes = sums_in(automaton_, plan_);
    const double setup = (ladder_.left_at(0) > 0 ? passes : std::max(passes, ladder_.cost(0))) / sums_a_walked_token;
    const double budget = std::min(setup / 8, 1e6 + enough * static_cast<double>(max_length_));
    double steps = 0;
    double successes = 0;
    for (Walk walk{Random(0, every_index)};
         steps < budget * std::min((successes + 1) / fewest, 1.0) && successes < enough;) {
      checkpoint();
      const bool success = walker().try_exact(walk) && keeps(screen_, walk);
      steps += static_cast<double>(walk.tokens.size() + 1);
      successes += success ? 1 : 0;
    }
    if (successes < fewest) return 0;
    return static_cast<std::uint64_t>(setup * successes / steps);
  }

  void try_until_done(Walk& walk) const {
    const bool biased = method_ == Method::walk;
    double rejected_tokens = 0;
    for (std::uint64_t tries = 1;; ++tries) {
      if (tries % tries_a_checkpoint == 1) checkpoint();
      if (biased ? walker().try_biased(walk) : walker().try_exact(walk)) {
        if (keeps(screen_, walk)) return;
        check_patience(rejected_tokens += static_cast<double>(walk.tokens.size()), 0, screen_);
      }
      if (tries % tries_before_doubt != 0) continue;
      const double log_mass = log_mass_of_plan_.get([&] { return maxorder::log_mass(automaton_, plan_); });
      if (std::isinf(log_mass) || (!screen_.tally().empty() && turn_of(0).rejection->is_refuted())) throw NoSolution();
      const double expected =
          std::max(static_cast<double>(tries), biased ? 0 : std::exp(walker().bound().log() - log_mass));
      if (expected > most_tries)
        throw TooRare(fmt::format("a sample takes more than {:.0f} tries by this method", most_tries),
                      {Remedy::give("method", "bp")});
    }
  }

  Automaton automaton_;
  Constraints constraints_;
  Method method_;
  std::size_t max_length_ = static_cast<std::size_t>(constraints_.unary.max_length());
  Ladder ladder_{automaton_, constraints_};
  std::vector<Lazy<Turn>> turns_{ladder_.size()};  // by rung
  // For Markov walks.
  Plan plan_{automaton_.vocabulary(), ladder_.ground().followed};
  Screen screen_{automaton_, ladder_.ground().checked};
  std::uint64_t walked_ = 0;  // samples below this index use no messages
  Lazy<MarkovWalker> walker_;
  Lazy<double> log_mass_of_plan_;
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
std::vector<Sampler::Choice> Sampler::choices() const { return engines_->choices(); }
double Sampler::log_mass() const { return engines_->log_mass(); }

}  // namespace maxorder
