#include "propagators/learning/trials.hpp"

#include "src/support/ranges.hpp"

namespace maxorder {
namespace {

void mute(const Gecode::Space& space) {
  for (const Native* propagator : propagators_of<Native>(space)) propagator->is_muted = true;
}

}  // namespace

Trials Trials::muted() const {
  Space clone(space_.clone());
  mute(*clone);
  return {std::move(clone), locate_};
}

// Most of a trial goes on copying the scattered domains that the automaton leaves near the ends. So a batch is first
// sifted on a clone in which those hold only the batch's own values.
std::size_t Trials::count_until_one_passes(std::span<const Values> batch) const {
  if (batch.size() <= 1) return batch.empty() || with(batch[0]) ? 0 : 1;
  Space narrowed = after([&](Gecode::Space& clone, std::span<View> x) {
    mute(clone);
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (x[i].range()) continue;
      Sequence own = mapped(batch, [&](const Values& values) { return values[i]; });
      sort_unique(own);
      if (!keep_only(clone, x[i], own)) return false;
    }
    return true;
  });
  if (!narrowed) return batch.size();
  const Trials sieve(std::move(narrowed), locate_);
  const auto passes = [&](const Values& values) { return sieve.with(values) && with(values); };
  return static_cast<std::size_t>(std::ranges::find_if(batch, passes) - batch.begin());
}

Unary domains_of(std::span<const View> x, int tokens) {
  const auto reach = [&](const auto& is_past_the_end) {
    return std::max(static_cast<int>(std::ranges::find_if(x, is_past_the_end) - x.begin()), 1);
  };
  Unary unary(reach([](View variable) { return variable.min() < 0; }),
              reach([](View variable) { return variable.max() < 0; }));
  for (int position = 0; position < unary.max_length(); ++position) {
    const View variable = x[static_cast<std::size_t>(position)];
    if (variable.range() && variable.min() <= 0 && variable.max() >= tokens - 1) continue;
    Membership in_domain(variable);
    const bool is_certain = position < unary.min_length();
    Sequence allowed;
    for (Token token = 0; token < tokens; ++token)
      if (in_domain(token))
        allowed.push_back(token);
      else if (!is_certain)
        unary.ban(position, token);
    if (is_certain) unary.restrict(position, std::move(allowed));  // which would rule the shorter lengths out
  }
  return unary;
}

}  // namespace maxorder
