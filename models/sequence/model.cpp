#include "maxorder/models/sequence/model.hpp"

#include "maxorder/propagators.hpp"
#include "maxorder/support/error.hpp"
#include "propagators/domains.hpp"
#include "propagators/max_order.hpp"
#include "propagators/prefix.hpp"
#include "src/inference/steering.hpp"

namespace maxorder {
namespace {

void apply(Gecode::Home home, const Gecode::IntVar& x, const TokenWeights& weights) {
  Gecode::IntArgs exceptions;
  for (const auto& [token, weight] : weights.listed)
    if ((weight > 0) != (weights.otherwise > 0)) exceptions << token;
  if (weights.otherwise == 0) return Gecode::dom(home, x, Gecode::IntSet(exceptions));
  if (exceptions.size() == 0) return;
  std::vector<std::array<int, 2>> between{{Gecode::Int::Limits::min, Gecode::Int::Limits::max}};
  for (const int banned : exceptions) between.push_back({banned + 1, std::exchange(between.back()[1], banned - 1)});
  std::erase_if(between, [](const auto& range) { return range[0] > range[1]; });
  // NOLINTNEXTLINE(*-avoid-c-arrays): the form in which Gecode takes ranges
  const auto* ranges = reinterpret_cast<const int (*)[2]>(between.data());
  Gecode::dom(home, x, Gecode::IntSet(ranges, static_cast<int>(between.size())));
}

void post_unary(Gecode::Home home, const Gecode::IntVarArgs& x, const Unary& unary) {
  if (x.size() < unary.min_length() || x.size() > unary.max_length()) return home.fail();
  const TokenWeights everywhere = unary.everywhere();
  for (int i = 0; i < x.size(); ++i) apply(home, x[i], everywhere * unary.at(i) * unary.at(i - x.size()));
}

Posting posting_on(Gecode::Home& home, const Gecode::IntVarArgs& x, const Problem& problem) {
  const auto has = [&](int position) { return position < x.size() && position >= -x.size(); };
  const auto at = [&](int position) { return x[from_start(position, x.size())]; };
  const auto distinct = [&] {
    if (problem.constraints.grid.size() > 0) return Gecode::distinct(home, x, no_token);
    if (std::cmp_greater(x.size(), problem.automaton.vocabulary().size())) return home.fail();
    Gecode::distinct(home, x);
  };
  const auto rhyme_at = [=, &home](const std::vector<int>& positions, const Rhymes& rhymes) {
    Gecode::IntVarArgs group;
    for (const int position : positions) {
      if (!has(position)) return home.fail();
      group << at(position);
    }
    rhyme(home, group, rhymes);
  };
  const auto same = [=, &home](int position, int other) {
    if (!has(position) || !has(other)) return home.fail();
    Gecode::rel(home, at(position), Gecode::IRT_EQ, at(other));
  };
  return {distinct, rhyme_at, same};
}

}  // namespace

Poster::Poster(Problem problem, Propagator propagator, bool seeks_best)
    : problem_(std::move(problem)), propagator_(propagator), seeks_best_(seeks_best) {
  ladder_ = std::make_shared<Ladder>(problem_.automaton, problem_.constraints);
  stand_on(seeks_best && ladder_->is_whole_cheap() ? ladder_->size() - 1 : 0);
  if (propagator == Propagator::automatic) propagator_ = has_grid() ? Propagator::messages : Propagator::native;
  if (has_grid() && propagator_ != Propagator::messages)
    throw InputError("only the messages can follow a grid; leave the propagator automatic");
  if (propagator == Propagator::extensional) dfa_ = to_dfa(problem_.automaton, problem_.constraints.unary.max_length());
}

void Poster::stand_on(std::size_t rung) {
  rung_ = std::make_shared<Rung>(ladder_->rung(height_ = rung));
  screen_ = std::make_shared<Screen>(problem_.automaton, rung_->checked);
  steering_.reset();
}

double Poster::cost_of_climbing() const {
  if (height_ + 1 == ladder_->size()) return HUGE_VAL;
  // Search goes back and forth, so it needs every message at hand.
  const double layer_bytes =
      problem_.automaton.size() * static_cast<double>(seeks_best_ ? sizeof(double) : sizeof(float));
  const double bytes = ladder_->stages(height_ + 1) * layer_bytes;
  return bytes < static_cast<double>(memory_limit()) / 3 ? ladder_->cost(height_ + 1) : HUGE_VAL;
}

bool Poster::climb(double effort) {
  const std::size_t before = height_;
  while (std::isfinite(cost_of_climbing()) && cost_of_climbing() <= effort) ++height_;
  if (height_ > before) stand_on(height_);
  return height_ > before;
}

const std::shared_ptr<const Steering>& Poster::steering() {
  const Automaton& automaton = problem_.automaton;
  if (!steering_ && seeks_best_) {
    const Plan plan(automaton.vocabulary(), rung_->followed, lengths_for_search(*rung_));
    steering_ = std::make_shared<Steering>(Steering{Guide::make(automaton, plan, Guide::Use::best)});
  }
  if (!steering_) steering_ = std::make_shared<Steering>(steer(automaton, *rung_, Guide::Use::search));
  return steering_;
}

const std::shared_ptr<const Guide>& Poster::guide() { return steering()->guide; }

bool Poster::follows_guide() const {
  const Constraints& followed = rung_->followed;
  return propagator_ == Propagator::messages || !followed.acceptors.empty() || !followed.totals.empty() ||
         followed.min_copy > 0;
}

std::string Poster::posted(bool with_bound) const {
  if (propagator_ == Propagator::messages) return "follow";
  const std::string name = propagator_ == Propagator::native ? "max_order" : "extensional";
  return follows_guide() || with_bound ? name + "+follow" : name;
}

void Poster::post(Gecode::Home home, const Gecode::IntVarArgs& x) {
  Gecode::dom(home, x, has_grid() ? no_token : 0, static_cast<int>(problem_.automaton.vocabulary().size()) - 1);
  if (!has_grid()) post_unary(home, x, problem_.constraints.unary);
  if (dfa_)
    Gecode::extensional(home, x, *dfa_);
  else if (propagator_ == Propagator::native)
    max_order_of_tokens(home, x, problem_.automaton);
  // Posted apart, an acceptor would not see that the automaton cannot reach its phrase, and search would thrash.
  if (follows_guide()) follow(home, x, guide());
  const Posting posting = posting_on(home, x, problem_);
  if (!screen_->tally().empty()) keep_totals(home, x, screen_);
  bool needs_screen = problem_.automaton.proofreader().is_needed() || (has_grid() && !screen_->tally().empty());
  for (const auto& condition : screen_->conditions()) needs_screen |= !condition->post(posting);
  if (needs_screen) maxorder::screen(home, x, screen_);
}

SequenceModel::SequenceModel(Poster& poster, int length) : x(*this, length, no_token, Gecode::Int::Limits::max) {
  poster.post(*this, x);
}

Sequence SequenceModel::tokens() const {
  Sequence sequence = mapped(x, [](const Gecode::IntVar& token) { return token.min(); });
  std::erase(sequence, no_token);
  return sequence;
}

}  // namespace maxorder
