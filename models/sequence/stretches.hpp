#pragma once

#include <memory>
#include <vector>

#include "maxorder/inference/cursor.hpp"
#include "maxorder/models/sequence/model.hpp"

namespace maxorder {

/// Fills the slots of a grid from one rhyme to the next.
///
/// The messages know the metre but not the rhymes, so search token by token would find out at the end of each line
/// that it cannot rhyme, and thrash. A whole line drawn by the messages costs microseconds. So lines are drawn until
/// one lies within the domains that propagation has left, and if none does, the line that chose the sound is drawn
/// again.
class Stretches {
 public:
  Stretches(Poster& poster, Random random);

  /// A clone of `root` with every slot assigned, or null if `effort` lines were drawn in vain. It proves nothing.
  std::unique_ptr<SequenceModel> fill(SequenceModel& root, double effort);

 private:
  struct Stretch {
    int begin;
    int end;
    std::size_t opener;  // the first stretch of its rhyme group
    const Rhymes* rhymes;
    std::vector<double> endings = {};  // of an opener, by token: how many lines of its group have ended so
    double lines = 0;
  };
  struct Step {
    std::unique_ptr<SequenceModel> space;
    Cursor cursor;
  };

  bool draw(const Step& from, const Stretch& stretch);
  double promise(const Step& from, std::size_t index, double patience) const;
  std::optional<Step> commit(const Step& from, const Stretch& stretch) const;

  std::shared_ptr<const Guide> guide_;
  std::vector<Stretch> stretches_;
  Walk walk_;
  std::vector<int> slots_;  // of the last draw
};

}  // namespace maxorder
