#include "models/sequence/side.hpp"

#include <gecode/minimodel.hh>
#include <gecode/search.hh>

#include "maxorder/inference/totals.hpp"
#include "maxorder/models/sequence/solve.hpp"
#include "src/support/job.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

struct UnlessStopped : Gecode::Search::Stop {
  bool stop(const Gecode::Search::Statistics& /*statistics*/, const Gecode::Search::Options& /*options*/) override {
    return must_stop();
  }
};

/// The ways to lay a sequence on a grid's slots.
Gecode::DFA on_slots(std::span<const Token> sequence) {
  std::vector<Gecode::DFA::Transition> transitions;
  int state = 0;
  for (const Token token : sequence) {
    transitions.emplace_back(state, no_token, state);
    transitions.emplace_back(state, token, state + 1);
    ++state;
  }
  transitions.emplace_back(-1, 0, 0);
  std::array finals{state, -1};
  return {0, transitions.data(), finals.data(), /*minimize=*/false};
}

}  // namespace

class SideConstraints::Row : public Gecode::Space {
 public:
  explicit Row(int size) : x(*this, Gecode::IntVarArgs(*this, size, no_token, Gecode::Int::Limits::max)) {}
  Row(Row& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new Row(*this); }

  Gecode::IntVarArgs variables() const { return {x.begin(), x.end()}; }

  Views x;
};

SideConstraints::SideConstraints(const Problem& problem, Post post)
    : post_(std::move(post)), tokens_(static_cast<int>(problem.automaton.vocabulary().size())) {
  if (problem.constraints.grid.size() > 0) on_grid_.emplace(problem);
}

SideConstraints::~SideConstraints() = default;

SideConstraints::Row* SideConstraints::root(int size) const {
  if (const auto known = roots_.find(size); known != roots_.end()) return known->second.get();
  auto row = std::make_unique<Row>(size);
  const Gecode::IntVarArgs x = row->variables();
  if (on_grid_) {
    on_grid_->post(*row, x);
    Gecode::branch(*row, x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
  } else {
    Gecode::dom(*row, x, 0, tokens_ - 1);
  }
  if (post_) post_(*row, x);
  return (roots_[size] = row->status() == Gecode::SS_FAILED ? nullptr : std::move(row)).get();
}

std::optional<Trials> SideConstraints::trials(int length) const {
  Row* const row = root(length);
  if (row == nullptr) return std::nullopt;
  return Trials(*row, [](Gecode::Space& clone) { return std::span<View>(static_cast<Row&>(clone).x); });
}

bool SideConstraints::holds(std::span<const Token> sequence) const {
  const std::scoped_lock lock(mutex_);
  checkpoint();
  const Row* const start =
      root(on_grid_ ? on_grid_->problem().constraints.grid.size() : static_cast<int>(sequence.size()));
  if (start == nullptr) return false;
  std::unique_ptr<Row> row(static_cast<Row*>(start->clone()));
  if (on_grid_) Gecode::extensional(*row, row->variables(), on_slots(sequence));
  for (int i = 0; !on_grid_ && i < row->x.size(); ++i)
    if (Gecode::me_failed(row->x[i].eq(*row, sequence[static_cast<std::size_t>(i)]))) return false;
  if (row->status() == Gecode::SS_BRANCH) {
    UnlessStopped stop;
    Gecode::Search::Options options;
    options.stop = &stop;
    row.reset(Gecode::dfs(row.get(), options));
    checkpoint();
  }
  if (!row || row->failed()) return false;
  require_decided(*row);
  return true;
}

std::vector<int> lengths_to_try(const Problem& problem) {
  const Unary& unary = problem.constraints.unary;
  if (unary.max_length() > longest_search) refuse<LimitError>("`post` takes at most {} tokens", longest_search);
  if (unary.min_length() == unary.max_length()) return {unary.max_length()};
  return possible_lengths(problem.automaton, unary);
}

}  // namespace maxorder
