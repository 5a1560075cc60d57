#pragma once

// Branching on a grid by whole lines, each from one rhyme to the next.
//
// The messages know the metre but not the rhymes, so search token by token would find out at the end of each line that
// it cannot rhyme, and thrash. A whole line drawn by the messages costs microseconds. So lines are drawn until one lies
// within the domains that propagation has left. The first alternative takes it, and the second draws again. If none
// comes, every choice fails back to the line that chose the sound. That never proves that there is no solution.
//
// Under totals or all-different, the choice is among all the lines that fit, by the prospects that each leaves.

#include <map>

#include "maxorder/models/sequence/model.hpp"
#include "propagators/trail.hpp"
#include "src/inference/prospects.hpp"

namespace maxorder {

/// Serves one depth-first search at a time, whose path it remembers.
class Lines {
 public:
  Lines(Poster& poster, Random random)
      : guide_(poster.guide()), screen_(*poster.screen()), trails_{Trail(guide_, 0)}, walk_{random} {
    const Constraints& constraints = poster.problem().constraints;
    const int size = constraints.grid.size();
    if (poster.steering()->kept < 1) prospects_.emplace(*poster.steering(), screen_, size);
    std::map<int, std::pair<int, const Rhymes*>> groups{{size - 1, {size - 1, nullptr}}};  // by each line's last slot
    for (const Constraints::Rhyme& rhyme : constraints.rhymes) {
      const auto slots = mapped(rhyme.positions, [&](int position) { return from_start(position, size); });
      for (const int slot : slots) groups[slot] = {std::ranges::min(slots), &rhyme.rhymes};
    }
    for (const auto& [last, group] : groups)
      lines_.push_back({lines_.empty() ? 0 : lines_.back().end, last + 1,
                        static_cast<std::size_t>(std::distance(groups.begin(), groups.find(group.first))),
                        group.second});
  }

  /// On a `SequenceModel`, which this must outlive.
  void branch(Gecode::Home home, const Gecode::IntVarArgs& x) {
    const auto value = [this](const Gecode::Space& space, const Gecode::IntVar& /*open*/, int slot) {
      return choose(static_cast<const SequenceModel&>(space).x, slot);
    };
    const auto commit = [this](Gecode::Space& space, unsigned int alternative, const Gecode::IntVar& /*open*/,
                               int /*slot*/, int choice) {
      if (choice == give_up || (choice == draw_again && alternative == 0)) return space.fail();
      if (alternative > 0) return;
      const Line& line = lines_[static_cast<std::size_t>(choice)];
      for (int slot = line.begin; const int token : line.slots)
        Gecode::rel(space, static_cast<SequenceModel&>(space).x[slot++], Gecode::IRT_EQ, token);
    };
    Gecode::branch(home, x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL(value, commit));
  }

  /// For a new search, in which a line is drawn so many times before an earlier one is.
  void restart(double patience) {
    patience_ = patience;
    tries_ = 0;
    culprit_.reset();
  }

 private:
  /// What propagating a line costs, in lines drawn.
  static constexpr double commit_cost = 20;
  /// No line is ruled out, as a small corpus may have no other.
  static constexpr double least_chance = 1e-5;
  /// That the fault lies one line further back.
  static constexpr double chance_of_earlier = 0.3;
  static constexpr unsigned int few_endings = 64;
  static constexpr std::size_t lines_remembered = 14;
  /// A choice is the index of a line, or one of these: its first alternative fails, or both do.
  static constexpr int draw_again = -1;
  static constexpr int give_up = -2;

  struct Line {
    int begin;
    int end;
    std::size_t opener;  // the first line of its rhyme group
    const Rhymes* rhymes;
    std::vector<int> slots = {};       // as last drawn
    std::vector<double> endings = {};  // of an opener, by token: how many lines of its group have ended so
    double drawn = 0;
  };

  int choose(const Gecode::IntVarArray& x, int open_slot) {
    const std::size_t index = count_up_to(lines_, open_slot, &Line::end);
    if (culprit_ && index > *culprit_) return give_up;
    culprit_.reset();
    catch_up(x, index);
    if (prospects_ ? draw_best(x, index) : draw_any(x, index)) {
      tries_ += commit_cost;
      return static_cast<int>(index);
    }
    tries_ = 0;
    culprit_ = lines_[index].opener;
    while (*culprit_ > 0 && walk_.random.uniform() < chance_of_earlier) --*culprit_;
    return draw_again;
  }

