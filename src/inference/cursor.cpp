#include "src/inference/cursor.hpp"

#include <map>

#include "src/inference/sweep.hpp"

namespace maxorder {

Cursor::Cursor(const Guide& guide, int length) : guide_(&guide), state_(guide.automaton().start()) {
  for (const Plan::Start& start : guide.plan().starts)
    if (length == 0 || start.length == length) threads_.push_back({start.stage, 1});
}

std::vector<Cursor::Option> Cursor::options() const {
  if (threads_.empty()) return {};
  const States& states = guide_->automaton().states();
  const std::vector<State> targets = states.targets(state_);
  std::map<int, std::vector<Wide>> masses;  // by width
  for (const auto& [stage, weight] : threads_)
    for (std::size_t i = 0; const Plan::Move& move : guide_->plan().stages[stage].moves)
      guide_->weigh(stage, i++, weight, targets, masses.try_emplace(move.width, targets.size()).first->second);
  std::vector<Option> options;
  options.reserve(targets.size());
  for (const auto& [width, row] : masses)
    for (std::size_t i = 0; i < row.size(); ++i)
      if (row[i] > Wide()) options.push_back({states.symbol[targets[i]], width, row[i]});
  return options;
}

Wide Cursor::stop() const {
  const auto ended = std::ranges::find(threads_, Plan::end, &Thread::stage);
  return ended == threads_.end() ? Wide() : ended->weight * guide_->automaton().ending(state_);
}

void Cursor::advance(Token token, int width) {
  const Automaton& automaton = guide_->automaton();
  const auto threads = std::exchange(threads_, {});
  const auto target = automaton.next(state_, token);
  if (!target) return;
  state_ = *target;
  for (const Thread& thread : threads)
    for (const Plan::Move& move : guide_->plan().stages[thread.stage].moves) {
      if (move.width != width || !permits(automaton.states(), move.copying, state_)) continue;
      const Wide weight = thread.weight * automaton.probability(state_) * guide_->plan().weights[move.weights](token);
      if (weight == Wide()) continue;
      if (const auto same = std::ranges::find(threads_, move.next, &Thread::stage); same != threads_.end())
        same->weight = guide_->add(same->weight, weight);
      else
        threads_.push_back({move.next, weight});
    }
}

bool Cursor::resume(Walk& walk) const {
  std::vector<Wide> masses;
  for (const auto& [stage, weight] : threads_) masses.push_back(weight * guide_->message(stage, state_));
  const std::size_t picked = pick(masses.data(), masses.size(), walk.random);
  if (picked == masses.size()) return false;
  walk.state = state_;
  walk.stage = threads_[picked].stage;
  return true;
}

}  // namespace maxorder
