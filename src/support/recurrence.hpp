#pragma once

// Far from both ends of a sequence, what a pass works out for each position settles into a few values that come round
// in turn. Each value is compared with up to `Room` earlier ones, which finds a short round at once. To find a longer
// one too, the oldest of them, the anchor, stays for ever longer spans (Brent, 1980).

#include <algorithm>
#include <optional>
#include <vector>

namespace maxorder {

inline constexpr std::size_t longest_round = 128;

template <class Value, std::size_t Room>
class Recurrence {
 public:
  struct Earlier {
    Value value;
    std::size_t steps_ago;
  };

  /// Takes the next value, and returns an earlier one that is like it, if it finds one.
  std::optional<Earlier> take(Value value, const auto& are_alike) {
    for (Earlier& earlier : kept_) ++earlier.steps_ago;
    for (const Earlier& earlier : kept_)
      if (are_alike(value, earlier.value)) return earlier;
    kept_.insert(kept_.begin(), {std::move(value), 0});
    if (kept_.size() <= Room) return std::nullopt;
    const bool keeps_anchor = kept_.back().steps_ago < span_;
    kept_.erase(kept_.end() - (keeps_anchor ? 2 : 1));
    if (!keeps_anchor) span_ = std::min(span_ + span_ / 2 + 1, longest_round);
    return std::nullopt;
  }

 private:
  std::vector<Earlier> kept_;  // the latest first
  std::size_t span_ = 1;
};

}  // namespace maxorder
