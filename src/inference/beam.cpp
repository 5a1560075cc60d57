#include "src/inference/beam.hpp"

#include "src/inference/cursor.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

/// The power that chances are raised to, as totals get in each other's way.
constexpr double caution = 1.5;

double log_logistic(double x) { return x > 0 ? -std::log1p(std::exp(-x)) : x - std::log1p(std::exp(x)); }

/// That a number lies from `low` to `high`. The logistic distribution has wider tails than the normal, as counts do.
double log_chance_between(double low, double high, double mean, double variance) {
  const double scale = std::sqrt(3 * variance) / std::numbers::pi;
  return log_logistic((high - mean) / scale) + log_logistic((mean - low) / scale) +
         std::log(-std::expm1((low - high) / scale));
}

class Beam {
 public:
  Beam(const Steering& steering, const Screen& screen, int slots, std::size_t width, Random& random,
       const std::function<bool(int, Token)>& allows)
      : guide_(*steering.guide),
        demands_(steering.demands),
        screen_(screen),
        prospects_(steering, screen, slots),
        slots_(slots),
        length_(guide_.plan().has_grid ? 0 : slots),
        width_(width),
        allows_(allows),
        walk_{Random(random.bits(), 0)} {}

  std::vector<Found> run() {
    if (!Cursor(guide_, length_).resume(walk_)) return {};
    prefixes_.push_back({{walk_.state, walk_.stage}, Tally::Sums(screen_.tally().size())});
    while (!prefixes_.empty() && !must_stop()) {
      draw_successors();
      keep_the_best();
      go_on();
    }
    std::ranges::stable_sort(finished_, std::greater(), [](const auto& some) { return some.first; });
    return mapped(finished_, [](auto& some) { return std::move(some.second); });
  }

 private:
  struct Place {
    State state;
    std::uint32_t stage;
    int filled = 0;
    auto operator<=>(const Place&) const = default;
  };
  struct Prefix {
    Place place;
    Tally::Sums sums;
    Found found = {};
    double log_weight = 0;
    double outlook = 0;
  };
  struct Successor {
    std::size_t parent;
    Place place;
    double log_weight;
    double outlook;
    double priority;  // the logarithm of its weight over a uniform number
  };

  Token token_at(const Place& place) const { return guide_.automaton().states().symbol[place.state]; }

  /// Shares the draws out by weight, and sets a walk going for each. Returns how many each prefix has.
  std::vector<std::size_t> set_out() {
    const double heaviest = std::ranges::max_element(prefixes_, {}, &Prefix::log_weight)->log_weight;
    const auto weights =
        mapped(prefixes_, [&](const Prefix& prefix) { return std::exp(prefix.log_weight - heaviest); });
    const double draws_a_weight =
        static_cast<double>(draws_a_prefix * width_) / std::accumulate(weights.begin(), weights.end(), 0.0);
    auto draws =
        mapped(weights, [&](double weight) { return static_cast<std::size_t>(std::ceil(weight * draws_a_weight)); });
    for (std::size_t parent = 0, used = 0; parent < prefixes_.size(); ++parent)
      for (const std::size_t end = used + draws[parent]; used < end; ++used) {
        if (used == walks_.size()) walks_.push_back({walk_.random.for_attempt(used + 1)});
        walks_[used].state = prefixes_[parent].place.state;
        walks_[used].stage = prefixes_[parent].place.stage;
        walks_[used].tokens.clear();
      }
    return draws;
  }

  void draw_successors() {
    const std::vector<std::size_t> draws = set_out();
    const std::vector<int> widths =
        guide_.step(std::span(walks_).first(std::accumulate(draws.begin(), draws.end(), std::size_t{0})));
    successors_.clear();
    for (std::size_t parent = 0, walk = 0; parent < prefixes_.size(); ++parent) {
      for (drawn_.clear(); drawn_.size() < draws[parent]; ++walk)
        drawn_.push_back({walks_[walk].state, walks_[walk].stage, prefixes_[parent].place.filled + widths[walk]});
      std::ranges::sort(drawn_);
      for (auto place = drawn_.begin(); place != drawn_.end();) {
        const auto next = std::upper_bound(place, drawn_.end(), *place);
        consider(parent, *place, static_cast<double>(next - place) / static_cast<double>(drawn_.size()));
        place = next;
      }
    }
  }

  /// A successor that has had this share of its parent's draws.
  void consider(std::size_t parent, const Place& place, double share) {
    const Prefix& prefix = prefixes_[parent];
    const int position = static_cast<int>(prefix.found.tokens.size());
    sums_ = prefix.sums;
    if (!sums_.empty()) screen_.tally().add(sums_, token_at(place), position, prospects_.length());
    const double outlook = prospects_.of(sums_, position + 1, place.filled);
    if (std::isinf(outlook)) return;
    const double log_weight = prefix.log_weight + std::log(share) + outlook - prefix.outlook - price(place);
    successors_.push_back({parent, place, log_weight, outlook, log_weight - std::log(1 - walk_.random.uniform())});
  }

  bool may_go_on(const Successor& successor) {
    const Token token = token_at(successor.place);
    if (allows_ && !allows_(successor.place.filled - 1, token)) return false;
    Sequence& tokens = prefixes_[successor.parent].found.tokens;
    tokens.push_back(token);
    const bool passes = screen_.may_go_on(tokens, static_cast<std::size_t>(length_));
    tokens.pop_back();
    return passes;
  }

