#include "src/inference/draw.hpp"

#include <utility>

namespace maxorder {

Proposals::Index::Index(const States& states) : places(states.size() / longest_short + 1) {
  for (const Row& row : states.rows)
    if (row.link == no_state && is_long(states, row))
      places[row.first / longest_short] = std::exchange(end, {end.row + 1, end.offset + row.size});
}

/// Vose's method (1991).
void Proposals::make(const Row& row, const std::vector<Wide>& weights) const {
  const Wide total = std::accumulate(weights.begin(), weights.end(), Wide());
  std::vector<double> heights(row.size);
  std::vector<std::uint32_t> low;
  std::vector<std::uint32_t> high;
  const Wide scale = total > 0 ? Wide(row.size) / total : Wide();
  for (std::uint32_t i = 0; i < row.size; ++i)
    ((heights[i] = static_cast<double>(weights[i] * scale)) < 1 ? low : high).push_back(i);
  // Rounding may leave columns over. They lean on the heaviest, so that a weight of zero is never drawn.
  const auto heaviest = row.first + static_cast<State>(std::ranges::max_element(heights) - heights.begin());

  const auto [number, offset] = index_[row];
  const std::lock_guard lock(mutex_);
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

}  // namespace maxorder
