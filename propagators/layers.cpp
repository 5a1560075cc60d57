// A sequence is a path through the layers, one state in each. A state belongs in its layer while its token is in the
// variable's domain, a state of the layer before leads to it (forward support), and it leads to one of the next
// (backward support). A revision takes the changed domains in, and sweeps once each way to restore both, as far as the
// changes reach. It then prunes each domain to the tokens that are left.
//
// A sweep costs as much as the layers are large, however little changed. So a quick revision drops small changes, and
// the layers then hold too much. What they can be trusted for is their `Support`, which revisions move as follows.
//
//   Support    Quick revision                            Thorough revision
//   none       sweeps all backwards, to `leads_on`       sweeps all both ways, to `exact`
//   leads_on   adds forward support; then as `stale`     likewise
//   stale      follows the large changes, to `stale`     sweeps all both ways, to `exact`
//   exact      follows the large changes, to `stale`     follows every change, to `exact`

#include "propagators/layers.hpp"

#include <array>

#include "src/support/recurrence.hpp"

namespace maxorder {
namespace {

/// Lists take far more room than bits, so only this many states in all get circuits of their own.
constexpr std::size_t most_listed = 4'000'000;

/// A quick revision passes a change on if the layer is small, or has shrunk to this share.
struct Worth {
  std::size_t small;
  double share;

  bool operator()(std::size_t before, std::size_t after) const {
    return after <= small || static_cast<double>(after) <= share * static_cast<double>(before);
  }
};
constexpr Worth worth_forwards{64, 0.5};
constexpr Worth worth_backwards{1024, 0.75};  // this way finds the failures, so it pays sooner

/// Before there is forward support, a layer with more states than this for each value holds nearly every token.
constexpr std::size_t wide_layer = 4;

/// Far from both ends, a few sets come round in turn, and a step gives what it gave a round before.
class Memo {
 public:
  StateSet::Ref get(const StateSet::Ref& changing, const StateSet::Ref& neighbour, const auto& step) {
    if (changing->size() < least_size) return step();
    for (const Entry& entry : entries_)
      if (entry.changing == changing && entry.neighbour == neighbour) return entry.result;
    if (entries_.size() == longest_round) entries_.erase(entries_.begin());
    const auto are_equal = [](const StateSet::Ref& a, const StateSet::Ref& b) { return a == b || *a == *b; };
    sets_.take(neighbour, are_equal);
    StateSet::Ref& result = entries_.emplace_back(Entry{changing, neighbour, step()}).result;
    if (const auto earlier = sets_.take(result, are_equal)) result = earlier->value;
    return result;
  }

 private:
  static constexpr std::size_t least_size = 16;

  struct Entry {
    StateSet::Ref changing, neighbour, result;
  };
  std::vector<Entry> entries_;
  Recurrence<StateSet::Ref, longest_round> sets_;  // makes equal sets one, so that entries can go by address
};

}  // namespace

/// A sweep forwards and one backwards, over the layers that a change reaches.
class Layers::Revision {
 public:
  Revision(const Layers& layers, const Views& x, State state, Effort effort)
      : layers_(new Layers(layers)), x_(x), thorough_(effort == Effort::thorough) {
    layers_->first_ = first_;
    layers_->support_ = transition_.next;
    if (layers_->support_ != Support::leads_on) replace(first_, states(first_)->only(state), Change::all);
  }

  Revised run(Gecode::Space& home) {
    bool is_solvable = sweep_forwards() && sweep_backwards();
    for (std::size_t i = first_ + 1; i <= last_ && is_solvable; ++i)
      is_solvable = changes_[i] == 0 || prune_domain(home, i);
    return {is_solvable ? std::move(layers_) : nullptr, work_};
  }

 private:
  struct Change {
    static constexpr std::uint8_t any = 1, backward = 2, forward = 4, all = 7;
  };

  struct Transition {
    std::uint8_t assumed;  // the change that every layer is taken to have had
    Support next;
  };

  /// By support and effort: the table above.
  static constexpr std::array<std::array<Transition, 2>, 4> transitions{{
      {{{Change::any | Change::backward, Support::leads_on}, {Change::all, Support::exact}}},
      {{{0, Support::stale}, {Change::all, Support::exact}}},
      {{{0, Support::stale}, {Change::all, Support::exact}}},
      {{{0, Support::stale}, {0, Support::exact}}},
  }};

  const StateSet::Ref& states(std::size_t i) const { return layers_->at_[i].states; }
  void charge(std::size_t i) { work_ += states(i - 1)->work(*states(i)); }
  View variable(std::size_t i) const { return x_[static_cast<int>(i - 1 - first_)]; }

  bool sweep_forwards() {
    Memo memo;
    for (std::size_t i = first_ + 1; i <= last_; ++i) {
      const auto step = [&] { return charge(i), states(i)->following(*states(i - 1), i - 1); };
      const bool is_reached = (changes_[i - 1] & Change::forward) != 0;
      if (is_reached && !replace(i, memo.get(states(i), states(i - 1), step), Change::forward)) return false;
      if ((transition_.assumed != 0 || layers_->at_[i].is_behind(variable(i), thorough_)) && !take_in_domain(i))
        return false;
    }
    return true;
  }

