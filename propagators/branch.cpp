#include <atomic>
#include <gecode/int/branch.hh>

#include "maxorder/propagators.hpp"
#include "propagators/domains.hpp"
#include "propagators/trail.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

/// All clones count their draws together, so that a restart does not repeat the last run.
struct Dice {
  std::optional<std::uint64_t> seed;
  std::atomic<std::uint64_t> draws = 0;
};

/// Gecode's own choice of a value, which a variable is or else is not.
using EqualOrNot = Gecode::ValSelCommit<Gecode::Int::Branch::ValSelMin<View>, Gecode::Int::Branch::ValCommitEq<View>>;

class ByMessages : public EqualOrNot {
 public:
  ByMessages(Gecode::Space& home, const Views& x, Trail trail, std::shared_ptr<Dice> dice)
      : EqualOrNot(home, Gecode::INT_VAL_MIN()), x_(home, x), trail_(std::move(trail)), dice_(std::move(dice)) {}
  ByMessages(Gecode::Space& home, ByMessages& other)
      : EqualOrNot(home, other), read_(other.read_), trail_(other.trail_), dice_(other.dice_) {
    x_.update(home, other.x_);
  }

  ByMessages* copy(Gecode::Space& home) override { return new (home) ByMessages(home, *this); }
  bool notice() const override { return true; }
  void dispose(Gecode::Space& /*home*/) override { this->~ByMessages(); }

  /// For the first open variable.
  int val(const Gecode::Space& /*home*/, maxorder::View open, int index) override {
    const Uninterruptible inside_gecode;  // messages may be worked out again, in one of Gecode's threads
    while (read_ < index) trail_.read(x_[read_++].val());
    const std::vector<Cursor::Option> values = trail_.values();
    Membership in_domain(open);
    std::vector<Wide> masses = mapped(values, [&](const auto& some) { return in_domain(some.token) ? some.mass : 0; });
    // The messages may know nothing of what is left, if no propagator has removed it.
    if (masses.empty() || std::ranges::max(masses) == 0) return open.min();
    if (!dice_->seed) return values[index_of_greatest(masses)].token;
    Random random(*dice_->seed, dice_->draws++);
    return values[pick(std::move(masses), random)].token;
  }

 private:
  Views x_;
  int read_ = 0;
  Trail trail_;
  std::shared_ptr<Dice> dice_;
};

Unary domains_of(const Gecode::IntVarArgs& x, int tokens) {
  Unary unary(x.size());
  for (int i = 0; i < x.size(); ++i) {
    if (x[i].range() && x[i].min() <= 0 && x[i].max() >= tokens - 1) continue;
    Membership in_domain(x[i]);
    Sequence allowed;
    for (Token token = std::max(x[i].min(), 0); token <= std::min(x[i].max(), tokens - 1); ++token)
      if (in_domain(token)) allowed.push_back(token);
    unary.restrict(i, std::move(allowed));
  }
  return unary;
}

}  // namespace

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::optional<std::uint64_t> seed) {
  if (home.failed()) return;
  Views views(home, x);
  std::array first_open{Gecode::Int::Branch::viewsel(home, Gecode::INT_VAR_NONE())};
  const std::shared_ptr<Dice> dice(new Dice{seed});
  auto* values = new (home) ByMessages(home, views, Trail(std::move(guide), x.size()), dice);
  Gecode::postviewvalbrancher<View, 1, int, 2>(home, views, first_open.data(), values, nullptr, nullptr);
}

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, std::uint64_t seed) {
  if (home.failed() || x.size() == 0) return;
  const Plan plan(automaton.vocabulary(), domains_of(x, static_cast<int>(automaton.vocabulary().size())),
                  Plan::Lengths::apart);
  branch(home, x, Guide::make(automaton, plan, Guide::Use::search), seed);
}

}  // namespace maxorder
