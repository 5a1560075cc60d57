// The propagator of `regular` (Pesant, 2004) keeps every edge at every position, in every clone. This one keeps a set
// of states for each position, and clones share those. The assigned prefix needs no sets at all: it is the one state
// that it leads to.
//
// Search that does not fail gains nothing from thorough pruning, and search that thrashes gains much. So by default
// each failure earns some work, which all clones may spend on thorough revisions. One that halves the layers has paid
// for itself, and is free.
//
// An exception in one of Gecode's threads ends the process. Revisions after the first only speed search up, so a space
// that lacks the memory for one goes on without them.

#include "propagators/max_order.hpp"

#include <atomic>

#include "maxorder/propagators.hpp"
#include "maxorder/support/error.hpp"
#include "propagators/layers.hpp"

namespace maxorder {
namespace {

using Effort = Layers::Effort;
using Credit = std::atomic<std::ptrdiff_t>;

/// A failure earns this many times the work of finding it, and of a node besides. In states visited.
constexpr std::size_t gain = 3;
constexpr std::size_t work_a_node = 200;
constexpr std::size_t sums_a_state = 2;

struct Memory : LightAutomaton {
  Layers::Ref layers;
  std::shared_ptr<Credit> credit;  // none if every revision is thorough
  State state;                     // after the assigned prefix, which `x` no longer holds
  Posted posted;
  bool next_is_pruned = false;
  bool is_starved = false;
};

class MaxOrder : public OnDomains<MaxOrder, Memory> {
 public:
  using OnDomains::OnDomains;

  /// A revision costs far more than most propagators do, so they should settle first.
  Gecode::PropCost cost(const Gecode::Space& /*home*/, const Gecode::ModEventDelta& /*events*/) const override {
    return Gecode::PropCost::crazy(Gecode::PropCost::HI, 4);
  }

  Gecode::ExecStatus filter(Gecode::Space& home) {
    while (true) {
      if (!read_prefix()) return fail(0);
      if (x.size() == 0) return home.ES_SUBSUMED(*this);
      if (const std::optional<Effort> effort = due()) {
        if (const std::optional<std::size_t> wasted = revise(home, *effort)) return fail(*wasted);
      } else if (!std::exchange(next_is_pruned, true)) {
        thread_local Sequence tokens;
        const Uninterruptible inside_gecode;
        layers->before(x.size() - 1).tokens_from(state, tokens);
        if (!keep_only(home, x[0], tokens)) return fail(0);
        if (x.size() == 1) return home.ES_SUBSUMED(*this);
      } else {
        return Gecode::ES_FIX;
      }
    }
  }

 private:
  bool read_prefix() {
    int read = 0;
    for (; read < x.size() && x[read].assigned(); ++read) {
      state = layers->automaton().states().follow(state, x[read].val());
      if (!layers->before(x.size() - read - 1).contains(state)) return false;
      next_is_pruned = false;
    }
    x.drop_fst(read);
    return true;
  }

  /// If it finds that no solution is left, the work that this took.
  std::optional<std::size_t> revise(Gecode::Space& home, Effort effort) try {
    const auto [revised, work] = layers->revise(home, x, state, effort);
    work_on_passes += static_cast<double>(sums_a_state * work);
    if (credit && effort == Effort::thorough && !(revised && 2 * revised->work(x) <= layers->work(x)))
      *credit -= static_cast<std::ptrdiff_t>(work);
    if (!revised) return work;
    const bool keeps_next = revised->before(x.size() - 1).size() == layers->before(x.size() - 1).size();
    next_is_pruned = effort == Effort::thorough || (next_is_pruned && keeps_next);
    layers = revised;
    return std::nullopt;
  } catch (const LimitError&) {
    if (!layers->is_revised() && posted == Posted::with_model) throw;
    is_starved = true;
    return std::nullopt;
  }

  /// The revision to make now, if any.
  std::optional<Effort> due() const {
    if (is_starved) return std::nullopt;
    const bool can_pay = !credit || (*credit > 0 && x.size() > 1 && std::cmp_greater(credit->load(), layers->work(x)));
    const Effort effort = can_pay ? Effort::thorough : Effort::quick;
    return layers->is_stale(x, effort) ? std::optional(effort) : std::nullopt;
  }

  Gecode::ExecStatus fail(std::size_t work) {
    if (credit) *credit += static_cast<std::ptrdiff_t>(gain * (work + work_a_node));
    return Gecode::ES_FAILED;
  }
};

}  // namespace

void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, Gecode::IntPropLevel level) {
  max_order_of_tokens(home, x, automaton, level);
  proofread(home, x, automaton);
}

void max_order_of_tokens(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton,
                         Gecode::IntPropLevel level, Posted posted) {
  GECODE_POST;
  if (x.size() == 0) return home.fail();
  Gecode::dom(home, x, 0, static_cast<int>(automaton.vocabulary().size()) - 1);
  if (home.failed()) return;
  const auto credit = Gecode::vbd(level) == Gecode::IPL_DOM ? nullptr : std::make_shared<Credit>();
  const auto layers = std::make_shared<Layers>(automaton, x.size());
  new (home) MaxOrder(home, {{}, layers, credit, automaton.start(), posted}, Views(home, x));
}

}  // namespace maxorder
