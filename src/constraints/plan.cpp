#include "src/constraints/plan.hpp"

#include <numeric>

#include "src/support/hash.hpp"
#include "src/support/job.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr std::size_t most_situations = 5'000'000;
constexpr std::uint32_t nowhere = ~std::uint32_t{0};
constexpr int open_length = -1;

/// Explores the situations that a sequence can be in, depth first, and makes a stage of each distinct future.
class Unroller {
 public:
  Unroller(const Vocabulary& vocabulary, const Constraints& constraints, Plan::Lengths lengths,
           const std::vector<Stretch>& marked, Plan& plan)
      : constraints_(constraints),
        product_(vocabulary, constraints, weights_),
        stretches_(marked.begin(), marked.end()),
        reach_(lengths == Plan::Lengths::apart ? unary_.max_length() : unary_.reach_from_end()),
        plan_(plan) {
    for (const Total& total : constraints.totals) stretches_.insert(total.stretch);
    stretches_.erase(Stretch());
    for (const auto [first, last] : stretches_) {
      counted_ = std::max({counted_, first, std::min(last, longest_sequence) + 1});
      reach_ = std::max({reach_, -std::max(first, -longest_sequence), -(last + 1)});
    }
    reach_ = std::min(reach_, unary_.max_length());
  }

  void run() {
    plan_.stages.emplace_back();
    for (int left = unary_.min_length(); left <= std::min(reach_, unary_.max_length()); ++left) add_start(left);
    if (reach_ < unary_.max_length()) add_start(open_length);
    plan_.nodes = product_.size();
    plan_.weights = std::move(weights_.tables);
  }

 private:
  struct Situation {
    int position;  // counted only while it matters
    int left;      // how many tokens are to come; open until the positions that count from the end are in reach
    std::uint32_t node;
    bool operator==(const Situation&) const = default;
  };

  void add_start(int left) {
    const Situation start{0, left, 0};
    for (std::vector<Situation> stack{start}; !stack.empty();) {
      checkpoint();
      const Situation here = stack.back();
      const std::size_t depth = stack.size();
      std::vector<Plan::Move> moves;
      if (!stage_of_.contains(here))
        for_each_move(here, [&](Plan::Move move, const Situation& next) {
          const auto known = stage_of_.find(next);
          if (known == stage_of_.end()) return stack.push_back(next);
          if ((move.next = known->second) != nowhere) moves.push_back(move);
        });
      if (stack.size() > depth) continue;
      stack.pop_back();
      stage_of_.try_emplace(here, here.left == 0 && product_.is_final(here.node) ? Plan::end : stage_with(moves));
      if (stage_of_.size() > most_situations)
        refuse<LimitError>(
            "the lengths and constraints combine in more than {} ways, the limit; narrow the "
            "lengths, or require fewer phrases",
            most_situations);
    }
    if (stage_of_.at(start) != nowhere) plan_.starts.push_back({stage_of_.at(start), std::max(left, 0)});
  }

  void for_each_move(const Situation& here, const auto& visit) {
    if (here.left == 0) return;
    std::uint32_t unary = weights_.multiply(everywhere_, weights_at(here.position));
    if (here.left > 0) unary = weights_.multiply(unary, weights_at(-here.left));
    const int position = here.position + 1;
    const int counted = std::min(position, counted_);
    const std::uint32_t covering = covering_at(here);
    for (const Product::Edge& edge : product_.edges(here.node, plan_.coverings[covering])) {
      const Plan::Move move{nowhere, weights_.multiply(unary, edge.weights), edge.copying, edge.width, covering};
      if (weights_.tables[move.weights].heaviest() == 0) continue;
      if (here.left != open_length) {
        visit(move, {counted, here.left - 1, edge.next});
        continue;
      }
      if (is_bounded_)
        visit(move, {std::max(counted, std::min(position, unary_.min_length())), open_length, edge.next});
      else if (position + reach_ < unary_.max_length())
        visit(move, {position, open_length, edge.next});
      if (position + reach_ >= unary_.min_length()) visit(move, {counted, reach_, edge.next});
    }
  }

  std::uint32_t covering_at(const Situation& here) {
    const int left = here.left == open_length ? reach_ + 1 : here.left;
    Covering covering;
    for (const Stretch& stretch : stretches_)
      if (stretch.covers(here.position, here.position + left)) covering.push_back(stretch);
    const auto [entry, added] = coverings_.try_emplace(covering, plan_.coverings.size());
    if (added) plan_.coverings.push_back(covering);
    return entry->second;
  }