  /// What it costs to use a token up. Had it stayed, the rest could have had it once: for a Poisson count, that is
  /// 1 + its mean times as likely. Common tokens are also the crossroads that the max order needs, so they cost more.
  double price(const Place& place) const {
    constexpr double crossroads = 3;
    if (demands_.empty()) return 0;
    const double share_left = 1 - static_cast<double>(place.filled) / slots_;
    return crossroads * std::log1p(2 * share_left * demands_[static_cast<std::size_t>(token_at(place))]);
  }

  /// Of those that the screen lets go on. They take on the weight of those that make way.
  void keep_the_best() {
    std::ranges::sort(successors_, std::greater(), &Successor::priority);
    std::size_t kept = 0;
    std::size_t seen = 0;
    for (; seen < successors_.size() && kept < width_; ++seen)
      if (may_go_on(successors_[seen])) successors_[kept++] = successors_[seen];
    const double threshold = seen < successors_.size() ? successors_[seen].priority : -HUGE_VAL;
    successors_.resize(kept);
    for (Successor& successor : successors_) successor.log_weight = std::max(successor.log_weight, threshold);
  }

  void go_on() {
    std::size_t count = 0;
    for (const Successor& successor : successors_) {
      if (count == spare_.size()) spare_.emplace_back();
      Prefix& next = spare_[count] = prefixes_[successor.parent];
      const Token token = token_at(successor.place);
      if (!next.sums.empty())
        screen_.tally().add(next.sums, token, static_cast<int>(next.found.tokens.size()), prospects_.length());
      next.found.tokens.push_back(token);
      next.found.widths.push_back(successor.place.filled - next.place.filled);
      std::tie(next.place, next.log_weight, next.outlook) =
          std::tie(successor.place, successor.log_weight, successor.outlook);
      if (next.place.stage != Plan::end)
        ++count;
      else if (screen_.passes(next.found.tokens))
        finished_.emplace_back(successor.priority, next.found);
    }
    spare_.resize(count);
    prefixes_.swap(spare_);
  }

  const Guide& guide_;
  const std::vector<double>& demands_;
  const Screen& screen_;
  Prospects prospects_;
  int slots_;
  int length_;  // 0 on a grid
  std::size_t width_;
  const std::function<bool(int, Token)>& allows_;
  Walk walk_;
  std::vector<Walk> walks_;  // one for each draw of a step
  std::vector<Prefix> prefixes_;
  std::vector<Successor> successors_;
  std::vector<std::pair<double, Found>> finished_;  // with their priorities
  // Kept for their memory alone.
  std::vector<Prefix> spare_;
  std::vector<Place> drawn_;
  Tally::Sums sums_;
};

}  // namespace

Prospects::Prospects(const Steering& steering, const Screen& screen, int slots)
    : steering_(steering),
      screen_(screen),
      slots_(slots),
      has_grid_(steering.guide->plan().has_grid),
      memos_(memos_a_total * screen.tally().size()) {}

double Prospects::of(const Tally::Sums& sums, int tokens, int filled) {
  double outlook = 0;
  for (std::size_t total = 0; const std::int64_t sum : sums) {
    Memo& memo = memos_[total * memos_a_total + static_cast<std::size_t>(sum + 7 * (filled - tokens)) % memos_a_total];
    if (memo.sum != sum || memo.tokens != tokens || memo.filled != filled)
      memo = {sum, tokens, filled, of_total(total, sum, tokens, filled)};
    outlook += memo.outlook;
    ++total;
  }
  return outlook;
}

double Prospects::of_total(std::size_t total, std::int64_t sum, int tokens, int filled) const {
  const Tally& tally = screen_.tally();
  const Tally::Goal& goal = tally[total];
  const int left = slots_ - filled;
  const Tally::Rest rest = has_grid_ ? Tally::Rest::on_grid(tokens, left) : Tally::Rest::of_length(tokens, slots_);
  if (const auto [least, most] = tally.leeway(total, rest); sum < least || sum > most) return -HUGE_VAL;
  if (has_grid_ && goal.stretch.needs_length()) return 0;

  // The tilt goes on rewarding a sum that has reached its anchor, where the untilted model would not. So that is taken
  // back, and such a total aims only as far as the tilt keeps its samples.
  const double strength = steering_.tilt.strengths()[total];
  const auto [so_far, min, max] =
      std::array{static_cast<double>(sum), static_cast<double>(goal.min), static_cast<double>(goal.max)};
  const double excess = strength > 0 ? strength * std::max(so_far - min, 0.0) : 0;
  const double aim = strength > 0 ? std::clamp(std::max(min + 1 / strength, so_far), min, std::max(min, max)) : max;
  const auto [begin, end] = goal.stretch.within(tokens + static_cast<int>(std::ceil(left * steering_.tokens_a_slot)));
  const int to_come = end - std::max(begin, tokens);
  if (to_come <= 0) return -excess;
  const Steering::Rate& rate = steering_.rates[total];
  const double half = static_cast<double>(goal.unit) / 2;
  return caution * log_chance_between(min - half, aim + half, so_far + to_come * rate.mean, to_come * rate.variance) -
         excess;
}

std::vector<Found> search_beam(const Steering& steering, const Screen& screen, int slots, std::size_t width,
                               Random& random, const std::function<bool(int, Token)>& allows) {
  return Beam(steering, screen, slots, width, random, allows).run();
}

}  // namespace maxorder
