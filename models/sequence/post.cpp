// Rejection by Gecode is exact whatever the constraints are, but a rare word would take for ever. So what holds at
// every length goes into the messages first.

#include "maxorder/models/sequence/post.hpp"

#include "models/sequence/side.hpp"
#include "propagators/learning/needs.hpp"
#include "propagators/prefix.hpp"

namespace maxorder {
namespace {

/// With more lengths, it would take too long to ask about each.
constexpr std::size_t most_lengths_asked = 64;

std::vector<Total> totals_proven_by(const Trials& trials, int tokens) {
  std::vector<Total> totals;
  for (const PostedTotal& screen : totals_posted(trials.space(), trials.x().back()))
    extend(totals, screen->constraints().totals);
  for (const Sequence& need : proven_needs(trials, tokens))
    totals.push_back({.measure = one_for(need), .min = 1, .name = "a token that `post` needs"});
  return totals;
}

/// Those that are proven at every length.
std::vector<Total> common_totals(std::span<const Trials> lengths, int tokens) {
  std::vector<Total> common = totals_proven_by(lengths.front(), tokens);
  const auto key = [](const Total& total) { return std::tie(total.min, total.max, total.stretch, total.measure); };
  for (const Trials& trials : lengths.subspan(1)) {
    if (common.empty()) break;
    const std::vector<Total> own = totals_proven_by(trials, tokens);
    std::erase_if(common, [&](const Total& total) { return !std::ranges::contains(own, key(total), key); });
  }
  return common;
}

/// To the tokens that some length allows there.
void narrow_position(Unary& unary, int position, std::span<const Trials> lengths, int tokens) {
  std::vector<bool> is_allowed(static_cast<std::size_t>(tokens));
  for (const Trials& trials : lengths) {
    const View variable = trials.x().begin()[from_start(position, static_cast<int>(trials.x().size()))];
    if (std::cmp_equal(variable.size(), tokens)) return;
    for (Gecode::Int::ViewValues<View> value(variable); value(); ++value)
      is_allowed[static_cast<std::size_t>(value.val())] = true;
  }
  Sequence allowed;
  for (Token token = 0; token < tokens; ++token)
    if (is_allowed[static_cast<std::size_t>(token)]) allowed.push_back(token);
  unary.restrict(position, std::move(allowed));
}

void add_what_is_proven(const SideConstraints& side, const std::vector<int>& lengths, Problem& problem) {
  const auto tokens = static_cast<int>(problem.automaton.vocabulary().size());
  Unary& unary = problem.constraints.unary;
  std::vector<Trials> possible;
  for (const int length : lengths)
    if (std::optional<Trials> trials = side.trials(length)) possible.push_back(std::move(*trials));
  if (possible.empty()) return void(unary.restrict(0, {}));
  const auto shortest = static_cast<int>(possible.front().x().size());
  unary.narrow(shortest, static_cast<int>(possible.back().x().size()));
  for (int position = possible.size() > 1 ? -shortest : 0; position < shortest; ++position)
    narrow_position(unary, position, possible, tokens);
  extend(problem.constraints.totals, common_totals(possible, tokens));
}

}  // namespace

Problem with_post(Problem problem, Post post) {
  if (!post) return problem;
  const auto side = std::make_shared<SideConstraints>(problem, std::move(post));
  if (problem.constraints.grid.size() == 0)
    if (const std::vector<int> lengths = lengths_to_try(problem); lengths.size() <= most_lengths_asked)
      add_what_is_proven(*side, lengths, problem);
  problem.constraints.others.push_back(side);
  return problem;
}

}  // namespace maxorder
