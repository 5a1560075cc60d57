#include "propagators/branching/proposer.hpp"

#include <gecode/search.hh>
#include <ranges>

#include "propagators/max_order.hpp"
#include "src/automaton/circuit.hpp"

namespace maxorder {
namespace {

/// For each token, a trial costs as much as so many sums of the circuit.
constexpr double sums_a_trial = 500;
constexpr double shortest_look = 16;
constexpr double longest_look = 4000;
/// In trials: drawing a sample, sifting it, a dive that never fails, and a beam for each prefix that it keeps.
constexpr double work_a_draw = 1.0 / 16;
constexpr double work_a_sifting = 1.0 / 3;
constexpr double work_a_clean_dive = 80;
constexpr double work_a_prefix = 2;

/// In first looks: the work for a success that is good enough, what dives get before a lesson, a turn, and the work
/// without a success after which all give up.
constexpr double good_price = 0.5;
constexpr double dives_before_lesson = 0.125;
constexpr double turn = 2;
constexpr double patience = 12;
/// Samples that have never passed, and cannot be improved, have this many times their work added to their price.
constexpr double hopeless_handicap = 3;
/// Of a success, if the sequence has been proposed before.
constexpr double worth_of_repeat = 0.1;
/// So many proposals in a row that were all tried before mean that few are left.
constexpr std::size_t most_repeats = 24;

constexpr std::size_t fewest_failures = 16;  // in a dive
constexpr unsigned long largest_batch = 64;  // of samples
constexpr std::size_t narrowest_beam = 16;
constexpr unsigned long most_doublings = 8;
/// A beam's sequences are much alike, so if these fail the rest would too.
constexpr std::size_t trials_a_beam = 16;

double first_look_at(const Automaton& automaton) {
  return std::clamp(static_cast<double>(automaton.circuit().slots()) / sums_a_trial, shortest_look, longest_look);
}

double work_of(double nodes, const Trials& trials) {
  return work_a_clean_dive * nodes / static_cast<double>(trials.x().size());
}

}  // namespace

Proposer::Proposer(Study study, Random random, Terms terms)
    : first_look_(first_look_at(study.automaton())),
      random_(random),
      study_(std::move(study)),
      terms_(std::move(terms)) {
  start_race();
}

std::shared_ptr<const Guide> Proposer::guide() const {
  const std::scoped_lock lock(mutex_);
  return study_.draws().steering().guide;
}

Proposer::Proposal Proposer::propose(const Root& root) {
  const std::scoped_lock lock(mutex_);
  try {
    if (study_.move_to(root.trials)) start_race();
    std::optional<Values> found = study_.draws().is_empty() ? std::nullopt : race(root);
    return {std::move(found), is_refuted()};
  } catch (const LimitError&) {
    drought_ += patience * first_look_;
    return {};  // this may be one of Gecode's threads, and search by tokens needs no more memory
  }
}

void Proposer::start_race() {
  race_ = {
      .samples = {}, .dives = {first_look_}, .beams = {study_.draws().calls_for_beam() ? first_look_ / 2 : HUGE_VAL}};
  drought_ = 0;
}

bool Proposer::is_patient(const Root& root) const {
  const double allowed = patience * first_look_ + work_of(static_cast<double>(nodes_), root.trials);
  return drought_ < allowed && !must_stop() && !(terms_.stop && terms_.stop()) && !is_refuted();
}

std::optional<Values> Proposer::race(const Root& root) {
  double left = terms_.takes_turns ? turn * first_look_ : HUGE_VAL;
  for (std::size_t repeats = 0; repeats < most_repeats && left > 0 && is_patient(root);) {
    consider_study(root.trials);
    Record* record = std::ranges::min({&race_.samples, &race_.dives, &race_.beams}, {}, &Record::price);
    auto [found, work, is_exhausted] = record == &race_.samples ? sample(root)
                                       : record == &race_.dives ? dive(root)
                                                                : beam(root);
    record->work += work;
    drought_ += work;
    left -= work;
    record->misses = found ? 0 : record->misses + 1;
    if (is_exhausted) break;
    if (!found) continue;
    if (root.is_tried(*found)) {
      ++repeats;
      continue;
    }
    if (record == &race_.samples) record->handicap = 0;
    record->successes += proposed_.insert(*found) ? 1 : worth_of_repeat;
    drought_ = 0;
    nodes_ = 0;
    return found;
  }
  return std::nullopt;
}

void Proposer::consider_study(const Trials& trials) {
  if (race_.work() - race_.work_at_study < first_look_) return;
  const bool misses_domains = 2 * race_.outside > race_.drawn;
  if (misses_domains && study_.take_in_domains(trials)) return start_race();
  const bool is_dives_turn = race_.samples.successes == 0 && race_.dives.work < dives_before_lesson * first_look_;
  if (is_dives_turn && race_.beams.successes == 0) return;
  race_.work_at_study = race_.work();
  const auto does_well = [&](const Record& record) {
    return record.work < good_price * first_look_ * record.successes;
  };
  if (std::ranges::any_of(std::array{race_.samples, race_.dives, race_.beams}, does_well)) return;
  if (study_.learn(trials)) return start_race();
  if (race_.samples.successes == 0) race_.samples.handicap = hopeless_handicap * race_.samples.work;
}

// Batches grow with the misses, so that what is left of one after a success is little waste.
Proposer::Attempt Proposer::sample(const Root& root) {
  const unsigned long size = std::min(race_.samples.misses + 1, largest_batch);
  Attempt attempt{std::nullopt, 0};
  std::vector<Values> batch;
  for (; batch.size() < size && attempt.work < static_cast<double>(size); attempt.work += work_a_draw) {
    Walk& walk = study_.draws().next();
    if (!study_.draws().keeps(walk)) continue;
    ++race_.drawn;
    Values values = root.trials.padded(walk.tokens);
    if (root.trials.can_hold(values))
      batch.push_back(std::move(values));
    else
      ++race_.outside;
  }
  const std::size_t failed = root.trials.count_until_one_passes(batch);
  if (failed < batch.size()) attempt.found = std::move(batch[failed]);
  attempt.work += 1 + work_a_sifting * static_cast<double>(failed);
  return attempt;
}

// The cutoffs go 1, 1, 2, 1, 1, 2, 4... times the first, as Luby's do.
Proposer::Attempt Proposer::dive(const Root& root) const {
  Gecode::Search::CutoffLuby cutoff(std::max(fewest_failures, root.trials.x().size()));
  for (unsigned long i = 0; i < race_.dives.misses; ++i) ++cutoff;
  const double before = work_on_passes;
  auto [found, nodes, is_exhausted] = root.dive(cutoff());
  const double passes = (work_on_passes - before) / sums_a_trial / static_cast<double>(root.trials.x().size());
  return {std::move(found), 1 + work_of(nodes, root.trials) + passes, is_exhausted};
}

Proposer::Attempt Proposer::beam(const Root& root) {
  const std::size_t width = narrowest_beam << std::min(race_.beams.misses, most_doublings);
  Attempt attempt{std::nullopt, work_a_prefix * static_cast<double>(width)};
  for (Found& found : study_.draws().beam(width, random_) | std::views::take(trials_a_beam)) {
    Values values = root.trials.padded(std::move(found.tokens));
    ++attempt.work;
    if (!root.trials.with(values)) continue;
    attempt.found = std::move(values);
    break;
  }
  return attempt;
}

}  // namespace maxorder
