#pragma once

// Drawing a state's successor by weight, without writing its row out. All draws go by running sums or an alias table.
//
// A short row is scanned. For a long one a token is proposed from the complete row, which many states share and which
// has an alias table (Walker, 1977), and is accepted with the weight of the true successor over that of the proposal.
// A longer context only forbids more, so that ratio is at most 1; and it is mostly 1.

#include <array>
#include <atomic>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include "src/automaton/states.hpp"
#include "src/support/random.hpp"
#include "src/support/ranges.hpp"
#include "src/support/wide.hpp"

namespace maxorder {

/// A sequence under way.
struct Walk {
  Random random;
  Sequence tokens = {};
  State state = 0;
  std::uint32_t stage = 0;
};

/// Lays weights end to end, and finds the one under a point. It is given their running sums, and returns their number
/// if the point lies past them all. It never finds a weight of zero.
template <class Weight>
std::size_t index_under(std::span<const Weight> sums, Weight point) {
  constexpr std::size_t few = 16;  // that are quicker to count than to search
  const auto is_passed = [&](Weight sum) { return sum <= point; };
  if (sums.size() <= few) return static_cast<std::size_t>(std::ranges::count_if(sums, is_passed));
  return static_cast<std::size_t>(std::ranges::partition_point(sums, is_passed) - sums.begin());
}

/// Draws an index by weight; their number if all are zero. The point stays below the total, as a uniform draw is at
/// most 1 - 2^-53.
template <class Weight>
std::size_t draw_by_sums(std::span<const Weight> sums, Random& random) {
  return sums.empty() || sums.back() == Weight{} ? sums.size() : index_under(sums, sums.back() * random.uniform());
}

/// The same from the weights themselves, which it sums in place.
template <class Weight>
std::size_t pick(Weight* weights, std::size_t size, Random& random) {
  std::partial_sum(weights, weights + size, weights);
  return draw_by_sums<Weight>({weights, size}, random);
}

inline std::size_t pick(std::vector<Wide> weights, Random& random) {
  return pick(weights.data(), weights.size(), random);
}

inline constexpr std::uint32_t longest_short_row = 8;
inline bool is_long(const States& states, const Row& row) {
  return row.size > longest_short_row && row.first < states.size();
}

/// An alias table for each long complete row, under one set of weights. Each is made when it is first needed.
class Proposals {
 public:
  /// Where each row's table lies. All weights share that.
  struct Index {
    struct Place {
      std::uint32_t row;
      std::uint32_t offset;
    };
    explicit Index(const States& states) : places(states.size() / longest_short_row + 1) {
      for (const Row& row : states.rows)
        if (row.link == no_state && is_long(states, row))
          places[row.first / longest_short_row] = std::exchange(end, {end.row + 1, end.offset + row.size});
    }

    /// No two long rows begin within `longest_short_row` states of each other.
    const Place& operator[](const Row& row) const { return places[row.first / longest_short_row]; }

    Buffer<Place> places;
    Place end{0, 0};
  };
  struct Entry {
    float kept;  ///< The chance of staying with this entry's own state.
    State alias;
  };

  explicit Proposals(const Index& index) : index_(index), entries_(index.end.offset), made_(index.end.row) {}

  /// The entry of a row's table under a point in [0, 1), which becomes a fresh point. Null if all its weights are zero.
  const Entry* locate(const Row& row, const auto& weigh, double& point) const {
    const Index::Place place = index_[row];
    if (made_[place.row].load(std::memory_order_acquire) != Made::yes) [[unlikely]] {
      if (made_[place.row] == Made::no) {
        std::vector<decltype(weigh(row.first))> weights(row.size);
        for (std::uint32_t i = 0; i < row.size; ++i) weights[i] = weigh(row.first + i);
        make(row, weights);
      }
      if (made_[place.row] == Made::empty) return nullptr;
    }
    const auto column = static_cast<std::uint32_t>(point *= row.size);
    point -= column;
    return &entries_[place.offset + column];
  }

  State resolve(const Row& row, const Entry* entry, double point) const {
    return point < entry->kept ? row.first + static_cast<State>(entry - &entries_[index_[row].offset]) : entry->alias;
  }

