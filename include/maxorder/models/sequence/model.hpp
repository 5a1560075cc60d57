#pragma once

#include <gecode/int.hh>
#include <memory>

#include "maxorder/request/request.hpp"

namespace maxorder {

class Guide;
class Screen;

/// Posts a problem on arrays of any of its lengths, and shares between them what that takes.
class Poster {
 public:
  /// With `seeks_best`, its guide weighs the heaviest way to finish, in place of all ways.
  explicit Poster(Problem problem, Propagator propagator = Propagator::automatic, bool seeks_best = false);

  /// Posts the automaton and all the constraints on `x`, whose size is the length. With a grid it is the number of
  /// slots instead: a token stands in the last slot that it fills, and the others hold -1.
  void post(Gecode::Home home, const Gecode::IntVarArgs& x);

  const Problem& problem() const { return problem_; }
  /// Never `automatic`.
  Propagator propagator() const { return propagator_; }
  bool has_grid() const { return problem_.constraints.grid.size() > 0; }
  /// Without a grid, it has a start for each length. It is made on first use.
  const std::shared_ptr<const Guide>& guide();
  /// Whether `post` needs the guide.
  bool follows_guide() const;

 private:
  Problem problem_;
  Propagator propagator_;
  bool seeks_best_;
  std::shared_ptr<const Screen> screen_;
  std::optional<Gecode::DFA> dfa_;
  std::shared_ptr<const Guide> guide_;
};

/// A space whose variables are a sequence. Post more on `x`, or derive from it, and then branch.
class SequenceModel : public Gecode::Space {
 public:
  SequenceModel(Poster& poster, int length);
  SequenceModel(SequenceModel& other) : Space(other) { x.update(*this, other.x); }
  Gecode::Space* copy() override { return new SequenceModel(*this); }

  /// Of a solution.
  Sequence tokens() const;

  Gecode::IntVarArray x;
};

}  // namespace maxorder
