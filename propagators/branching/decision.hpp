#pragma once

// The brancher's choices, and the literals that stand for them in a no-good.

#include <gecode/int/branch.hh>

#include "propagators/learning/trials.hpp"

namespace maxorder {

/// Some variables have these values, or else they have not.
class Decision : public Gecode::Choice {
 public:
  enum class Kind {
    token,           ///< One variable has the value, or else not.
    other_token,     ///< The same, the other way round.
    whole_sequence,  ///< All have their values, or else not.
    dead_end,        ///< The only alternative fails.
  };

  Decision(const Gecode::Brancher& brancher, Kind its_kind, int its_position = 0, Values its_values = {})
      : Choice(brancher, its_kind == Kind::dead_end ? 1 : 2),
        kind(its_kind),
        position(its_position),
        values(std::move(its_values)) {}

  static const Decision* read(const Gecode::Brancher& brancher, Gecode::Archive& archive) {
    int kind = 0;
    int position = 0;
    unsigned int size = 0;
    archive >> kind >> position >> size;
    Values values(size);
    for (int& value : values) archive >> value;
    return new Decision(brancher, static_cast<Kind>(kind), position, std::move(values));
  }

  void archive(Gecode::Archive& archive) const override {
    Choice::archive(archive);
    archive << static_cast<int>(kind) << position << static_cast<unsigned int>(values.size());
    for (const int value : values) archive << value;
  }

  /// Whether an alternative assigns the values.
  bool affirms(unsigned int alternative) const { return (alternative == 0) != (kind == Kind::other_token); }

  Kind kind;
  int position;
  Values values;
};

/// That an array has these values.
class SequenceLiteral : public Gecode::NGL {
 public:
  SequenceLiteral(Gecode::Space& home, const Views& x, std::span<const int> values)
      : NGL(home), x_(home, x), values_(copied(home, values)) {}
  SequenceLiteral(Gecode::Space& home, SequenceLiteral& other)
      : NGL(home, other), values_(copied(home, other.values_)) {
    x_.update(home, other.x_);
  }

  NGL* copy(Gecode::Space& home) override { return new (home) SequenceLiteral(home, *this); }
  std::size_t dispose(Gecode::Space& /*home*/) override { return sizeof(*this); }

  void subscribe(Gecode::Space& home, Gecode::Propagator& owner) override { x_.subscribe(home, owner, on_assignment); }
  void cancel(Gecode::Space& home, Gecode::Propagator& owner) override { x_.cancel(home, owner, on_assignment); }
  void reschedule(Gecode::Space& home, Gecode::Propagator& owner) override {
    x_.reschedule(home, owner, on_assignment);
  }

  Status status(const Gecode::Space& /*home*/) const override {
    if (!std::ranges::equal(x_, values_, [](View variable, int value) { return variable.in(value); })) return FAILED;
    return x_.assigned() ? SUBSUMED : NONE;
  }

  Gecode::ExecStatus prune(Gecode::Space& home) override {
    Gecode::rel(home, Gecode::IntVarArgs(x_.begin(), x_.end()), Gecode::IRT_NQ,
                Gecode::IntArgs(values_.begin(), values_.end()));
    return home.failed() ? Gecode::ES_FAILED : Gecode::ES_OK;
  }

 private:
  static constexpr Gecode::PropCond on_assignment = Gecode::Int::PC_INT_VAL;

  static std::span<const int> copied(Gecode::Space& home, std::span<const int> values) {
    int* const own = home.alloc<int>(values.size());
    std::ranges::copy(values, own);
    return {own, values.size()};
  }

  Views x_;
  std::span<const int> values_;  // in the space's own memory
};

}  // namespace maxorder
