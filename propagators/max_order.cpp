// The propagator of `regular` (Pesant, 2004) keeps every edge at every position, in every clone. This one keeps a set
// of states for each position, and clones share those. The sets may be out of date, which is sound, since they are
// only ever too large. The assigned prefix needs no sets at all: it is the one state that it leads to.

#include "maxorder/propagators/max_order.hpp"

#include "maxorder/propagators/domains.hpp"
#include "maxorder/propagators/state_set.hpp"

namespace maxorder {
namespace {

/// What a space believes of each position. It is copied to be changed.
struct Layers {
  struct Layer {
    StateSet::Ref states;  // after this many tokens
    unsigned int trigger;  // the size of domain, of the last of those tokens, at which to look again
  };
  std::shared_ptr<const Automaton> automaton;
  std::vector<Layer> at;
  /// Search from the left needs no forward support. So the first layers lack it, and this adds it, once, on demand.
  std::shared_ptr<const Lazy<std::shared_ptr<const Layers>>> reached = nullptr;
};

/// Far from both ends, one position is like the next, and a step gives what the last one gave.
struct Memo {
  StateSet::Ref changing, neighbour, result;

  template <class Step>
  StateSet::Ref get(const StateSet::Ref& own, const StateSet::Ref& other, const Step& step) {
    if (own != changing || other != neighbour) *this = {own, other, step()};
    if (result != other && *result == *other) result = other;
    return result;
  }
};

std::shared_ptr<const Layers> with_forward_support(const Layers& layers) {
  auto reached = std::make_shared<Layers>(Layers{layers.automaton, layers.at});
  Memo memo;
  for (std::size_t i = 1; i < layers.at.size(); ++i) {
    const StateSet::Ref& previous = reached->at[i - 1].states;
    reached->at[i].states =
        memo.get(layers.at[i].states, previous, [&] { return layers.at[i].states->following(*previous, i - 1); });
  }
  return reached;
}

/// One round of bringing the layers and the domains into line.
class Revision {
 public:
  /// `x[0]` is the variable at position `first`.
  Revision(const Layers& layers, const Views& x, std::size_t first, bool thorough)
      : layers_(std::make_shared<Layers>(layers)),
        x_(x),
        first_(first),
        thorough_(thorough),
        changes_(layers.at.size()) {}

  void start_from(State state) {
    replace(first_, std::make_shared<StateSet>(*layers_->automaton, std::vector{state}), Change::all);
  }
  void doubt_all() {
    std::ranges::fill(changes_, thorough_ ? Change::all : Change::any | Change::backward);
    if (!thorough_) layers_->reached = std::make_shared<Lazy<std::shared_ptr<const Layers>>>();
  }

  std::shared_ptr<const Layers> run(Gecode::Space& home) {
    const std::size_t last = changes_.size() - 1;
    Memo predecessors;
    Memo successors;
    for (std::size_t i = first_ + (thorough_ ? 1 : 2); i <= last; ++i)
      if (variable(i).size() <= layers_->at[i].trigger && !take_in_domain(i)) return nullptr;
    for (std::size_t i = last; i > first_ + (thorough_ ? 0 : 1); --i) {
      if ((changes_[i] & Change::backward) == 0) continue;
      const auto step = [&] { return states(i - 1)->leading_to(*states(i), i - 1); };
      if (!replace(i - 1, predecessors.get(states(i - 1), states(i), step), Change::backward)) return nullptr;
    }
    for (std::size_t i = first_; i < last; ++i) {
      if ((changes_[i] & Change::forward) == 0) continue;
      const auto step = [&] { return states(i + 1)->following(*states(i), i); };
      if (!replace(i + 1, successors.get(states(i + 1), states(i), step), Change::forward)) return nullptr;
    }
    for (std::size_t i = first_ + 1; i <= last; ++i)
      if (changes_[i] != 0 && !prune_domain(home, i, last)) return nullptr;
    return layers_;
  }

 private:
  struct Change {
    static constexpr std::uint8_t any = 1, backward = 2, forward = 4, all = 7;
  };

  const StateSet::Ref& states(std::size_t i) const { return layers_->at[i].states; }
  View variable(std::size_t i) const { return x_[static_cast<int>(i - 1 - first_)]; }

  bool replace(std::size_t i, StateSet::Ref fewer, std::uint8_t change) {
    const std::size_t before = states(i)->size();
    const std::size_t after = fewer->size();
    // A change is passed on while that is cheap or pays. Backward support is what finds failures, so it pays sooner.
    if (!thorough_ && after > 64 && 2 * after > before) change &= static_cast<std::uint8_t>(~Change::forward);
    if (!thorough_ && after > 1024 && 4 * after > 3 * before) change &= static_cast<std::uint8_t>(~Change::backward);
    if (after < before) changes_[i] |= static_cast<std::uint8_t>(change | Change::any);
    layers_->at[i].states = std::move(fewer);
    return after > 0;
  }

  bool take_in_domain(std::size_t i) {
    changes_[i] |= Change::any;
    const View x = variable(i);
    if (x.range() && x.min() == 0 && x.size() == layers_->automaton->vocabulary().size()) return true;
    Sequence tokens;
    std::ranges::copy_if(states(i)->tokens(), std::back_inserter(tokens), Membership(x));
    return tokens.size() == states(i)->tokens().size() || replace(i, states(i)->with_tokens(tokens), Change::all);
  }

