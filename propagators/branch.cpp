#include <atomic>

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

/// A variable is a value, or else it is not.
using Assignment = Gecode::PosValChoice<int>;

class ByMessages : public Gecode::Brancher {
 public:
  ByMessages(Gecode::Home home, const Views& x, Trail trail, std::shared_ptr<Dice> dice)
      : Brancher(home), x_(x), trail_(std::move(trail)), dice_(std::move(dice)) {
    home.notice(*this, Gecode::AP_DISPOSE);
  }

  ByMessages(Gecode::Space& home, ByMessages& other)
      : Brancher(home, other), read_(other.read_), trail_(other.trail_), dice_(other.dice_) {
    x_.update(home, other.x_);
  }

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) ByMessages(home, *this); }

  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    trail_.~Trail();
    dice_.~shared_ptr();
    Brancher::dispose(home);
    return sizeof(*this);
  }

  bool status(const Gecode::Space& /*home*/) const override {
    return std::any_of(x_.begin() + read_, x_.end(), [](View x) { return !x.assigned(); });
  }

  const Gecode::Choice* choice(Gecode::Space& /*home*/) override {
    const Uninterruptible inside_gecode;  // messages may be worked out again, in one of Gecode's threads
    while (x_[read_].assigned()) trail_.read(x_[read_++].val());
    std::vector<Trail::Value> values = trail_.values();
    Membership in_domain(x_[read_]);
    std::vector<Wide> masses;
    masses.reserve(values.size());
    for (const auto& [value, mass] : values) masses.push_back(in_domain(value) ? mass : Wide());
    auto picked = static_cast<std::size_t>(std::ranges::max_element(masses) - masses.begin());
    // The messages may know nothing of what is left, if no propagator has removed it.
    if (masses.empty() || masses[picked] == 0) return new Assignment(*this, 2, read_, x_[read_].min());
    if (dice_->seed) {
      Random random(*dice_->seed, dice_->draws++);
      picked = pick(std::move(masses), random);
    }
    return new Assignment(*this, 2, read_, values[picked].value);
  }

  const Gecode::Choice* choice(const Gecode::Space& /*home*/, Gecode::Archive& archive) override {
    int index = 0;
    int value = 0;
    archive >> index >> value;
    return new Assignment(*this, 2, index, value);
  }

  Gecode::ExecStatus commit(Gecode::Space& home, const Gecode::Choice& choice, unsigned int alternative) override {
    const auto& chosen = static_cast<const Assignment&>(choice);
    View x = x_[chosen.pos().pos];
    const Gecode::ModEvent event = alternative == 0 ? x.eq(home, chosen.val()) : x.nq(home, chosen.val());
    return Gecode::me_failed(event) ? Gecode::ES_FAILED : Gecode::ES_OK;
  }

  void print(const Gecode::Space& /*home*/, const Gecode::Choice& choice, unsigned int alternative,
             std::ostream& out) const override {
    const auto& chosen = static_cast<const Assignment&>(choice);
    out << "x[" << chosen.pos().pos << (alternative == 0 ? "] = " : "] != ") << chosen.val();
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
  auto dice = std::make_shared<Dice>();
  dice->seed = seed;
  new (home) ByMessages(home, Views(home, x), Trail(std::move(guide), x.size()), std::move(dice));
}

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, std::uint64_t seed) {
  if (home.failed() || x.size() == 0) return;
  const Plan plan(domains_of(x, static_cast<int>(automaton.vocabulary().size())), Plan::Lengths::apart);
  branch(home, x, Guide::make(automaton, plan, Guide::Use::search), seed);
}

}  // namespace maxorder
