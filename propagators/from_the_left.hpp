#pragma once

#include "propagators/domains.hpp"
#include "src/support/job.hpp"

namespace maxorder {

using OnOneDomain = Gecode::UnaryPropagator<View, Gecode::Int::PC_INT_DOM>;

/// A `Reader` has `read(value)`, `prune(home, next variable, is it the first time)` and `accepts()`, and
/// `accepts_any(last variable)`, which may be false where it cannot tell cheaply. If it `comes_last`, it runs after
/// the other propagators.
template <class Reader>
class FromTheLeft : public OnDomains<FromTheLeft<Reader>, Reader, OnOneDomain> {
 public:
  static void post(Gecode::Home home, const Gecode::IntVarArgs& x, Reader reader) {
    GECODE_POST;
    if (x.size() == 0) return home.fail();  // no sequence is empty
    new (home) FromTheLeft(home, Views(home, x), std::move(reader));
  }

  FromTheLeft(Gecode::Home home, const Views& x, Reader reader) : Base(home, std::move(reader), x[0]), x_(x) {}
  FromTheLeft(Gecode::Space& home, FromTheLeft& other) : Base(home, other), is_fresh_(other.is_fresh_) {
    x_.update(home, other.x_);
  }

  Gecode::PropCost cost(const Gecode::Space& /*home*/, const Gecode::ModEventDelta& /*events*/) const override {
    return Reader::comes_last ? Gecode::PropCost::crazy(Gecode::PropCost::HI, 4)
                              : Gecode::PropCost::linear(Gecode::PropCost::HI, 4);
  }

  Gecode::ExecStatus filter(Gecode::Space& home) {
    const Uninterruptible inside_gecode;  // a reader may build what it needs on first use, in one of Gecode's threads
    do {
      while (x0.assigned()) {
        Reader::read(x0.val());
        x_.drop_fst(1);
        if (x_.size() == 0) return Reader::accepts() ? home.ES_SUBSUMED(*this) : Gecode::ES_FAILED;
        x0 = x_[0];
        x0.subscribe(home, *this, Gecode::Int::PC_INT_DOM, /*schedule=*/false);
        is_fresh_ = true;
      }
      if (!Reader::prune(home, x0, std::exchange(is_fresh_, false))) return Gecode::ES_FAILED;
    } while (x0.assigned());
    return x_.size() == 1 && Reader::accepts_any(x0) ? home.ES_SUBSUMED(*this) : Gecode::ES_FIX;
  }

  View last() const { return x_[x_.size() - 1]; }

 private:
  using Base = OnDomains<FromTheLeft, Reader, OnOneDomain>;
  using Base::x0;  // the first open variable, which alone it watches

  Views x_;  // from `x0` on
  bool is_fresh_ = true;
};

}  // namespace maxorder