  bool sweep_backwards() {
    Memo memo;
    for (std::size_t i = last_; i > first_ + 1; --i) {
      const auto step = [&] { return charge(i), states(i - 1)->leading_to(*states(i), i - 1); };
      if ((changes_[i] & Change::backward) == 0) continue;
      if (!replace(i - 1, memo.get(states(i - 1), states(i), step), Change::backward)) return false;
    }
    return true;
  }

  bool replace(std::size_t i, StateSet::Ref fewer, std::uint8_t change) {
    const std::size_t before = states(i)->size();
    const std::size_t after = fewer->size();
    if (!thorough_ && !worth_forwards(before, after)) change &= static_cast<std::uint8_t>(~Change::forward);
    if (!thorough_ && !worth_backwards(before, after)) change &= static_cast<std::uint8_t>(~Change::backward);
    if (after < before) changes_[i] |= static_cast<std::uint8_t>(change | Change::any);
    layers_->at_[i].states = std::move(fewer);
    return after > 0;
  }

  bool take_in_domain(std::size_t i) {
    changes_[i] |= Change::any;
    const View x = variable(i);
    if (x.range() && x.min() == 0 && x.size() == layers_->automaton().vocabulary().size()) return true;
    work_ += states(i)->size();
    return replace(i, states(i)->with_tokens(Gecode::Int::ViewRanges<View>(x)), Change::all);
  }

  bool prune_domain(Gecode::Space& home, std::size_t i) {
    const View x = variable(i);
    unsigned int& count = layers_->at_[i].tokens = x.size();
    const bool is_wide = states(i)->size() > wide_layer * count && count > few_values;
    if (layers_->support_ == Support::leads_on && i < last_ && is_wide) return true;
    count = static_cast<unsigned int>(states(i)->tokens().size());
    if (!thorough_ && !is_worth_pruning(x, count)) return true;
    Sequence tokens = states(i)->tokens();
    return keep_only(home, x, tokens);
  }

  std::shared_ptr<Layers> layers_;
  const Views& x_;
  std::size_t first_ = layers_->position(x_);
  std::size_t last_ = layers_->at_.size() - 1;
  bool thorough_;
  Transition transition_ = transitions.at(static_cast<std::size_t>(layers_->support_)).at(thorough_ ? 1 : 0);
  std::vector<std::uint8_t> changes_ = std::vector(last_ + 1, transition_.assumed);  // by layer
  std::size_t work_ = 0;
};

Layers::Layers(const Automaton& automaton, std::size_t length) : automaton_(std::make_shared<Automaton>(automaton)) {
  for (StateSet::Ref& states : StateSet::by_position(*automaton_, length)) at_.push_back({std::move(states), ~0U});
}

Layers::Layers(const Layers& other)
    : automaton_(other.automaton_), at_(other.at_), first_(other.first_), support_(other.support_) {}

std::size_t Layers::work(const Views& x) const {
  std::size_t sum = 0;
  for (std::size_t i = position(x) + 1; i < at_.size(); ++i) sum += at_[i - 1].states->work(*at_[i].states);
  return sum;
}

bool Layers::is_stale(const Views& x, Effort effort) const {
  const bool thorough = effort == Effort::thorough;
  if (support_ == Support::none || (thorough && (support_ != Support::exact || first_ < position(x)))) return true;
  const Layer* layers = &at_[position(x) + 1];
  for (int i = thorough ? 0 : 1; i < x.size(); ++i)
    if (layers[i].is_behind(x[i], thorough)) return true;
  return false;
}

Layers::Revised Layers::revise(Gecode::Space& home, const Views& x, State state, Effort effort) const {
  std::size_t work = 0;
  const Layers& reached = support_ == Support::leads_on ? with_forward_support() : *this;
  const bool cuts = support_ != Support::none && effort == Effort::thorough;
  Revised revised = Revision(cuts ? reached.with_own_circuits(work) : reached, x, state, effort).run(home);
  revised.work += work;
  return revised;
}

const Layers& Layers::with_forward_support() const {
  return *improved_.get([&] {
    std::unique_ptr<Layers> copy(new Layers(*this));
    copy->support_ = Support::stale;
    Memo memo;
    for (std::size_t i = first_ + 1; i < at_.size(); ++i) {
      StateSet::Ref& states = copy->at_[i].states;
      const StateSet::Ref& previous = copy->at_[i - 1].states;
      states = memo.get(states, previous, [&] { return states->following(*previous, i - 1); });
    }
    return copy;
  });
}

const Layers& Layers::with_own_circuits(std::size_t& work) const {
  return *improved_.get([&] {
    std::unique_ptr<Layers> copy(new Layers(*this));
    for (std::size_t i = first_ + 1, listed = 0; i < at_.size(); ++i) {
      StateSet::Ref& states = copy->at_[i].states;
      StateSet::Ref& previous = copy->at_[i - 1].states;
      if (!previous->has_outgrown_circuit(*states) || (listed += states->size()) > most_listed) continue;
      work += 2 * previous->work(*states);
      std::tie(previous, states) = previous->with_own_circuit(*states, i - 1);
    }
    return copy;
  });
}

}  // namespace maxorder
