#pragma once

// Branching on a grid by whole lines, each from one rhyme to the next.
//
// The messages know the metre but not the rhymes, so search token by token would find out at the end of each line that
// it cannot rhyme, and thrash. A whole line drawn by the messages costs microseconds. So lines are drawn until one lies
// within the domains that propagation has left. The first alternative takes it, and the second draws again. If none
// comes, every choice fails back to the line that chose the sound. That never proves that there is no solution.

#include "maxorder/models/sequence/model.hpp"
#include "src/inference/cursor.hpp"

namespace maxorder {

/// Serves one depth-first search at a time, whose path it remembers.
class Lines {
 public:
  Lines(Poster& poster, Random random);

  /// On a `SequenceModel`, which this must outlive.
  void branch(Gecode::Home home, const Gecode::IntVarArgs& x);
  /// For a new search, in which a line is drawn so many times before an earlier one is.
  void restart(double patience);

 private:
  struct Line {
    int begin;
    int end;
    std::size_t opener;  // the first line of its rhyme group
    const Rhymes* rhymes;
    std::vector<int> slots = {};       // as last drawn
    std::vector<double> endings = {};  // of an opener, by token: how many lines of its group have ended so
    double drawn = 0;
  };

  int choose(const Gecode::IntVarArray& x, int open_slot);
  void catch_up(const Gecode::IntVarArray& x, std::size_t index);
  bool draw(const Gecode::IntVarArray& x, Line& line);
  double promise(const Gecode::IntVarArray& x, std::size_t index) const;

  std::shared_ptr<const Guide> guide_;
  std::vector<Line> lines_;
  std::vector<Cursor> cursors_;  // at the start of each line of the path
  Walk walk_;
  double patience_ = 0;
  double tries_ = 0;                    // for the line at hand
  std::optional<std::size_t> culprit_;  // the line to fail back to
};

}  // namespace maxorder
