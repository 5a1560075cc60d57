#include "maxorder/models/sequence/stretches.hpp"

#include <map>

#include "maxorder/propagators/trail.hpp"

namespace maxorder {
namespace {

constexpr double first_patience = 500;
/// What propagating a line costs, in lines drawn.
constexpr double commit_cost = 20;
/// No line is ruled out, as a small corpus may have no other.
constexpr double least_chance = 1e-5;
constexpr unsigned int few_endings = 64;
constexpr std::size_t lines_remembered = 14;

std::unique_ptr<SequenceModel> clone(SequenceModel& model) {
  return std::unique_ptr<SequenceModel>(static_cast<SequenceModel*>(model.clone()));
}

}  // namespace

Stretches::Stretches(Poster& poster, Random random) : guide_(poster.guide()), walk_{random} {
  const Constraints& constraints = poster.problem().constraints;
  const int size = constraints.grid.size();
  std::map<int, std::pair<int, const Rhymes*>> groups{
      {size - 1, {size - 1, nullptr}}};  // by the last slot of each stretch
  for (const Constraints::Rhyme& rhyme : constraints.rhymes) {
    std::vector<int> slots;
    for (const int position : rhyme.positions) slots.push_back(position < 0 ? position + size : position);
    for (const int slot : slots) groups[slot] = {std::ranges::min(slots), &rhyme.rhymes};
  }
  for (const auto& [last, group] : groups)
    stretches_.push_back({stretches_.empty() ? 0 : stretches_.back().end, last + 1,
                          static_cast<std::size_t>(std::distance(groups.begin(), groups.find(group.first))),
                          group.second});
}

bool Stretches::draw(const Step& from, const Stretch& stretch) {
  walk_.tokens.clear();
  slots_.clear();
  if (!from.cursor.resume(walk_)) return false;
  for (int slot = stretch.begin; slot < stretch.end;) {
    slots_.insert(slots_.end(), static_cast<std::size_t>(guide_->step(walk_) - 1), Trail::covered);
    slots_.push_back(walk_.tokens.back());
    if (stretch.rhymes != nullptr && stretch.begin + std::ssize(slots_) == stretch.end) {
      Stretch& opener = stretches_[stretch.opener];
      opener.endings.resize(static_cast<std::size_t>(stretch.rhymes->token_count()));
      ++opener.endings[static_cast<std::size_t>(slots_.back())];
      ++opener.lines;
    }
    for (; slot < stretch.begin + std::ssize(slots_); ++slot)
      if (slot == stretch.end || !from.space->x[slot].in(slots_[static_cast<std::size_t>(slot - stretch.begin)]))
        return false;
  }
  return true;
}

/// The chance with which to keep the line just drawn. One that opens a group should have a fresh sound, and one that
/// other lines have been seen to end on.
double Stretches::promise(const Step& from, std::size_t index, double patience) const {
  const Stretch& stretch = stretches_[index];
  if (stretch.rhymes == nullptr || stretch.opener != index || from.space->x[stretch.end - 1].size() <= few_endings)
    return 1;
  const auto own = stretch.rhymes->sounds(slots_.back());
  for (const Stretch& earlier : std::span(stretches_).first(index).last(std::min(index, lines_remembered)))
    if (std::ranges::find_first_of(own, stretch.rhymes->sounds(from.space->x[earlier.end - 1].val())) != own.end())
      return least_chance;
  double partners = 0;
  for (const int sound : own)
    for (const Token token : stretch.rhymes->tokens(sound))
      partners += token == slots_.back() ? 0 : stretch.endings[static_cast<std::size_t>(token)];
  return least_chance + patience * partners / stretch.lines;
}

std::optional<Stretches::Step> Stretches::commit(const Step& from, const Stretch& stretch) const {
  Step next{clone(*from.space), from.cursor};
  for (int slot = stretch.begin, begun = slot; const int value : slots_) {
    Gecode::rel(*next.space, next.space->x[slot++], Gecode::IRT_EQ, value);
    if (value != Trail::covered) next.cursor.advance(value, slot - std::exchange(begun, slot));
  }
  if (next.space->status() == Gecode::SS_FAILED) return std::nullopt;
  return next;
}

std::unique_ptr<SequenceModel> Stretches::fill(SequenceModel& root, double effort) {
  if (root.status() == Gecode::SS_FAILED) return nullptr;
  std::vector<Step> steps;
  steps.push_back({clone(root), Cursor(*guide_)});
  for (double patience = first_patience, tries = 0; steps.size() <= stretches_.size(); ++tries) {
    const Stretch& stretch = stretches_[steps.size() - 1];
    if (tries > patience) {
      if ((effort -= std::exchange(tries, 0)) < 0) return nullptr;
      patience *= 1.02;
      std::size_t kept = stretch.opener;
      while (kept > 0 && walk_.random.uniform() < 0.3) --kept;  // the fault may lie further back
      steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(kept) + 1, steps.end());
    } else if (draw(steps.back(), stretch) &&
               walk_.random.uniform() < promise(steps.back(), steps.size() - 1, patience)) {
      std::optional<Step> next = commit(steps.back(), stretch);
      tries = next ? 0 : tries + commit_cost;
      if (next) steps.push_back(std::move(*next));
    }
  }
  return std::move(steps.back().space);
}

}  // namespace maxorder
