#include "maxorder/constraints/constraints.hpp"

#include <set>

namespace maxorder {
namespace {

bool holds(const Constraints::Rhyme& group, std::span<const Token> sequence) {
  const auto size = std::ssize(sequence);
  std::set<Token> tokens;
  for (const int position : group.positions)
    if (position >= size || position < -size ||
        !tokens.insert(sequence[static_cast<std::size_t>((position + size) % size)]).second)
      return false;
  return tokens.size() < 2 || std::ranges::any_of(group.rhymes.sounds(*tokens.begin()), [&](int sound) {
           return std::ranges::includes(group.rhymes.tokens(sound), tokens);
         });
}

}  // namespace

Constraints Constraints::relaxed() const {
  Constraints kept(unary);
  kept.acceptors = acceptors;
  kept.grid = grid;
  kept.min_copy = min_copy;
  return kept;
}

Token closes_cycle(std::span<const Token> prefix, std::size_t period) {
  if (prefix.size() + 1 < 2 * period) return unknown_token;
  const auto both = prefix.last(2 * period - 1);
  return std::ranges::equal(both.first(period - 1), both.last(period - 1)) ? both[period - 1] : unknown_token;
}

bool Constraints::passes(std::span<const Token> sequence) const {
  for (std::size_t period = 1; period <= std::min(static_cast<std::size_t>(cycle_period), sequence.size() / 2);
       ++period)
    for (std::size_t i = period, matched = 0; i < sequence.size(); ++i)
      if ((matched = sequence[i] == sequence[i - period] ? matched + 1 : 0) == period) return false;
  if (all_different && std::set(sequence.begin(), sequence.end()).size() < sequence.size()) return false;
  if (grid.size() == 0 && !std::ranges::all_of(rhymes, [&](const Rhyme& group) { return holds(group, sequence); }))
    return false;
  if (novel && novel->longest_copy(sequence) == sequence.size()) return false;
  if (!characters) return true;
  const std::size_t size = characters->typesetter.characters(sequence);
  return size >= characters->min && size <= characters->max;
}

double Constraints::log_weight(std::span<const Token> sequence) const {
  return unary.log_weight(sequence) + (grid.size() > 0 ? grid.fit(sequence).heaviest.log() : 0);
}

}  // namespace maxorder