  bool draw_any(const Gecode::IntVarArray& x, std::size_t index) {
    while (++tries_ <= patience_)
      if (draw(x, lines_[index]) && walk_.random.uniform() < promise(x, index)) return true;
    return false;
  }

  /// Spends half of the patience that is left.
  bool draw_best(const Gecode::IntVarArray& x, std::size_t index) {
    Line& line = lines_[index];
    Sequence prefix;
    for (int slot = 0; slot < line.begin; ++slot)
      if (x[slot].val() != no_token) prefix.push_back(x[slot].val());
    Tally::Sums sums;
    screen_.tally().add_up(sums, prefix, prospects_->length());
    std::vector<int> best;
    double highest = -HUGE_VAL;
    for (const double enough = (tries_ + patience_) / 2; (best.empty() || tries_ < enough) && draw_any(x, index);) {
      const double noise = -std::log(1 - walk_.random.uniform());
      if (const double score = prospects_after(line, prefix, sums) + noise; score > highest)
        std::tie(highest, best) = std::pair(score, line.slots);
    }
    line.slots = best;
    return !best.empty();
  }

  double prospects_after(const Line& line, Sequence prefix, Tally::Sums sums) {
    double price = 0;
    for (int filled = line.begin; const int token : line.slots) {
      ++filled;
      if (token == no_token) continue;
      screen_.tally().add(sums, token, static_cast<int>(prefix.size()), prospects_->length());
      prefix.push_back(token);
      if (!screen_.may_go_on(prefix, 0)) return -HUGE_VAL;
      price += prospects_->price(token, filled);
    }
    return prospects_->of(sums, static_cast<int>(prefix.size()), line.end) - price;
  }

  /// Reads the lines before this one, as far as they are new.
  void catch_up(const Gecode::IntVarArray& x, std::size_t index) {
    if (index + 1 != trails_.size()) tries_ = 0;
    while (trails_.size() > index + 1) trails_.pop_back();
    while (trails_.size() <= index) {
      const Line& line = lines_[trails_.size() - 1];
      Trail& trail = trails_.emplace_back(trails_.back());
      for (int slot = line.begin; slot < line.end; ++slot) trail.read(x[slot].val());
    }
  }

  bool draw(const Gecode::IntVarArray& x, Line& line) {
    walk_.tokens.clear();
    line.slots.clear();
    if (!trails_.back().cursor().resume(walk_)) return false;
    for (int slot = line.begin; slot < line.end;) {
      line.slots.insert(line.slots.end(), static_cast<std::size_t>(guide_->step(walk_) - 1), no_token);
      line.slots.push_back(walk_.tokens.back());
      const int filled = line.begin + static_cast<int>(line.slots.size());
      if (line.rhymes != nullptr && filled == line.end) {
        Line& opener = lines_[line.opener];
        opener.endings.resize(static_cast<std::size_t>(line.rhymes->token_count()));
        ++opener.endings[static_cast<std::size_t>(line.slots.back())];
        ++opener.drawn;
      }
      for (; slot < filled; ++slot)
        if (slot == line.end || !x[slot].in(line.slots[static_cast<std::size_t>(slot - line.begin)])) return false;
    }
    return true;
  }

  /// The chance with which to keep the line just drawn. One that opens a group should have a fresh sound, and one that
  /// other lines have been seen to end on.
  double promise(const Gecode::IntVarArray& x, std::size_t index) const {
    const Line& line = lines_[index];
    if (line.rhymes == nullptr || line.opener != index || x[line.end - 1].size() <= few_endings) return 1;
    const auto own = line.rhymes->sounds(line.slots.back());
    for (const Line& earlier : std::span(lines_).first(index).last(std::min(index, lines_remembered)))
      if (std::ranges::find_first_of(own, line.rhymes->sounds(x[earlier.end - 1].val())) != own.end())
        return least_chance;
    double partners = 0;
    for (const int sound : own)
      for (const Token token : line.rhymes->tokens(sound))
        partners += token == line.slots.back() ? 0 : line.endings[static_cast<std::size_t>(token)];
    return least_chance + patience_ * partners / line.drawn;
  }

  std::shared_ptr<const Guide> guide_;
  const Screen& screen_;
  std::optional<Prospects> prospects_;
  std::vector<Line> lines_;
  std::vector<Trail> trails_;  // at the start of each line of the path
  Walk walk_;
  double patience_ = 0;
  double tries_ = 0;                    // for the line at hand
  std::optional<std::size_t> culprit_;  // the line to fail back to
};

}  // namespace maxorder
