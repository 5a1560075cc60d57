#pragma once

// Totals as an automaton, whose node is the sums so far. Tokens that add the same to every total form a class, so a
// node costs the number of classes, and not that of tokens.

#include <map>

#include "src/constraints/tally.hpp"
#include "src/constraints/weight_table.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {

/// The stretches that cover a position, but for the whole sequence.
using Covering = std::vector<Stretch>;

inline bool is_covered(const Stretch& stretch, const Covering& covering) {
  return stretch.is_whole() || contains(covering, stretch);
}

/// For a sum that only grows. If it cannot grow too great, all that reach its `min` are alike.
inline std::int64_t greatest_told_apart(const Tally::Goal& goal, int longest) {
  const std::int64_t reach = std::int64_t{longest} * goal.most;
  return std::clamp<std::int64_t>(reach <= goal.max ? goal.min : goal.max, 0, reach);
}

class RunningSums {
 public:
  using Sums = Tally::Sums;
  struct Edge {
    std::uint32_t tokens;  ///< As weights.
    Sums next;
  };

  RunningSums(std::span<const Total> totals, const Vocabulary& vocabulary, int longest, WeightTables& weights)
      : tally_(totals, vocabulary), longest_(longest), weights_(weights) {
    std::map<Sums, Sequence> by_values;
    for (Token token = 0; std::cmp_less(token, tally_.tokens()); ++token) {
      Sums values(tally_.size());
      for (const Tally::Term& term : tally_.terms(token)) values[term.total] = term.value;
      by_values[std::move(values)].push_back(token);
    }
    classes_.assign(by_values.begin(), by_values.end());
  }

  Sums start() const {
    Sums sums(tally_.size());
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = tally_[i].stretch.is_whole() ? 0 : not_begun;
    return sums;
  }

  bool is_final(const Sums& sums) const {
    for (std::size_t i = 0; i < sums.size(); ++i)
      if (sums[i] != met && !tally_[i].allows(sums[i] == not_begun ? 0 : sums[i])) return false;
    return true;
  }

  std::vector<Edge> edges(const Sums& sums, const Covering& covering) {
    if (tally_.empty()) return {{WeightTables::ones, {}}};
    std::map<Sums, std::vector<std::size_t>> groups;  // of classes, by where they lead
    for (std::size_t i = 0; i < classes_.size(); ++i)
      if (Sums next = sums; add(next, classes_[i].first, covering)) groups[std::move(next)].push_back(i);
    return mapped(groups, [&](const auto& group) { return Edge{weights_of(group.second), group.first}; });
  }

 private:
  /// In the place of a sum, before its stretch and after it. So stretches that do not overlap do not multiply.
  static constexpr std::int64_t not_begun = -Total::unbounded;
  static constexpr std::int64_t met = Total::unbounded;

  /// False if a total can no longer be met.
  bool add(Sums& sums, const Sums& values, const Covering& covering) const {
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const Tally::Goal& goal = tally_[i];
      std::int64_t& sum = sums[i];
      if (!is_covered(goal.stretch, covering)) {
        if (sum != not_begun && sum != met && !goal.allows(std::exchange(sum, met))) return false;
        continue;
      }
      sum = (sum == not_begun ? 0 : sum) + values[i];
      if (goal.least < 0) continue;
      if (sum > goal.max) return false;
      sum = std::min(sum, greatest_told_apart(goal, longest_));
    }
    return true;
  }

  /// Lists the tokens of these classes, or all others if those are fewer.
  std::uint32_t weights_of(const std::vector<std::size_t>& group) {
    const auto [entry, added] = weights_by_group_.try_emplace(group);
    if (!added) return entry->second;
    std::size_t members = 0;
    for (const std::size_t i : group) members += classes_[i].second.size();
    const bool lists_members = 2 * members < tally_.tokens();
    TokenWeights weights{lists_members ? 0.0 : 1.0};
    for (std::size_t i = 0; i < classes_.size(); ++i)
      if (std::ranges::binary_search(group, i) == lists_members)
        for (const Token token : classes_[i].second) weights.listed.emplace_back(token, 1 - weights.otherwise);
    std::ranges::sort(weights.listed);
    return entry->second = weights_.add(weights);
  }

  Tally tally_;
  int longest_;
  WeightTables& weights_;
  std::vector<std::pair<Sums, Sequence>> classes_;  // what they add, and their tokens
  std::map<std::vector<std::size_t>, std::uint32_t> weights_by_group_;
};

}  // namespace maxorder
