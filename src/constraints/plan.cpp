#include "maxorder/constraints/plan.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "maxorder/support/error.hpp"
#include "maxorder/support/hash.hpp"

namespace maxorder {
namespace {

constexpr std::size_t most_situations = 20'000'000;
constexpr std::uint32_t nowhere = ~std::uint32_t{0};
constexpr int open_length = -1;

/// Works backwards through the positions. A situation is a position, the number of tokens left (open until the
/// positions that count from the end are in reach), and a node of the product.
class Unroller {
 public:
  Unroller(const Constraints& constraints, Plan::Lengths lengths, Plan& plan)
      : unary_(constraints.unary),
        product_(constraints),
        reach_(lengths == Plan::Lengths::apart ? unary_.max_length() : unary_.reach_from_end()),
        plan_(plan) {
    weights_id({1});
    plan.stages.emplace_back();
  }

  void run() {
    const std::vector<std::vector<std::uint32_t>> nodes = reachable_nodes();
    for (int position = unary_.max_length(); position >= 0; --position) {
      later_.swap(current_);
      current_.clear();
      for (const int left : tokens_left(position))
        for (const std::uint32_t node : nodes[std::min(static_cast<std::size_t>(position), nodes.size() - 1)]) {
          count_situations(1);
          if (const auto stage = stage_at(position, left, node); stage != nowhere) current_[{left, node}] = stage;
        }
    }
    for (const int left : tokens_left(0))
      if (const auto start = current_.find({left, 0}); start != current_.end())
        plan_.starts.push_back({start->second, std::max(left, 0)});
  }

 private:
  struct Situation {
    int left;
    std::uint32_t node;
    bool operator==(const Situation&) const = default;
  };

  void count_situations(std::size_t more) {
    if ((situations_ += more) > most_situations)
      throw LimitError(fmt::format("the lengths and constraints combine in more than {} ways, the limit; narrow the "
                                   "lengths, or require fewer phrases", most_situations));
  }

  /// By position. The last entry holds from there on.
  std::vector<std::vector<std::uint32_t>> reachable_nodes() {
    std::vector<std::vector<std::uint32_t>> nodes{{0}};
    while (std::ssize(nodes) <= unary_.max_length()) {
      std::set<std::uint32_t> next;
      for (const std::uint32_t node : nodes.back()) {
        count_situations(40 * product_.edges(node).size());  // they take that much more memory
        for (const Product::Edge& edge : product_.edges(node)) next.insert(edge.next);
      }
      if (std::ranges::equal(next, nodes.back())) break;
      nodes.emplace_back(next.begin(), next.end());
    }
    return nodes;
  }

  std::vector<int> tokens_left(int position) const {
    std::vector<int> options;
    const int most = unary_.max_length() - position;
    for (int left = std::max(unary_.min_length() - position, 0); left <= std::min(reach_, most); ++left)
      options.push_back(left);
    if (reach_ < most) options.push_back(open_length);
    return options;
  }

  std::uint32_t stage_at(int position, int left, std::uint32_t node) {
    if (left == 0) return product_.is_final(node) ? Plan::end : nowhere;
    if (position == unary_.max_length()) return nowhere;
    std::vector<Plan::Move> moves;
    const std::vector<Product::Edge>& edges = product_.edges(node);
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      const auto move_to = [&](int then_left) {
        const auto next = later_.find({then_left, edges[i].next});
        if (next == later_.end()) return;
        if (const auto weights = weights_at(position, left, node, i); weights != nowhere)
          moves.push_back({next->second, weights, edges[i].copying});
      };
      if (left == open_length) move_to(open_length);
      move_to(left == open_length ? reach_ : left - 1);
    }
    if (moves.empty()) return nowhere;
    const auto [entry, added] = stages_.try_emplace(moves, static_cast<std::uint32_t>(plan_.stages.size()));
    if (added) plan_.stages.push_back({.moves = std::move(moves)});
    return entry->second;
  }

  std::uint32_t weights_at(int position, int left, std::uint32_t node, std::uint32_t edge) {
    const int from_start = unary_.mentions(position) ? position : -1;
    const int from_end = left > 0 && unary_.mentions(-left) ? -left : 0;
    const std::array key{from_start, from_end, static_cast<int>(node), static_cast<int>(edge)};
    if (const auto known = weights_at_.find(key); known != weights_at_.end()) return known->second;
    TokenWeights weights = product_.edges(node)[edge].tokens * everywhere_;
    if (from_start >= 0) weights = weights * unary_.at(from_start);
    if (from_end < 0) weights = weights * unary_.at(from_end);
    return weights_at_[key] = weight_range(weights).second > 0 ? weights_id(weights) : nowhere;
  }

  std::uint32_t weights_id(const TokenWeights& weights) {
    const auto [entry, added] = weights_.try_emplace(weights, plan_.weights.size());
    if (added) plan_.weights.push_back(weights);
    return entry->second;
  }

  const Unary& unary_;
  TokenWeights everywhere_ = unary_.everywhere();
  Product product_;
  int reach_;
  Plan& plan_;
  std::size_t situations_ = 0;
  HashMap<Situation, std::uint32_t> current_, later_;
  HashMap<std::vector<Plan::Move>, std::uint32_t> stages_;
  HashMap<std::array<int, 4>, std::uint32_t> weights_at_;
  std::map<TokenWeights, std::uint32_t> weights_;
};

/// Works out where each stage can stand, and drops those that no start leads to.
void place_stages(Plan& plan) {
  for (const Plan::Start& start : plan.starts) plan.stages[start.stage].earliest = 0;
  const auto is_reached = [](const Plan::Stage& stage) { return stage.earliest <= stage.latest; };
  for (auto stage = plan.stages.rbegin(); stage != plan.stages.rend(); ++stage) {
    if (!is_reached(*stage)) continue;
    for (const Plan::Move& move : stage->moves) {
      Plan::Stage& next = plan.stages[move.next];
      next.earliest = std::min(next.earliest, stage->earliest + 1);
      next.latest = std::max(next.latest, stage->latest + 1);
    }
  }

  std::vector<std::uint32_t> numbers;
  std::uint32_t kept = 0;
  for (const Plan::Stage& stage : plan.stages) numbers.push_back(is_reached(stage) ? kept++ : nowhere);
  std::erase_if(plan.stages, std::not_fn(is_reached));
  for (Plan::Start& start : plan.starts) start.stage = numbers[start.stage];
  for (std::uint32_t i = 0; i < kept; ++i) {
    plan.stages[i].last_reader = i;
    for (Plan::Move& move : plan.stages[i].moves) plan.stages[move.next = numbers[move.next]].last_reader = i;
  }
}

}  // namespace

Plan::Plan(const Constraints& constraints, Lengths lengths) : min_copy(constraints.min_copy) {
  Unroller(constraints, lengths, *this).run();
  place_stages(*this);
}

std::size_t Plan::width() const {
  std::vector<std::size_t> released(stages.size());
  for (const Stage& stage : stages) ++released[stage.last_reader];
  std::size_t held = 0;
  std::size_t most = 0;
  for (const std::size_t count : released) {
    most = std::max(most, ++held);
    held -= count;
  }
  return most;
}

}  // namespace maxorder
