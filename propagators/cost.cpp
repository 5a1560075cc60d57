// Probability as a variable. The assigned prefix has a known cost, and a table says what the rest can cost. From those
// two, a look at the successors of one state prunes the first open variable and bounds the cost. That is all that
// branch and bound from the left needs.
//
// To take in what later variables have lost, and to prune them by the cost, takes passes over the automaton. So each
// look earns some work, which all clones may spend on such passes. A small automaton gets them at every node.

#include <atomic>

#include "maxorder/propagators.hpp"
#include "propagators/cost_table.hpp"
#include "propagators/max_order.hpp"

namespace maxorder {
namespace {

using Credit = std::atomic<std::ptrdiff_t>;

/// In sums of the circuit: what a look earns, and what search starts with.
constexpr std::ptrdiff_t work_a_look = 2000;
constexpr std::ptrdiff_t first_credit = 1'000'000;
/// Until a model is first cloned, there is no search to slow down, and it has so many whole passes.
constexpr std::ptrdiff_t passes_before_search = 24;
/// A pass forwards costs so many of those backwards.
constexpr int passes_forwards = 2;

struct Ledger {
  CostTable table;
  std::shared_ptr<Credit> credit;  // none if it pays for every pass
  Posted posted;
  State state = table.prices().automaton.start();  // after the assigned prefix, which `x` no longer holds
  Costs spent = Costs::exactly(0);
  Costs possible = {};         // for the whole sequence, by the last look
  Costs looked_within = {};    // the bounds that the last look left
  unsigned int looked_at = 0;  // and how many values it left the first open variable; 0 if it is void
  bool is_swept = false;       // whether a pass forwards would find nothing new
  bool is_starved = false;
  bool has_been_cloned = false;
};

using OnTokensAndCost = Gecode::MixNaryOnePropagator<View, Gecode::Int::PC_INT_DOM, View, Gecode::Int::PC_INT_BND>;

class Cost : public OnDomains<Cost, Ledger, OnTokensAndCost> {
 public:
  using OnDomains::OnDomains;

  Gecode::PropCost cost(const Gecode::Space& /*home*/, const Gecode::ModEventDelta& /*events*/) const override {
    return Gecode::PropCost::crazy(Gecode::PropCost::HI, 4);
  }

  Gecode::Actor* copy(Gecode::Space& home) override {
    if (credit && !std::exchange(has_been_cloned, true)) *credit = first_credit;
    return OnDomains::copy(home);
  }

  Gecode::ExecStatus filter(Gecode::Space& home) {
    while (true) {
      if (!read_prefix()) return Gecode::ES_FAILED;
      if (x.size() == 0) return settle(home);
      const int stale = table.stale_layers(x);
      if (stale > 0 && (table.is_made() ? pays_for(stale) : !is_starved)) {
        unless_starved([&] { table = table.revised(x); });
        looked_at = 0;
      } else if (looked_at != x[0].size() || looked_within != bounds()) {
        if (!look(home)) return Gecode::ES_FAILED;
      } else if (!is_swept && possible != bounds() && x.size() > 1 && pays_for(passes_forwards * x.size())) {
        if (!sweep(home)) return Gecode::ES_FAILED;
      } else {
        return Gecode::ES_FIX;
      }
    }
  }

 private:
  Costs bounds() const { return {y.min(), y.max()}; }

  bool read_prefix() {
    const Prices& prices = table.prices();
    int read = 0;
    for (; read < x.size() && x[read].assigned(); ++read) {
      state = prices.states.follow(state, x[read].val());
      spent = spent + prices.of_entering(state);
      if (spent.is_empty()) return false;
      looked_at = 0;
    }
    x.drop_fst(read);
    return true;
  }

  Gecode::ExecStatus settle(Gecode::Space& home) {
    const Costs whole = spent + table.prices().of_ending(state);
    if (whole.is_empty() || Gecode::me_failed(y.eq(home, whole.least))) return Gecode::ES_FAILED;
    return home.ES_SUBSUMED(*this);
  }

  /// Says whether a token is left.
  bool look(Gecode::Space& home) {
    const States& states = table.prices().states;
    const Costs wanted = bounds();
    Sequence tokens;
    Membership in_domain(x[0]);
    possible = {};
    for (const State target : states.targets(state)) {
      if (!in_domain(states.symbol[target])) continue;
      const Costs own = spent + table.through(x, target);
      if (!own.meets(wanted)) continue;
      tokens.push_back(states.symbol[target]);
      possible = Costs::hull(possible, own);
    }
    if (credit) *credit += work_a_look;
    looked_at = static_cast<unsigned int>(tokens.size());
    looked_within = {std::max(wanted.least, possible.least), std::min(wanted.most, possible.most)};
    is_swept = false;
    return keep_only(home, x[0], tokens) && !Gecode::me_failed(y.gq(home, possible.least)) &&
           !Gecode::me_failed(y.lq(home, possible.most));
  }

  /// Prunes every variable by the cost, and says whether each has a token left.
  bool sweep(Gecode::Space& home) {
    std::vector<Sequence> supports;
    unless_starved([&] { supports = table.supports(x, state, spent, bounds()); });
    is_swept = true;
    for (int i = 0; Sequence& tokens : supports)
      if (const View variable = x[i++]; !credit || is_worth_pruning(variable, tokens.size()))
        if (!keep_only(home, variable, tokens)) return false;
    return true;
  }

  bool pays_for(int layers) {
    if (is_starved || !credit) return !is_starved;
    const auto work = static_cast<std::ptrdiff_t>(table.prices().automaton.circuit().slots()) * layers;
    if (*credit < work) return false;
    *credit -= work;
    work_on_passes += static_cast<double>(work);
    return true;
  }

  void unless_starved(const auto& work) try { work(); } catch (const LimitError&) {
    if (!table.is_made() && posted == Posted::with_model) throw;
    is_starved = true;
  }
};

}  // namespace

void keep_cost(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Prices> prices,
               Gecode::IntVar cost, Gecode::IntPropLevel level, Posted posted) {
  GECODE_POST;
  Gecode::dom(home, cost, 0, Costs::beyond - 1);
  if (home.failed()) return;
  const auto pass = static_cast<std::ptrdiff_t>(prices->automaton.circuit().slots()) * x.size();
  const std::ptrdiff_t work = first_credit + (posted == Posted::with_model ? passes_before_search * pass : 0);
  const auto credit = Gecode::vbd(level) == Gecode::IPL_DOM ? nullptr : std::make_shared<Credit>(work);
  new (home) Cost(home, {CostTable(std::move(prices), x.size()), credit, posted}, Views(home, x), View(cost));
}

void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, Gecode::IntVar cost,
               Gecode::IntPropLevel level) {
  max_order(home, x, automaton, level);
  keep_cost(home, x, std::make_shared<Prices>(automaton, x.size()), cost, level, Posted::with_model);
}

}  // namespace maxorder
