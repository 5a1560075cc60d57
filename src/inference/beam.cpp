#include "src/inference/beam.hpp"

#include "src/inference/cursor.hpp"
#include "src/inference/prospects.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

class Beam {
 public:
  Beam(const Steering& steering, const Screen& screen, const BeamOptions& options, Random& random)
      : guide_(*steering.guide),
        screen_(screen),
        options_(options),
        prospects_(steering, screen, options.slots),
        length_(guide_.plan().has_grid ? 0 : options.slots),
        walk_{Random(random.bits(), 0)} {}

  std::vector<Found> run() {
    if (!Cursor(guide_, length_).resume(walk_)) return {};
    waiting_.resize(static_cast<std::size_t>(options_.slots));
    waiting_[0].push_back({{walk_.state, walk_.stage}, Tally::Sums(screen_.tally().size())});
    for (std::vector<Prefix>& next : waiting_) {
      std::ranges::move(prefixes_, std::back_inserter(spare_));
      prefixes_ = std::move(next);
      if (prefixes_.empty() || must_stop()) continue;
      draw_successors();
      const auto order = [](const Successor& some) { return std::pair(some.place.filled, -some.priority); };
      std::ranges::sort(successors_, {}, order);
      for (auto group = successors_.begin(); group != successors_.end();) {
        const auto end = std::ranges::upper_bound(successors_, std::pair(group->place.filled, HUGE_VAL), {}, order);
        for (const Successor& successor : best_of({std::exchange(group, end), end})) go_on(successor);
      }
    }
    std::ranges::stable_sort(finished_, std::greater(), [](const auto& some) { return some.first; });
    return mapped(finished_, [](auto& some) { return std::move(some.second); });
  }

 private:
  struct Place {
    State state = 0;
    std::uint32_t stage = 0;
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
        static_cast<double>(draws_a_prefix * options_.width) / std::accumulate(weights.begin(), weights.end(), 0.0);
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
    screen_.tally().add(sums_, token_at(place), position, prospects_.length());
    const double outlook = prospects_.of(sums_, position + 1, place.filled);
    if (std::isinf(outlook)) return;
    const double log_share = options_.is_greedy ? log_chance(prefix.place, place) : std::log(share);
    const double log_weight =
        prefix.log_weight + log_share + outlook - prefix.outlook - prospects_.price(token_at(place), place.filled);
    const double noise = options_.is_greedy ? 0 : -std::log(1 - walk_.random.uniform());
    successors_.push_back({parent, place, log_weight, outlook, log_weight + noise});
  }

  /// Of a step, by the messages.
  double log_chance(const Place& from, const Place& to) const {
    const Plan& plan = guide_.plan();
    double weight = 0;
    for (const Plan::Move& move : plan.stages[from.stage].moves)
      if (move.next == to.stage) weight = std::max(weight, plan.weights[move.weights](token_at(to)));
    const Wide onward = guide_.message(from.stage, from.state) / guide_.automaton().probability(from.state);
    return (guide_.message(to.stage, to.state) * weight / onward).log();
  }

  bool may_go_on(const Successor& successor) {
    const Token token = token_at(successor.place);
    if (options_.allows && !options_.allows(successor.place.filled - 1, token)) return false;
    Prefix& parent = prefixes_[successor.parent];
    auto& [tokens, widths] = parent.found;
    tokens.push_back(token);
    widths.push_back(successor.place.filled - parent.place.filled);
    const bool passes =
        screen_.may_go_on(tokens, static_cast<std::size_t>(length_)) &&
        (!ends_in_rhyme(parent.place, successor.place) || rhymes_so_far(screen_.constraints(), tokens, widths));
    tokens.pop_back();
    widths.pop_back();
    return passes;
  }

  /// Whether a step fills a slot of a grid that must rhyme.
  bool ends_in_rhyme(const Place& from, const Place& to) const {
    const auto is_filled = [&](int position) {
      return from.filled <= from_start(position, options_.slots) && from_start(position, options_.slots) < to.filled;
    };
    return length_ == 0 && std::ranges::any_of(screen_.constraints().rhymes, [&](const auto& group) {
             return std::ranges::any_of(group.positions, is_filled);
           });
  }

  /// The first of some successors that the screen lets go on. They take on the weight of those that make way.
  std::span<Successor> best_of(std::span<Successor> sorted) {
    std::size_t kept = 0;
    std::size_t seen = 0;
    for (; seen < sorted.size() && kept < options_.width; ++seen)
      if (may_go_on(sorted[seen])) sorted[kept++] = sorted[seen];
    const double threshold = seen < sorted.size() ? sorted[seen].priority : -HUGE_VAL;
    for (Successor& successor : sorted.first(kept)) successor.log_weight = std::max(successor.log_weight, threshold);
    return sorted.first(kept);
  }

  void go_on(const Successor& successor) {
    if (spare_.empty()) spare_.emplace_back();
    Prefix& next = spare_.back() = prefixes_[successor.parent];
    const Token token = token_at(successor.place);
    screen_.tally().add(next.sums, token, static_cast<int>(next.found.tokens.size()), prospects_.length());
    next.found.tokens.push_back(token);
    next.found.widths.push_back(successor.place.filled - next.place.filled);
    next.place = successor.place;
    next.log_weight = successor.log_weight;
    next.outlook = successor.outlook;
    if (next.place.stage != Plan::end) {
      waiting_[static_cast<std::size_t>(next.place.filled)].push_back(std::move(next));
      spare_.pop_back();
    } else if (screen_.passes(next.found.tokens)) {
      finished_.emplace_back(successor.priority, next.found);
    }
  }

  const Guide& guide_;
  const Screen& screen_;
  const BeamOptions& options_;
  Prospects prospects_;
  int length_;  // 0 on a grid
  Walk walk_;
  std::vector<Walk> walks_;                   // one for each draw of a step
  std::vector<std::vector<Prefix>> waiting_;  // by the slots that they fill, as only those can be compared
  std::vector<Prefix> prefixes_;              // whose turn it is
  std::vector<Successor> successors_;
  std::vector<std::pair<double, Found>> finished_;  // with their priorities
  // Kept for their memory alone.
  std::vector<Prefix> spare_;
  std::vector<Place> drawn_;
  Tally::Sums sums_;
};

}  // namespace

std::vector<Found> search_beam(const Steering& steering, const Screen& screen, const BeamOptions& options,
                               Random& random) {
  return Beam(steering, screen, options, random).run();
}

}  // namespace maxorder
