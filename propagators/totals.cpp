#include "maxorder/propagators.hpp"
#include "propagators/from_the_left.hpp"
#include "propagators/prefix.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

/// Keeps the sums of the tokens so far, and rules out each next token after which a total could not be met.
struct Tallier {
  static constexpr bool comes_last = true;  // it looks at each value, so others should have pruned

  std::shared_ptr<const Screen> screen;
  int slots;
  bool is_users = false;
  bool is_padded = false;  // so that the sequence may end early
  Tally::Sums sums = Tally::Sums(screen->tally().size());
  int tokens = 0;
  int filled = 0;

  bool has_grid() const { return screen->constraints().grid.size() > 0; }
  int length() const { return has_grid() ? screen->constraints().unary.max_length() : slots; }
  Tally::Rest rest(int ahead) const {
    if (is_padded) return Tally::Rest::within(tokens + ahead, slots - filled - ahead);
    return has_grid() ? Tally::Rest::on_grid(tokens + ahead, slots - filled - ahead)
                      : Tally::Rest::of_length(tokens + ahead, slots);
  }

  void read(int value) {
    ++filled;
    if (value != no_token) screen->tally().add(sums, value, tokens++, length());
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
      if (value.val() == no_token || std::ranges::all_of(limits, is_kept)) values.push_back(value.val());
    }
    return keep_only(home, next, values);
  }
};

}  // namespace

void keep_totals(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Screen> screen) {
  FromTheLeft<Tallier>::post(home, x, {std::move(screen), x.size()});
}

void total(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, const Total& wanted) {
  if (x.size() == 0) return home.fail();
  Constraints constraints(Unary(x.size()));
  constraints.totals.push_back(wanted);
  auto screen = std::make_shared<Screen>(automaton, std::move(constraints));
  Gecode::dom(home, x, no_token, static_cast<int>(automaton.vocabulary().size()) - 1);
  if (home.failed()) return;
  const bool is_padded = x[x.size() - 1].min() == no_token;
  if (is_padded && wanted.stretch.needs_length())
    refuse("a total cannot count from the end of tokens that may be -1; post `max_order` first, with a fixed length");
  FromTheLeft<Tallier>::post(home, x, {std::move(screen), x.size(), /*is_users=*/true, is_padded});
}

std::vector<PostedTotal> totals_posted(const Gecode::Space& space, View last) {
  std::vector<PostedTotal> found;
  for (const auto* tallier : propagators_of<FromTheLeft<Tallier>>(space))
    if (tallier->is_users && tallier->last().varimp() == last.varimp()) found.push_back(tallier->screen);
  // Gecode keeps its propagators in the order of their last runs.
  std::ranges::sort(found, {}, [](const PostedTotal& screen) {
    const Total& own = screen->constraints().totals[0];
    return std::tie(own.min, own.max, own.stretch, own.measure);
  });
  return found;
}

}  // namespace maxorder
