#include "models/sequence/lines.hpp"

#include <map>

#include "propagators/trail.hpp"

namespace maxorder {
namespace {

/// What propagating a line costs, in lines drawn.
constexpr double commit_cost = 20;
/// No line is ruled out, as a small corpus may have no other.
constexpr double least_chance = 1e-5;
/// That the fault lies one line further back.
constexpr double chance_of_earlier = 0.3;
constexpr unsigned int few_endings = 64;
constexpr std::size_t lines_remembered = 14;

/// A choice is the index of a line, or one of these: its first alternative fails, or both do.
constexpr int draw_again = -1;
constexpr int give_up = -2;

}  // namespace

Lines::Lines(Poster& poster, Random random) : guide_(poster.guide()), cursors_{Cursor(*guide_)}, walk_{random} {
  const Constraints& constraints = poster.problem().constraints;
  const int size = constraints.grid.size();
  std::map<int, std::pair<int, const Rhymes*>> groups{{size - 1, {size - 1, nullptr}}};  // by each line's last slot
  for (const Constraints::Rhyme& rhyme : constraints.rhymes) {
    std::vector<int> slots;
    for (const int position : rhyme.positions) slots.push_back(position < 0 ? position + size : position);
    for (const int slot : slots) groups[slot] = {std::ranges::min(slots), &rhyme.rhymes};
  }
  for (const auto& [last, group] : groups)
    lines_.push_back({lines_.empty() ? 0 : lines_.back().end, last + 1,
                      static_cast<std::size_t>(std::distance(groups.begin(), groups.find(group.first))), group.second});
}

void Lines::branch(Gecode::Home home, const Gecode::IntVarArgs& x) {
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

void Lines::restart(double patience) {
  patience_ = patience;
  tries_ = 0;
  culprit_.reset();
}

int Lines::choose(const Gecode::IntVarArray& x, int open_slot) {
  const auto index =
      static_cast<std::size_t>(std::ranges::upper_bound(lines_, open_slot, {}, &Line::end) - lines_.begin());
  if (culprit_ && index > *culprit_) return give_up;
  culprit_.reset();
  catch_up(x, index);
  while (++tries_ <= patience_)
    if (draw(x, lines_[index]) && walk_.random.uniform() < promise(x, index)) {
      tries_ += commit_cost;
      return static_cast<int>(index);
    }
  tries_ = 0;
  culprit_ = lines_[index].opener;
  while (*culprit_ > 0 && walk_.random.uniform() < chance_of_earlier) --*culprit_;
  return draw_again;
}

/// Reads the lines before this one, as far as they are new.
void Lines::catch_up(const Gecode::IntVarArray& x, std::size_t index) {
  if (index + 1 != cursors_.size()) tries_ = 0;
  while (cursors_.size() > index + 1) cursors_.pop_back();
  while (cursors_.size() <= index) {
    const Line& line = lines_[cursors_.size() - 1];
    Cursor& cursor = cursors_.emplace_back(Cursor(cursors_.back()));
    for (int slot = line.begin, begun = slot; slot < line.end; ++slot)
      if (x[slot].val() != Trail::covered) cursor.advance(x[slot].val(), slot + 1 - std::exchange(begun, slot + 1));
  }
}

bool Lines::draw(const Gecode::IntVarArray& x, Line& line) {
  walk_.tokens.clear();
  line.slots.clear();
  if (!cursors_.back().resume(walk_)) return false;
  for (int slot = line.begin; slot < line.end;) {
    line.slots.insert(line.slots.end(), static_cast<std::size_t>(guide_->step(walk_) - 1), Trail::covered);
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
double Lines::promise(const Gecode::IntVarArray& x, std::size_t index) const {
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

}  // namespace maxorder
