// A sequence whose length is a variable. Its array is as long as it may get, and holds -1 past its end.
//
// While the length is open, messages for all lengths prune the first open variable, which is enough for search from
// the left. Once it is known, the propagators for that length take over.

#include "maxorder/propagators.hpp"
#include "propagators/cost_table.hpp"
#include "propagators/from_the_left.hpp"
#include "propagators/max_order.hpp"
#include "src/inference/cursor.hpp"
#include "src/printing/proofreader.hpp"

namespace maxorder {
namespace {

struct UntilTheEnd : LightAutomaton {
  static constexpr bool comes_last = false;

  std::shared_ptr<const Guide> guide;
  Cursor cursor{*guide};
  Sequence prefix = {};
  bool has_ended = false;

  void read(int value) {
    has_ended = value == no_token;
    if (has_ended) return;
    cursor.advance(value);
    prefix.push_back(value);
  }
  bool accepts() const {
    const Proofreader& proofreader = guide->automaton().proofreader();
    return cursor.stop() > 0 && (!proofreader.is_needed() || proofreader.passes(prefix, {}));
  }
  static bool accepts_any(View /*last*/) { return false; }

  bool prune(Gecode::Space& home, View next, bool is_fresh) const {
    if (!is_fresh) return true;
    Sequence values;
    if (cursor.stop() > 0) values.push_back(no_token);
    if (!has_ended) values.append_range(mapped(cursor.options(), &Cursor::Option::token));
    return keep_only(home, next, values);
  }
};

struct Waiting {
  Automaton automaton;
  std::shared_ptr<const Prices> prices;  // null if there is no cost
  Gecode::IntPropLevel level;
};

/// Watches the length, and posts the rest once that is known.
class OnceKnown : public OnDomains<OnceKnown, Waiting, Gecode::UnaryPropagator<View, Gecode::Int::PC_INT_VAL>> {
 public:
  OnceKnown(Gecode::Home home, Waiting waiting, View length, const Views& x, View cost)
      : OnDomains(home, std::move(waiting), length), x_(x), cost_(cost) {}
  OnceKnown(Gecode::Space& home, OnceKnown& other) : OnDomains(home, other) {
    x_.update(home, other.x_);
    cost_.update(home, other.cost_);
  }

  /// Last of all, so that a sequence that is assigned at once needs no pass over the automaton.
  Gecode::PropCost cost(const Gecode::Space& /*home*/, const Gecode::ModEventDelta& /*events*/) const override {
    return Gecode::PropCost::crazy(Gecode::PropCost::HI, 4);
  }

  Gecode::ExecStatus filter(Gecode::Space& home) {
    const Uninterruptible inside_gecode;
    Gecode::IntVarArgs tokens;
    for (int i = 0; i < x0.val(); ++i) tokens << Gecode::IntVar(x_[i]);
    Gecode::rel(home, tokens, Gecode::IRT_GR, no_token);
    if (!tokens.assigned()) max_order_of_tokens(home(*this), tokens, automaton, level, Posted::in_search);
    if (prices) keep_cost(home(*this), tokens, prices, cost_, level, Posted::in_search);
    return home.failed() ? Gecode::ES_FAILED : home.ES_SUBSUMED(*this);
  }

 private:
  Views x_;
  View cost_;
};

/// Ties the length to the tokens, and returns the messages for the lengths that it can have.
std::shared_ptr<const Guide> pad(Gecode::Home home, const Gecode::IntVarArgs& x, Gecode::IntVar length,
                                 const Automaton& automaton) {
  Gecode::dom(home, x, no_token, static_cast<int>(automaton.vocabulary().size()) - 1);
  Gecode::dom(home, length, 1, x.size());
  if (home.failed()) return nullptr;
  const Unary lengths(length.min(), length.max());
  for (int i = 0; i < x.size(); ++i) {
    const Gecode::BoolVar is_token(home, 0, 1);
    Gecode::rel(home, length, Gecode::IRT_GR, i, is_token);
    Gecode::rel(home, x[i], Gecode::IRT_GR, no_token, is_token);
  }
  return Guide::make(automaton, Plan(automaton.vocabulary(), lengths), Guide::Use::rough);
}

void post(Gecode::Home home, const Gecode::IntVarArgs& x, Gecode::IntVar length, Waiting waiting, Gecode::IntVar cost) {
  GECODE_POST;
  const std::shared_ptr<const Guide> guide = pad(home, x, length, waiting.automaton);
  if (home.failed()) return;
  FromTheLeft<UntilTheEnd>::post(home, x, {{}, guide});
  new (home) OnceKnown(home, std::move(waiting), length, Views(home, x), cost);
}

}  // namespace

void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, Gecode::IntVar length, const Automaton& automaton,
               Gecode::IntPropLevel level) {
  post(home, x, length, {automaton, nullptr, level}, Gecode::IntVar(home, 0, 0));
}

void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, Gecode::IntVar length, const Automaton& automaton,
               Gecode::IntVar cost, Gecode::IntPropLevel level) {
  post(home, x, length, {automaton, std::make_shared<Prices>(automaton, x.size()), level}, cost);
}

}  // namespace maxorder
