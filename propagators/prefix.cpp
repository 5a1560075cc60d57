#include "maxorder/propagators/prefix.hpp"

#include "maxorder/propagators/domains.hpp"
#include "maxorder/propagators/trail.hpp"

namespace maxorder {
namespace {

/// A `Reader` has `read(value)`, `prune(home, next variable, is it the first time)` and `accepts()`.
template <class Reader>
class FromTheLeft : public Gecode::Propagator {
 public:
  static void post(Gecode::Home home, const Gecode::IntVarArgs& x, Reader reader) {
    GECODE_POST;
    if (x.size() > 0)
      new (home) FromTheLeft(home, Views(home, x), std::move(reader));
    else if (!reader.accepts())
      home.fail();
  }

  FromTheLeft(Gecode::Home home, const Views& x, Reader reader) : Propagator(home), x_(x), reader_(std::move(reader)) {
    x_[0].subscribe(home, *this, Gecode::Int::PC_INT_DOM);
    home.notice(*this, Gecode::AP_DISPOSE);
  }

  FromTheLeft(Gecode::Space& home, FromTheLeft& other)
      : Propagator(home, other), reader_(other.reader_), is_fresh_(other.is_fresh_) {
    x_.update(home, other.x_);
  }

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) FromTheLeft(home, *this); }
  void reschedule(Gecode::Space& home) override { x_[0].reschedule(home, *this, Gecode::Int::PC_INT_DOM); }
  Gecode::PropCost cost(const Gecode::Space& /*home*/, const Gecode::ModEventDelta& /*events*/) const override {
    return Gecode::PropCost::linear(Gecode::PropCost::HI, 4);
  }

  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    if (x_.size() > 0) x_[0].cancel(home, *this, Gecode::Int::PC_INT_DOM);
    reader_.~Reader();
    Propagator::dispose(home);
    return sizeof(*this);
  }

  Gecode::ExecStatus propagate(Gecode::Space& home, const Gecode::ModEventDelta& /*events*/) override {
    do {
      while (x_[0].assigned()) {
        reader_.read(x_[0].val());
        x_.drop_fst(1);
        if (x_.size() == 0) return reader_.accepts() ? home.ES_SUBSUMED(*this) : Gecode::ES_FAILED;
        x_[0].subscribe(home, *this, Gecode::Int::PC_INT_DOM, /*schedule=*/false);
        is_fresh_ = true;
      }
      if (!reader_.prune(home, x_[0], std::exchange(is_fresh_, false))) return Gecode::ES_FAILED;
    } while (x_[0].assigned());
    return Gecode::ES_FIX;
  }

 private:
  Views x_;  // from the first open variable, which alone it is subscribed to
  Reader reader_;
  bool is_fresh_ = true;
};

struct Follower {
  Trail trail;
  std::shared_ptr<const Wide> bound;
  Wide applied = {};

  Wide least() const { return bound ? *bound : Wide(); }
  void read(int value) { trail.read(value); }
  bool accepts() const { return trail.weight() > least(); }

  bool prune(Gecode::Space& home, View next, bool is_fresh) {
    if (std::exchange(applied, least()) == least() && !is_fresh) return true;
    Sequence values;
    for (const auto& [value, mass] : trail.values())
      if (mass > applied) values.push_back(value);
    return keep_only(home, next, values);
  }
};

struct Screener {
  std::shared_ptr<const Constraints> constraints;
  std::size_t length;  // 0 on a grid, where it is open
  Sequence prefix = {};

  void read(int value) {
    if (value != Trail::covered) prefix.push_back(value);
  }
  bool accepts() const { return constraints->passes(prefix); }

  bool prune(Gecode::Space& home, View next, bool is_fresh) const {
    if (!is_fresh) return true;
    const auto& characters = constraints->characters;
    if (characters &&
        characters->typesetter.least_characters(prefix, std::max(length, prefix.size())) > characters->max)
      return false;
    const auto longest = std::min(static_cast<std::size_t>(constraints->cycle_period), (prefix.size() + 1) / 2);
    for (std::size_t period = 1; period <= longest; ++period)
      if (const Token token = closes_cycle(prefix, period);
          token != unknown_token && Gecode::me_failed(next.nq(home, token)))
        return false;
    return true;
  }
};

}  // namespace

void follow(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Guide> guide,
            std::shared_ptr<const Wide> bound) {
  FromTheLeft<Follower>::post(home, x, {Trail(std::move(guide), x.size()), std::move(bound)});
}

void screen(Gecode::Home home, const Gecode::IntVarArgs& x, const Constraints& constraints) {
  const auto length = static_cast<std::size_t>(constraints.grid.size() == 0 ? x.size() : 0);
  if (constraints.needs_rejection())
    FromTheLeft<Screener>::post(home, x, {std::make_shared<Constraints>(constraints), length});
}

}  // namespace maxorder
