#pragma once

// Drawing a state's successor by weight, without writing its row out.
//
// A short row is scanned. For a long one a token is proposed from the complete row, which many states share and which
// has a table, and is accepted with the weight of the true successor over that of the proposal. A longer context only
// forbids more, so that ratio is at most 1; and it is mostly 1.

#include <array>
#include <vector>

#include "maxorder/automaton/states.hpp"
#include "maxorder/inference/walk.hpp"

namespace maxorder {

/// The complete rows that are worth a table of cumulative weights.
class LongRows {
 public:
  static constexpr std::uint32_t longest_short = 8;

  explicit LongRows(const States& states) : states_(states), offsets_(states.size() / longest_short + 1) {
    for (const Row& row : states.rows)
      if (row.link == no_state && row.size > longest_short && row.first < states.size()) rows_.push_back(row);
    std::ranges::sort(rows_, {}, &Row::first);
    std::uint32_t offset = 0;
    for (const Row& row : rows_) offsets_[row.first / longest_short] = std::exchange(offset, offset + row.size);
  }

  /// Tables for the rows that lead into a window.
  template <class Weigh>
  auto tabulate(const Window& targets, const Weigh& weigh) const {
    Buffer<decltype(weigh(State{}))> table;
    const auto end =
        std::ranges::lower_bound(rows_, targets.has_heads() ? targets.head_end : targets.body, {}, &Row::first);
    if (end != rows_.begin()) table.resize(offset(end[-1]) + end[-1].size);
    for (const Row& row : std::span(rows_.begin(), end)) {
      if (!targets.contains(row.first)) continue;
      decltype(weigh(State{})) sum{};
      for (std::uint32_t i = 0; i < row.size; ++i) table[offset(row) + i] = sum = sum + weigh(row.first + i);
    }
    return table;
  }

  /// The first state of a long row whose cumulative weight is above `point`, or else the last.
  template <class Weight>
  State find(const Row& row, const Weight* table, Weight point) const {
    const Weight* sums = table + offset(row);
    std::uint32_t first = 0;
    for (std::uint32_t size = row.size; size > 1; size -= size / 2)
      first += sums[first + size / 2 - 1] <= point ? size / 2 : 0;
    return row.first + first;
  }

  template <class Weight>
  Weight total(const Row& row, const Weight* table) const {
    return table[offset(row) + row.size - 1];
  }

  /// Draws a successor of `from` by `weigh`, or returns `no_state` if all weigh nothing. `table` is null, or was made
  /// from a `bound` that is at least the weight of any state that its token leads to.
  template <class Weight, class Weigh, class Bound>
  State draw(State from, const Weight* table, const Weigh& weigh, const Bound& bound, Random& random) const {
    const Row& row = states_.complete_row(from);
    if (row.first >= states_.size()) return no_state;
    if (row.size <= longest_short) {
      std::array<State, longest_short> targets;   // NOLINT(*-member-init): filled by `scan`
      std::array<Weight, longest_short> weights;  // NOLINT(*-member-init)
      return scan(from, targets.data(), weights.data(), weigh, random);
    }
    for (int tries = 0; table != nullptr && tries < patience && total(row, table) > Weight{}; ++tries) {
      const State proposal = find(row, table, total(row, table) * random.uniform());
      const State target = states_.follow_until(from, proposal);
      if constexpr (std::is_same_v<Weigh, Bound>)
        if (target == proposal) return target;
      if (bound(proposal) * random.uniform() < weigh(target)) return target;
    }
    std::vector<State> targets(row.size);
    std::vector<Weight> weights(row.size);
    return scan(from, targets.data(), weights.data(), weigh, random);
  }

 private:
  static constexpr int patience = 16;

  std::uint32_t offset(const Row& row) const { return offsets_[row.first / longest_short]; }

  template <class Weight, class Weigh>
  State scan(State from, State* targets, Weight* weights, const Weigh& weigh, Random& random) const {
    const std::uint32_t size = states_.targets(from, targets);
    for (std::uint32_t i = 0; i < size; ++i) weights[i] = weigh(targets[i]);
    const std::size_t picked = pick(weights, size, random);
    return picked < size ? targets[picked] : no_state;
  }

  const States& states_;
  std::vector<Row> rows_;
  Buffer<std::uint32_t> offsets_;  // by first state, which no two long rows have within `longest_short` of each other
};

}  // namespace maxorder
