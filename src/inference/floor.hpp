#pragma once

// The states of one layer can differ by more than a float or a double holds, as when some lead only into a loop that is
// less likely than the rest. Such tiny values are raised to a floor. A bound on what that adds, or else a second pass
// that drops them instead, shows whether it mattered.

#include <array>

#include "src/inference/message.hpp"

namespace maxorder {

/// The least of the values above zero, and the greatest. Both are zero if all are.
template <class Value>
std::pair<Wide, Wide> positive_range(std::span<const Value> values) {
  // Independent lanes, which the compiler will keep in vectors.
  constexpr std::size_t lanes = 64 / sizeof(Value);
  constexpr Value top = std::numeric_limits<Value>::max();
  std::array<Value, lanes> least{};
  std::array<Value, lanes> greatest{};
  least.fill(top);
  const auto consider = [&](std::size_t lane, Value value) {
    const Value positive = value + (value == 0 ? top : 0);
    least[lane] = positive < least[lane] ? positive : least[lane];
    greatest[lane] = value > greatest[lane] ? value : greatest[lane];
  };
  for (; values.size() >= lanes; values = values.subspan(lanes)) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < lanes; ++lane) consider(lane, values[lane]);
  }
  for (const Value value : values) consider(0, value);
  if (std::ranges::max(greatest) == 0) return {};
  return {std::ranges::min(least), std::ranges::max(greatest)};
}

/// The least does not matter where nothing underflows.
inline std::pair<Wide, Wide> positive_range(std::span<const Wide> values) {
  Wide greatest;
  for (const Wide value : values) greatest = std::max(greatest, value);
  return {greatest, greatest};
}

/// What becomes of a value far below the greatest of its layer.
enum class Tiny { kept, raised, dropped };

template <class Value>
class Floor {
 public:
  /// Messages settle only once the states that fall behind have reached the floor, so for sampling it lies higher.
  Floor(const Plan& plan, std::size_t tokens, Tiny tiny, bool is_for_sampling)
      : plan_(plan), tokens_(static_cast<double>(tokens)), tiny_(tiny), excess_(plan.stages.size()) {
    if (!std::is_same_v<Value, float>) share_ = is_for_sampling ? 0x1p-80 : 0x1p-600;
  }

  /// Deals with the tiny values of a layer, given its least and its greatest. Returns the least from then on.
  Wide apply(std::span<Value> values, Wide least, Wide greatest) {
    const Wide floor = greatest * share_;
    if (std::is_same_v<Value, Wide> || tiny_ == Tiny::kept || least >= floor) return least;
    const auto level = static_cast<Value>(static_cast<double>(floor));
    const Value instead = tiny_ == Tiny::raised ? level : Value{};
    for (Value& value : values) value = value < level && value > Value{} ? instead : value;
    is_reached_ = true;
    return floor;
  }

  /// Carries the bound on to a stage, whose greatest true value is given.
  void bound(std::uint32_t stage, Wide greatest) {
    // A row has at most every token, each raised by at most the floor, and its probabilities sum to at most 1.
    Wide excess = is_reached_ ? greatest * share_ * tokens_ : Wide();
    for (const Plan::Move& move : plan_.stages[stage].moves)
      excess = excess + excess_[move.next] * plan_.weights[move.weights].heaviest();
    excess_[stage] = excess;
  }

  bool is_reached() const { return is_reached_; }
  /// The most that raised values add to a sum of probabilities over a row.
  Wide excess(std::uint32_t stage) const { return excess_[stage]; }

 private:
  const Plan& plan_;
  double tokens_;
  Tiny tiny_;
  double share_ = 0x1p-120;  // of a layer's greatest value
  bool is_reached_ = false;
  std::vector<Wide> excess_;
};

}  // namespace maxorder
