#include "src/inference/ladder.hpp"

#include <numeric>
#include <set>

#include "src/inference/sweep.hpp"

namespace maxorder {
namespace {

/// What fitting weights usually takes.
constexpr double passes_a_fit = 4;
/// Some hundredths of a second, which are not worth saving; and some tens of seconds, which no rung passes.
constexpr double small_cost = 3e7;
constexpr double greatest_cost = 1e10;
/// The work of unrolling a move, in sums.
constexpr double sums_a_move = 200;
constexpr double most_situations = 4e6;
constexpr double most_moves = 3e7;

/// One total as an automaton.
struct Growth {
  Stretch stretch;
  double nodes;    // the sums that can come up
  double ways;     // those of them that a position must tell apart
  double classes;  // of tokens
};

Growth growth_of(const Total& total, const Tally::Goal& goal, int longest) {
  const auto [begin, end] = total.stretch.within(longest);
  const double tokens = total.stretch.first < 0 ? std::min<double>(-1.0 * total.stretch.first, longest) : end - begin;
  const auto unit = static_cast<double>(goal.unit);
  double nodes = tokens * (std::max<double>(goal.most, 0) - std::min<double>(goal.least, 0)) / unit + 1;
  if (goal.least >= 0)
    nodes = std::min(nodes, std::ceil(static_cast<double>(greatest_told_apart(goal, longest)) / unit) + 1);
  // Of many sums, about half cannot have come up yet, or can no longer lead to the goal.
  const double spread = tokens * (1.0 * goal.most - goal.least) / unit + 1;
  std::set<int> values{total.measure.otherwise};
  for (const auto& [token, value] : total.measure.listed) values.insert(value);
  return {total.stretch, nodes, std::min({nodes, 2 + nodes / 2, spread}),
          std::min(nodes, static_cast<double>(values.size()))};
}

/// Sizes a plan without building it, as totals are added one by one.
class Estimate {
 public:
  Estimate(const Automaton& automaton, const Constraints& without_totals)
      : base_(automaton.vocabulary(), without_totals),
        slots_(static_cast<double>(automaton.circuit().slots())),
        tokens_(static_cast<double>(automaton.vocabulary().size())),
        longest_(without_totals.unary.max_length()),
        places_(static_cast<std::size_t>(std::min(longest_, most_places))) {
    for (const Plan::Stage& stage : base_.stages) base_moves_ += static_cast<double>(stage.moves.size());
  }

  void add(const Growth& growth) {
    if (!growth.stretch.is_whole()) stretches_.insert(growth.stretch);
    // Sums depend on how often each token has come in each stretch, which in a small vocabulary is the tighter limit.
    const double kinds = tokens_ * static_cast<double>(stretches_.size() + 1);
    double bags = 1;
    for (int drawn = 1; drawn <= longest_ && bags < HUGE_VAL; ++drawn) bags *= (kinds + drawn) / drawn;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const auto position = static_cast<int>(i * static_cast<std::size_t>(longest_) / places_.size());
      if (!growth.stretch.covers(position, longest_)) continue;
      Place& place = places_[i];
      // One token adds to few of many keywords, so their classes add up where those of sums multiply.
      const double classes = growth.classes > 2 ? place.classes * growth.classes : place.classes + growth.classes - 1;
      place = {std::min(place.nodes * growth.nodes, bags), std::min(place.ways * growth.ways, bags),
               std::min(classes, tokens_)};
    }
  }

  PlanSize size() const {
    Place mean{0, 0, 0};
    Place most;
    for (const Place& place : places_) {
      mean = {mean.nodes + place.nodes, mean.ways + place.ways, mean.classes + place.nodes * place.classes};
      most = {std::max(most.nodes, place.nodes), std::max(most.ways, place.ways), 0};
    }
    const auto count = static_cast<double>(places_.size());
    const auto stages = static_cast<double>(base_.stages.size());
    const double moves = base_moves_ * mean.classes / count;
    const double nodes = static_cast<double>(base_.nodes * (stretches_.size() + 1)) * most.nodes;
    const bool is_quick = most.nodes == 1 || (stages * mean.nodes / count <= most_situations && moves <= most_moves);
    return {.ways = most.ways,
            .width = static_cast<double>(base_.width()) * most.ways,
            .stages = stages * mean.ways / count,
            .sums = stages * mean.ways / count * slots_ + moves * sums_a_move,
            .can_be_tried = is_quick,
            .can_be_built = is_quick && (most.nodes == 1 || nodes <= Product::most_nodes)};
  }

 private:
  /// A stretch multiplies only the positions that it covers, of which so many are looked at.
  static constexpr int most_places = 1000;
  struct Place {
    double nodes = 1;
    double ways = 1;
    double classes = 1;
  };

  Plan base_;
  double slots_;
  double tokens_;
  int longest_;
  double base_moves_ = 0;
  std::vector<Place> places_;
  std::set<Stretch> stretches_;
};

/// Those that must be followed come first, and those that must not last. Of two keywords the rarer comes first.
auto place_in_order(const Total& total, const Growth& growth) {
  const int group = total.encoding == Encoding::automaton ? 0 : total.encoding == Encoding::automatic ? 1 : 2;
  return std::tuple(group, growth.ways, total.measure.listed.empty() ? 0 : -total.measure.listed.front().first);
}

}  // namespace

Ladder::Ladder(const Automaton& automaton, Constraints constraints) : constraints_(std::move(constraints)) {
  if (constraints_.totals.empty()) {
    steps_.push_back({0, 0, 0});
    return;
  }
  std::vector<std::pair<Total, Growth>> sized;
  const Tally tally(constraints_.totals, automaton.vocabulary());
  for (Total& total : std::exchange(constraints_.totals, {})) {
    const Growth growth = growth_of(total, tally[sized.size()], constraints_.unary.max_length());
    sized.emplace_back(std::move(total), growth);
  }
  std::ranges::stable_sort(sized, {}, [](const auto& some) { return place_in_order(some.first, some.second); });

  Estimate estimate(automaton, constraints_);
  steps_.push_back({0, passes_a_fit * estimate.size().sums, estimate.size().stages});
  for (auto& [total, growth] : sized) {
    estimate.add(growth);
    whole_size_ = estimate.size();
    const std::size_t followed = ways_.size() + 1;
    const Step step{followed, whole_size_.sums * (followed < sized.size() ? passes_a_fit : 1), whole_size_.stages};
    const bool is_chosen = total.encoding == Encoding::automatic && whole_size_.can_be_built;
    if (total.encoding == Encoding::automaton || (is_chosen && growth.ways == 1)) {
      least_followed_ = followed;
      steps_.clear();
    }
    // A rung is no use if the next costs no more, or too little to matter.
    const auto is_passed = [&] { return step.cost <= std::max(1.05 * steps_.back().cost, small_cost); };
    while (is_chosen && !steps_.empty() && is_passed()) steps_.pop_back();
    if (steps_.empty() || (is_chosen && step.cost <= greatest_cost)) steps_.push_back(step);
    ways_.push_back(growth.ways);
    constraints_.totals.push_back(std::move(total));
  }
}

Rung Ladder::following(std::size_t totals) const {
  Rung rung{constraints_.relaxed(), constraints_};
  const auto followed = static_cast<std::ptrdiff_t>(totals);
  rung.followed.totals.erase(rung.followed.totals.begin() + followed, rung.followed.totals.end());
  rung.checked.totals.erase(rung.checked.totals.begin(), rung.checked.totals.begin() + followed);
  return rung;
}

}  // namespace maxorder