  bool prune_domain(Gecode::Space& home, std::size_t i, std::size_t last) {
    // Before there is forward support, a wide layer holds nearly every token, and is not worth listing.
    if (layers_->reached && i < last && states(i)->size() > 4 * variable(i).size() && variable(i).size() > 64) {
      layers_->at[i].trigger = variable(i).size() / 2;
      return true;
    }
    const auto count = static_cast<unsigned int>(states(i)->tokens().size());
    layers_->at[i].trigger = thorough_ ? count - 1 : count / 2;
    if (!thorough_ && !is_worth_pruning(variable(i), count)) return true;
    Sequence tokens = states(i)->tokens();
    return keep_only(home, variable(i), tokens);
  }

  std::shared_ptr<Layers> layers_;
  const Views& x_;
  std::size_t first_;
  bool thorough_;
  std::vector<std::uint8_t> changes_;  // by layer
};

class MaxOrder : public Gecode::NaryPropagator<View, Gecode::Int::PC_INT_DOM> {
 public:
  MaxOrder(Gecode::Home home, Views& views, const Automaton& automaton, bool thorough)
      : NaryPropagator(home, views),
        layers_(untouched(automaton, views)),
        state_(automaton.start()),
        thorough_(thorough) {
    home.notice(*this, Gecode::AP_DISPOSE);
  }

  MaxOrder(Gecode::Space& home, MaxOrder& other)
      : NaryPropagator(home, other),
        layers_(other.layers_),
        state_(other.state_),
        thorough_(other.thorough_),
        is_new_(other.is_new_),
        next_is_pruned_(other.next_is_pruned_) {}

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) MaxOrder(home, *this); }

  /// A revision costs far more than most propagators do, so they should settle first.
  Gecode::PropCost cost(const Gecode::Space& /*home*/, const Gecode::ModEventDelta& /*events*/) const override {
    return Gecode::PropCost::crazy(Gecode::PropCost::HI, 4);
  }

  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    layers_.~shared_ptr();
    NaryPropagator::dispose(home);
    return sizeof(*this);
  }

  Gecode::ExecStatus propagate(Gecode::Space& home, const Gecode::ModEventDelta& /*events*/) override {
    do {
      const int open = x.size();
      if (!read_prefix()) return Gecode::ES_FAILED;
      if (x.size() == 0) return home.ES_SUBSUMED(*this);
      if ((is_stale() || (thorough_ && x.size() < open)) && !revise(home)) return Gecode::ES_FAILED;
      if (!std::exchange(next_is_pruned_, true)) {
        thread_local Sequence tokens;
        layers_->at[first() + 1].states->tokens_from(state_, tokens);
        if (!keep_only(home, x[0], tokens)) return Gecode::ES_FAILED;
        if (x.size() == 1) return home.ES_SUBSUMED(*this);
      } else if (!x[0].assigned()) {
        break;
      }
    } while (x[0].assigned() || is_stale());
    return Gecode::ES_FIX;
  }

 private:
  static std::shared_ptr<const Layers> untouched(const Automaton& automaton, const Views& x) {
    auto layers = std::make_shared<Layers>(Layers{std::make_shared<Automaton>(automaton), {}});
    for (StateSet::Ref& states : StateSet::by_position(*layers->automaton, static_cast<std::size_t>(x.size())))
      layers->at.push_back({std::move(states), ~0U});
    return layers;
  }

  std::size_t first() const { return layers_->at.size() - 1 - static_cast<std::size_t>(x.size()); }

  bool read_prefix() {
    int read = 0;
    for (const Layers::Layer* layer = &layers_->at[first()]; read < x.size() && x[read].assigned(); ++read) {
      state_ = layers_->automaton->states().follow(state_, x[read].val());
      if (!(++layer)->states->contains(state_)) return false;
      next_is_pruned_ = false;
    }
    x.drop_fst(read);
    return true;
  }

  bool is_stale() const {
    const Layers::Layer* layers = &layers_->at[first() + 1];
    for (int i = thorough_ ? 0 : 1; i < x.size(); ++i)
      if (x[i].size() <= layers[i].trigger) return true;
    return false;
  }

  bool revise(Gecode::Space& home) {
    if (layers_->reached)
      layers_ = std::shared_ptr(layers_->reached->get([&] { return with_forward_support(*layers_); }));
    Revision revision(*layers_, x, first(), thorough_);
    if (std::exchange(is_new_, false)) revision.doubt_all();
    if (thorough_) revision.start_from(state_);
    auto revised = revision.run(home);
    next_is_pruned_ = false;
    if (revised) layers_ = revised;
    return revised != nullptr;
  }

  std::shared_ptr<const Layers> layers_;
  State state_;  // after the assigned prefix, which `x` no longer holds
  bool thorough_;
  bool is_new_ = true;
  bool next_is_pruned_ = false;
};

}  // namespace

void max_order(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, Gecode::IntPropLevel level) {
  GECODE_POST;
  if (x.size() == 0) return home.fail();
  Gecode::dom(home, x, 0, static_cast<int>(automaton.vocabulary().size()) - 1);
  if (home.failed()) return;
  Views views(home, x);
  new (home) MaxOrder(home, views, automaton, Gecode::vbd(level) == Gecode::IPL_DOM);
}

}  // namespace maxorder
