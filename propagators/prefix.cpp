#include "propagators/prefix.hpp"

#include "maxorder/propagators.hpp"
#include "propagators/from_the_left.hpp"
#include "propagators/trail.hpp"
#include "src/constraints/placement.hpp"

namespace maxorder {
namespace {

struct Follower {
  static constexpr bool comes_last = false;

  Trail trail;
  std::shared_ptr<const Wide> bound;
  Wide applied = {};

  Wide least() const { return bound ? *bound : Wide(); }
  void read(int value) { trail.read(value); }
  bool accepts() const { return trail.weight() > least(); }
  static bool accepts_any(View /*last*/) { return false; }

  bool prune(Gecode::Space& home, View next, bool is_fresh) {
    if (std::exchange(applied, least()) == least() && !is_fresh) return true;
    Sequence values;
    for (const auto& [value, width, mass] : trail.values())
      if (mass > applied) values.push_back(value);
    return keep_only(home, next, values);
  }
};

struct Screener {
  static constexpr bool comes_last = false;

  std::shared_ptr<const Screen> screen;
  std::size_t length;  // 0 on a grid, where it is open
  Sequence prefix = {};
  std::vector<int> widths = {};  // on a grid
  int covered = 0;
  bool is_refused = false;

  void read(int value) {
    if (value == no_token) return void(++covered);
    prefix.push_back(value);
    if (length == 0) widths.push_back(std::exchange(covered, 0) + 1);
    is_refused = is_refused || !screen->may_go_on(prefix, length);
  }
  bool may_go_on() const { return !is_refused && (length > 0 || rhymes_so_far(screen->constraints(), prefix, widths)); }
  bool accepts() const { return may_go_on() && screen->passes(prefix); }

  bool accepts_any(View last) const {
    constexpr unsigned int most_values = 1000;
    if (length == 0 || prefix.empty() || last.size() > most_values || !screen->is_sure_of(prefix)) return false;
    for (Gecode::Int::ViewValues<View> value(last); value(); ++value)
      if (!screen->is_sure_of(std::array{prefix.back(), value.val()})) return false;
    return true;
  }

  bool prune(Gecode::Space& home, View next, bool is_fresh) const {
    if (!is_fresh) return true;
    if (!may_go_on()) return false;
    for (const auto& condition : screen->conditions())
      for (const Token token : condition->rules_out(prefix))
        if (Gecode::me_failed(next.nq(home, token))) return false;
    return true;
  }
};

}  // namespace

void follow(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::shared_ptr<const Wide> bound) {
  FromTheLeft<Follower>::post(home, x, {Trail(std::move(guide), x.size()), std::move(bound)});
}

void screen(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Screen> screen) {
  const auto length = static_cast<std::size_t>(screen->constraints().grid.size() == 0 ? x.size() : 0);
  FromTheLeft<Screener>::post(home, x, {std::move(screen), length});
}

void proofread(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton) {
  if (x.size() == 0 || !automaton.proofreader().is_needed()) return;
  Gecode::dom(home, x, 0, static_cast<int>(automaton.vocabulary().size()) - 1);
  screen(home, x, std::make_shared<Screen>(automaton, Unary(x.size())));
}

}  // namespace maxorder
