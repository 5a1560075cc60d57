#pragma once

#include <gecode/int.hh>
#include <memory>

#include "maxorder/request/request.hpp"

namespace maxorder {

class Guide;
class Ladder;
class Screen;
struct Rung;
struct Steering;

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
  /// Without a grid, it has a start for each length. Unless it seeks the best, weights in it stand in for the totals
  /// that it does not follow. It is made on first use.
  const std::shared_ptr<const Guide>& guide();
  /// Whether `post` needs the guide.
  bool follows_guide() const;

  // The rest is for the library's own search.

  /// As `SolveReport::posted`.
  std::string posted(bool with_bound) const;
  const Rung& rung() const { return *rung_; }
  const std::shared_ptr<const Screen>& screen() const { return screen_; }
  const std::shared_ptr<const Steering>& steering();
  /// Null leaves it to be made again.
  void steer_by(std::shared_ptr<const Steering> steering) { steering_ = std::move(steering); }
  /// What the messages of the next rung cost. Infinite if there is none, or if they would not fit in memory.
  double cost_of_climbing() const;
  /// Goes to the highest rung that costs no more than `effort`, for later posts. Says whether that is another.
  bool climb(double effort);

 private:
  void stand_on(std::size_t rung);

  Problem problem_;
  Propagator propagator_;
  bool seeks_best_;
  std::optional<Gecode::DFA> dfa_;
  std::shared_ptr<const Ladder> ladder_;
  std::size_t height_ = 0;
  std::shared_ptr<const Rung> rung_;
  std::shared_ptr<const Screen> screen_;
  std::shared_ptr<const Steering> steering_;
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
