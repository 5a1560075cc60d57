#include "src/inference/rejection.hpp"

#include "src/support/parallel.hpp"

namespace maxorder {
namespace {

constexpr std::size_t grain = 256;

double tokens_in(std::span<const Walk> walks) {
  double tokens = 0;
  for (const Walk& walk : walks) tokens += static_cast<double>(walk.tokens.size());
  return tokens;
}

}  // namespace

bool keeps(const Screen& screen, Walk& walk) {
  const Grid& grid = screen.constraints().grid;
  if (!screen.passes(walk.tokens)) return false;
  if (grid.size() == 0) return true;
  const Fit ways = fit(grid, walk.tokens);
  return ways.heaviest >= ways.total || ways.total * walk.random.uniform() < ways.heaviest;
}

std::vector<std::uint8_t> Rejection::attempt(const Guide& guide, std::span<Walk> attempts) const {
  checkpoint();
  guide.sample(attempts);
  std::vector<std::uint8_t> kept(attempts.size());
  in_parallel(kept.size(), grain, [&](std::size_t i) {
    Walk& walk = attempts[i];
    kept[i] = steering_.tilt.keeps(walk.tokens, walk.random) && keeps(screen_, walk) ? 1 : 0;
  });
  return kept;
}

const Guide& Rejection::guide_for(int round) const {
  constexpr int rounds_to_repay = 1;
  const Guide& frugal = *steering_.guide;
  if (frugal.is_whole() || round < rounds_to_repay || !screen_.rejects_often()) return frugal;
  return *roomy_.get([&] { return Guide::make(frugal.automaton(), frugal.plan(), Guide::Use::search); });
}

std::size_t Rejection::attempts_each(const Guide& guide, std::size_t open, double usual) const {
  constexpr double worth_threads = 2048;
  constexpr double worth_a_pass = 64;
  // A quarter of what a sample has taken so far wastes little. But messages that are not all at hand are worked out
  // again for each round, and then one round had better be enough.
  const double wanted = guide.is_whole()
                            ? std::max(usual / 4, std::min(usual, worth_threads / static_cast<double>(open)))
                            : std::max(8 * usual, screen_.rejects_often() ? worth_a_pass : 1);
  const std::size_t most_tokens = guide.is_whole() ? 1 << 18 : 1 << 23;
  return std::max<std::size_t>(std::min(static_cast<std::size_t>(wanted), most_tokens / guide.plan().longest() / open),
                               1);
}

void Rejection::draw(std::span<Walk> walks, const Doubt& doubt) const {
  if (is_refuted()) throw NoSolution();
  const Plan& plan = steering_.guide->plan();
  const auto make_room = [room = std::min<std::size_t>(plan.longest(), 64)](Walk& walk) { walk.tokens.reserve(room); };
  if (!screen_.is_needed() && !plan.has_grid) {
    std::ranges::for_each(walks, make_room);
    return steering_.guide->sample(walks);
  }

  std::vector<std::size_t> open(walks.size());
  std::ranges::iota(open, 0);
  std::vector<Walk> attempts;
  double made = 0;
  double tokens = 0;
  std::uint64_t first = 0;  // the number of each open sample's next attempt
  for (int round = 0; !open.empty(); ++round) {
    const Guide& guide = guide_for(round);
    const std::size_t each =
        attempts_each(guide, open.size(), made / static_cast<double>(walks.size() - open.size() + 1));
    attempts.resize(open.size() * each, {Random(0, 0)});
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      attempts[i].random = walks[open[i / each]].random.for_attempt(first + i % each);
      make_room(attempts[i]);
    }
    const std::vector<std::uint8_t> kept = attempt(guide, attempts);
    first += each;
    made += static_cast<double>(attempts.size());
    tokens += tokens_in(attempts);

    std::size_t left = 0;
    for (std::size_t i = 0; i < open.size(); ++i) {
      const auto own = std::span(kept).subspan(i * each, each);
      if (const auto found = std::ranges::find(own, 1); found != own.end())
        walks[open[i]].tokens.swap(attempts[i * each + static_cast<std::size_t>(found - own.begin())].tokens);
      else
        open[left++] = open[i];
    }
    open.resize(left);
    if (left > 0) doubt(tokens, walks.size() - left);
  }
}

std::optional<double> Rejection::tokens_a_sample(double budget, std::size_t enough) const {
  constexpr std::uint64_t trial_stream = ~std::uint64_t{0};
  const std::size_t longest = steering_.guide->plan().longest();
  // The batches must not depend on the memory, since the result decides which rung draws a sample.
  const std::size_t most = std::max<std::size_t>((1 << 21) / longest, 1);
  std::vector<Walk> attempts;
  std::uint64_t made = 0;
  std::size_t found = 0;
  double tokens = 0;
  while (!is_refuted() && found < enough && tokens < budget) {
    const auto left = static_cast<std::size_t>((budget - tokens) / static_cast<double>(longest)) + 1;
    attempts.resize(std::min({std::max<std::size_t>(3 * made, grain), most, left}), {Random(0, 0)});
    for (Walk& walk : attempts) walk.random = Random(0, trial_stream).for_attempt(made++);
    found += static_cast<std::size_t>(std::ranges::count(attempt(*steering_.guide, attempts), 1));
    tokens += tokens_in(attempts);
  }
  return found == 0 ? std::nullopt : std::optional(tokens / static_cast<double>(found));
}

}  // namespace maxorder