  /// `no_state` if all weights are zero.
  State propose(const Row& row, const auto& weigh, double point) const {
    const Entry* entry = locate(row, weigh, point);
    return entry == nullptr ? no_state : resolve(row, entry, point);
  }

 private:
  enum class Made : std::uint8_t { no, yes, empty };

  /// Vose's method (1991).
  template <class Weight>
  void make(const Row& row, const std::vector<Weight>& weights) const {
    const Weight total = std::accumulate(weights.begin(), weights.end(), Weight());
    std::vector<double> heights(row.size);
    std::vector<std::uint32_t> low;
    std::vector<std::uint32_t> high;
    const Weight whole = total > 0 ? total : 1;
    for (std::uint32_t i = 0; i < row.size; ++i)
      ((heights[i] = static_cast<double>(weights[i] / whole) * row.size) < 1 ? low : high).push_back(i);
    // Rounding may leave columns over. They lean on the heaviest, so that a weight of zero is never drawn.
    const auto heaviest = row.first + static_cast<State>(index_of_greatest(heights));

    const auto [number, offset] = index_[row];
    const std::scoped_lock lock(mutex_);
    if (made_[number] != Made::no) return;
    for (std::size_t next = 0; next < low.size(); ++next) {
      const std::uint32_t column = low[next];
      entries_[offset + column] = {static_cast<float>(heights[column]),
                                   high.empty() ? heaviest : row.first + high.back()};
      if (high.empty() || (heights[high.back()] -= 1 - heights[column]) >= 1) continue;
      low.push_back(high.back());
      high.pop_back();
    }
    for (const std::uint32_t column : high) entries_[offset + column] = {1, heaviest};
    made_[number] = total > 0 ? Made::yes : Made::empty;
  }

  const Index& index_;
  mutable Buffer<Entry> entries_;
  mutable std::vector<std::atomic<Made>> made_;
  mutable std::mutex mutex_;
};

/// Draws among all successors by `weigh`, or returns `no_state` if all weigh nothing.
State scan(const States& states, State from, const Row& complete, const auto& weigh, Random& random) {
  using Weight = decltype(weigh(from));
  const auto among = [&](State* targets, Weight* weights) {
    states.targets(from, complete, targets);
    for (std::uint32_t i = 0; i < complete.size; ++i) weights[i] = weigh(targets[i]);
    const std::size_t picked = pick(weights, complete.size, random);
    return picked < complete.size ? targets[picked] : no_state;
  };
  if (complete.size > longest_short_row)
    return among(std::vector<State>(complete.size).data(), std::vector<Weight>(complete.size).data());
  std::array<State, longest_short_row> targets;   // NOLINT(*-member-init): filled before they are read
  std::array<Weight, longest_short_row> weights;  // NOLINT(*-member-init)
  return among(targets.data(), weights.data());
}

/// The same for a long row, from a first proposal. The proposals go by `bound`, which is at least the weight of any
/// state that the same token leads to.
template <class Weigh, class Bound>
State accept(const States& states, State from, const Row& complete, State proposal, const Proposals& proposals,
             const Weigh& weigh, const Bound& bound, Random& random) {
  constexpr int patience = 16;
  for (int tries = 0; tries < patience && proposal != no_state; ++tries) {
    const State target = states.follow_until(from, proposal);
    if constexpr (std::is_same_v<Weigh, Bound>)
      if (target == proposal) return target;
    if (bound(proposal) * random.uniform() < weigh(target)) return target;
    proposal = proposals.propose(complete, bound, random.uniform());
  }
  return scan(states, from, complete, weigh, random);
}

/// Either of the two, as the row needs. `guide.cpp` does the same for many walks at once.
State draw_successor(const States& states, State from, const Proposals& proposals, const auto& weigh, const auto& bound,
                     Random& random) {
  const Row& row = states.complete_row(from);
  if (!is_long(states, row)) return scan(states, from, row, weigh, random);
  return accept(states, from, row, proposals.propose(row, bound, random.uniform()), proposals, weigh, bound, random);
}

}  // namespace maxorder