  std::uint32_t weights_at(int position) {
    if (!unary_.mentions(position)) return WeightTables::ones;
    const auto [entry, added] = weights_at_.try_emplace(position);
    if (added) entry->second = weights_.add(unary_.at(position));
    return entry->second;
  }

  std::uint32_t stage_with(const std::vector<Plan::Move>& moves) {
    if (moves.empty()) return nowhere;
    const auto [entry, added] = stages_.try_emplace(moves, static_cast<std::uint32_t>(plan_.stages.size()));
    if (added) plan_.stages.push_back({.moves = moves});
    return entry->second;
  }

  const Constraints& constraints_;
  const Unary& unary_ = constraints_.unary;
  WeightTables weights_;
  std::uint32_t everywhere_ = weights_.add(unary_.everywhere());
  Product product_;
  std::set<Stretch> stretches_;
  int counted_ = unary_.reach_from_start();  // how many positions from the start are told apart
  int reach_;                                // and how many from the end
  // A token takes at least one slot, so a grid may bound the length by itself.
  bool is_bounded_ = constraints_.grid.size() > 0 && constraints_.grid.size() <= unary_.max_length();
  Plan& plan_;
  HashMap<Situation, std::uint32_t> stage_of_;
  HashMap<std::vector<Plan::Move>, std::uint32_t> stages_;
  std::map<int, std::uint32_t> weights_at_;
  std::map<Covering, std::uint32_t> coverings_;
};

/// Orders the stages by their distance from the end, so that few are needed at once.
void sort_stages(Plan& plan) {
  std::vector<std::uint32_t> heights(plan.stages.size());
  for (std::size_t i = 0; i < heights.size(); ++i)
    for (const Plan::Move& move : plan.stages[i].moves) heights[i] = std::max(heights[i], heights[move.next] + 1);
  std::vector<std::uint32_t> order(heights.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t stage) { return heights[stage]; });

  std::vector<std::uint32_t> numbers(order.size());
  std::vector<Plan::Stage> sorted;
  for (const std::uint32_t old : order) {
    const std::uint32_t number = numbers[old] = static_cast<std::uint32_t>(sorted.size());
    sorted.push_back({.moves = std::move(plan.stages[old].moves), .last_reader = number});
    for (Plan::Move& move : sorted.back().moves) sorted[move.next = numbers[move.next]].last_reader = number;
  }
  plan.stages = std::move(sorted);
  for (Plan::Start& start : plan.starts) start.stage = numbers[start.stage];
}

/// Works out how many tokens can stand before each stage.
void place_stages(Plan& plan) {
  for (const Plan::Start& start : plan.starts) plan.stages[start.stage].earliest = 0;
  for (auto stage = plan.stages.rbegin(); stage != plan.stages.rend(); ++stage)
    for (const Plan::Move& move : stage->moves) {
      Plan::Stage& next = plan.stages[move.next];
      next.earliest = std::min(next.earliest, stage->earliest + 1);
      next.latest = std::max(next.latest, stage->latest + 1);
    }
}

}  // namespace

Plan::Plan(const Vocabulary& vocabulary, const Constraints& constraints, Lengths lengths,
           const std::vector<Stretch>& marked)
    : min_copy(constraints.min_copy), has_grid(constraints.grid.size() > 0) {
  Unroller(vocabulary, constraints, lengths, marked, *this).run();
  if (starts.empty()) stages.clear();
  sort_stages(*this);
  place_stages(*this);
}

Plan Plan::unweighed() const {
  Plan plain = *this;
  for (WeightTable& table : plain.weights) {
    TokenWeights own = table.sparse();
    for (auto& [token, weight] : own.listed) weight = weight > 0 ? 1 : 0;
    own.otherwise = own.otherwise > 0 ? 1 : 0;
    table = WeightTable(std::move(own));
  }
  return plain;
}

std::size_t Plan::width() const {
  std::vector<std::size_t> released(stages.size());
  for (const Stage& stage : stages) ++released[stage.last_reader];
  std::size_t most = 0;
  for (std::size_t held = 0; const std::size_t count : released) {
    most = std::max(most, ++held);
    held -= count;
  }
  return most;
}

}  // namespace maxorder
