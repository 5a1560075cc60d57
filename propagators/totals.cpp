#include "propagators/from_the_left.hpp"
#include "propagators/prefix.hpp"
#include "propagators/trail.hpp"

namespace maxorder {
namespace {

/// Keeps the sums of the tokens so far, and rules out each next token after which a total could not be met.
struct Tallier {
  static constexpr bool comes_last = true;  // it looks at each value, so others should have pruned

  std::shared_ptr<const Screen> screen;
  int slots;
  Tally::Sums sums;
  int tokens = 0;
  int filled = 0;

  bool has_grid() const { return screen->constraints().grid.size() > 0; }
  int length() const { return has_grid() ? screen->constraints().unary.max_length() : slots; }
  Tally::Rest rest(int ahead) const {
    return has_grid() ? Tally::Rest::on_grid(tokens + ahead, slots - filled - ahead)
                      : Tally::Rest::of_length(tokens + ahead, slots);
  }

  void read(int value) {
    ++filled;
    if (value != Trail::covered) screen->tally().add(sums, value, tokens++, length());
  }
  bool accepts() const { return screen->tally().can_be_met(sums, rest(0)); }
  static bool accepts_any(View /*last*/) { return false; }

  bool prune(Gecode::Space& home, View next, bool is_fresh) const {
    if (!is_fresh) return true;
    if (!accepts()) return false;
    const Tally& tally = screen->tally();
    struct Limit {
      std::size_t total;
      std::int64_t least;
      std::int64_t most;
    };
    std::vector<Limit> limits;  // on what the next token may add, where that rules any out
    for (std::size_t total = 0; total < tally.size(); ++total) {
      const auto [least, most] = tally.leeway(total, rest(1));
      const Limit limit{total, least - sums[total], most - sums[total]};
      if (tally[total].stretch.covers(tokens, length()) &&
          (limit.least > tally[total].least || limit.most < tally[total].most))
        limits.push_back(limit);
    }
    if (limits.empty()) return true;
    Sequence values;
    for (Gecode::Int::ViewValues<View> value(next); value(); ++value) {
      const auto is_kept = [&](const Limit& limit) {
        const int added = tally.value(limit.total, value.val());
        return limit.least <= added && added <= limit.most;
      };
      if (value.val() == Trail::covered || std::ranges::all_of(limits, is_kept)) values.push_back(value.val());
    }
    return keep_only(home, next, values);
  }
};

}  // namespace

void keep_totals(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Screen> screen) {
  Tally::Sums sums(screen->tally().size());
  FromTheLeft<Tallier>::post(home, x, {std::move(screen), x.size(), std::move(sums)});
}

}  // namespace maxorder
