#pragma once

// Small helpers on Gecode's domains and spaces.

#include <algorithm>
#include <gecode/int.hh>
#include <vector>

#include "maxorder/corpus/token.hpp"

namespace maxorder {

using View = Gecode::Int::IntView;
using Views = Gecode::ViewArray<View>;

/// Removes all other values, and says whether any is left.
inline bool keep_only(Gecode::Space& home, View x, Sequence& sorted) {
  Gecode::Iter::Values::Array values(sorted.data(), static_cast<int>(sorted.size()));
  return !Gecode::me_failed(x.inter_v(home, values, /*depends=*/false));
}

inline void sort_unique(std::vector<int>& values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
}

/// Answers whether a domain holds each of a series of ascending values, in one pass.
class Membership {
 public:
  explicit Membership(View x) : ranges_(x) {}

  bool operator()(int value) {
    while (ranges_() && ranges_.max() < value) ++ranges_;
    return ranges_() && ranges_.min() <= value;
  }

 private:
  Gecode::Int::ViewRanges<View> ranges_;
};

/// In place of a token: in a slot of a grid that a longer token covers, and past the end of a sequence.
inline constexpr int no_token = unknown_token;

/// Any propagator of this library. A trial mutes them, to hear what the user's own constraints say alone.
struct Native {
  mutable bool is_muted = false;
};

/// The propagators of a space that derive from `Kind`.
template <class Kind>
std::vector<const Kind*> propagators_of(const Gecode::Space& space) {
  std::vector<const Kind*> found;
  for (Gecode::Propagators each(space, Gecode::PropagatorGroup::all); each(); ++each)
    if (const auto* propagator = dynamic_cast<const Kind*>(&each.propagator())) found.push_back(propagator);
  return found;
}

/// A propagator that wakes when a domain that `Base` watches changes, and then calls `Self::filter`. Each clone copies
/// its `Memory`, a plain value.
template <class Self, class Memory, class Base = Gecode::NaryPropagator<View, Gecode::Int::PC_INT_DOM>>
class OnDomains : public Base, public Native, public Memory {  // NOLINT(misc-multiple-inheritance): to be found by each
 public:
  OnDomains(Gecode::Home home, Memory memory, auto... watched) : Base(home, watched...), Memory(std::move(memory)) {
    home.notice(*this, Gecode::AP_DISPOSE);
  }
  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): `Self` inherits it, and `copy` calls that
  OnDomains(Gecode::Space& home, Self& other)
      : Base(home, other), Native(static_cast<Native&>(other)), Memory(static_cast<Memory&>(other)) {}

  Gecode::ExecStatus propagate(Gecode::Space& home, const Gecode::ModEventDelta& /*events*/) final {
    return is_muted ? home.ES_SUBSUMED(*this) : static_cast<Self&>(*this).filter(home);
  }

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) Self(home, static_cast<Self&>(*this)); }
  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    std::destroy_at<Memory>(this);
    Base::dispose(home);
    return sizeof(Self);
  }
};

/// So many values are cheap to list, to prune and to clone, whatever that gains.
inline constexpr std::size_t few_values = 64;

/// A domain is a list of ranges, so a scattered one is slow to clone. Pruning has to pay for that.
inline bool is_worth_pruning(View x, std::size_t values_left) {
  return values_left <= few_values || 2 * values_left <= x.size();
}

/// What `extensional` takes for an automaton on so many variables.
inline double unrolled_bytes(double transitions, int length) {
  constexpr double bytes_an_edge = 32;  // measured, with one clone
  return transitions * (length + 1.0) * bytes_an_edge;
}

/// For a space that search has solved, with a user's `post`. Throws InputError if a propagator still waits for a
/// variable that is not assigned.
void require_decided(const Gecode::Space& space);

}  // namespace maxorder
