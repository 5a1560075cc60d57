#include "src/constraints/placement.hpp"

#include <algorithm>
#include <set>

#include "src/support/ranges.hpp"

namespace maxorder {
namespace {

/// Tries the ways to lay a sequence on the grid, depth first. Returns the widths of the first that rhymes, or none.
std::vector<int> rhyming_widths(const Constraints& constraints, std::span<const Token> tokens) {
  const Grid& grid = constraints.grid;
  std::set<int> rhyme_slots;
  for (const Constraints::Rhyme& group : constraints.rhymes)
    for (const int position : group.positions) rhyme_slots.insert(from_start(position, grid.size()));
  std::vector<int> widths;
  std::set<std::tuple<std::size_t, int, std::vector<int>>> tried;
  // `ends` lists the index and the width of each token so far that ends in a rhyme.
  const std::function<bool(int, const std::vector<int>&)> lay_from = [&](int slot, const std::vector<int>& ends) {
    const std::size_t index = widths.size();
    if (index == tokens.size() || slot == grid.size()) return index == tokens.size() && slot == grid.size();
    if (!tried.emplace(index, slot, ends).second) return false;
    for (const Grid::Span& span : grid.spans[static_cast<std::size_t>(slot)]) {
      if (grid.weights[span.weights](tokens[index]) == 0) continue;
      widths.push_back(span.width);
      std::vector<int> more = ends;
      if (rhyme_slots.contains(slot + span.width - 1)) more.insert(more.end(), {static_cast<int>(index), span.width});
      if ((more == ends || rhymes_so_far(constraints, tokens, widths)) && lay_from(slot + span.width, more))
        return true;
      widths.pop_back();
    }
    return false;
  };
  lay_from(0, {});
  return widths;
}

}  // namespace

Fit fit(const Grid& grid, std::span<const Token> tokens) {
  struct Way {
    Wide heaviest;
    Wide total;
    int last_width = 0;
  };
  std::vector<std::map<int, Way>> ways(tokens.size() + 1);  // by tokens placed, and slots filled
  ways[0][0] = {1, 1, 0};
  for (std::size_t i = 0; i < tokens.size(); ++i)
    for (const auto& [offset, way] : ways[i]) {
      if (offset == grid.size()) continue;
      for (const Grid::Span& span : grid.spans[static_cast<std::size_t>(offset)]) {
        const double weight = grid.weights[span.weights](tokens[i]);
        if (weight == 0) continue;
        Way& next = ways[i + 1][offset + span.width];
        next.total = next.total + way.total * weight;
        if (way.heaviest * weight > next.heaviest) next = {way.heaviest * weight, next.total, span.width};
      }
    }
  if (!ways.back().contains(grid.size())) return {};
  Fit found{std::vector<int>(tokens.size()), ways.back()[grid.size()].heaviest, ways.back()[grid.size()].total};
  int offset = grid.size();
  for (std::size_t i = tokens.size(); i > 0; --i) offset -= found.widths[i - 1] = ways[i][offset].last_width;
  return found;
}

bool can_rhyme(const Constraints::Rhyme& group, int size, std::span<const Token> tokens, std::span<const int> ends) {
  std::set<Token> words;
  std::vector<int> shared;
  for (std::size_t member = 0; member < group.positions.size(); ++member) {
    const int slot = from_start(group.positions[member], size);
    if (slot < 0 || slot >= size) return false;
    const std::size_t index = count_up_to(ends, slot);
    if (index == ends.size()) continue;
    const auto listed = group.sounds.find({member, tokens[index], ends[index] - (index > 0 ? ends[index - 1] : 0)});
    const std::span<const int> own = listed == group.sounds.end() ? group.rhymes.sounds(tokens[index]) : listed->second;
    if (words.empty()) shared.assign(own.begin(), own.end());
    std::erase_if(shared, [&](int sound) { return !contains(own, sound); });
    if (ends[index] != slot + 1 || !words.insert(tokens[index]).second || (words.size() > 1 && shared.empty()))
      return false;
  }
  return true;
}

bool rhymes_so_far(const Constraints& constraints, std::span<const Token> tokens, std::span<const int> widths) {
  const auto ends = mapped(widths, [end = 0](int width) mutable { return end += width; });
  return std::ranges::all_of(
      constraints.rhymes, [&](const auto& group) { return can_rhyme(group, constraints.grid.size(), tokens, ends); });
}

std::vector<int> widths_of(const Constraints& constraints, std::span<const Token> sequence) {
  std::vector<int> heaviest = fit(constraints.grid, sequence).widths;
  return rhymes_so_far(constraints, sequence, heaviest) ? heaviest : rhyming_widths(constraints, sequence);
}

std::vector<Typesetter::Break> line_breaks(const Constraints& constraints, std::span<const Token> sequence) {
  std::vector<Typesetter::Break> breaks;
  const std::vector<Grid::Break>& wanted = constraints.grid.breaks;
  if (wanted.empty()) return breaks;
  const std::vector<int> widths = widths_of(constraints, sequence);
  int slot = 0;
  for (std::size_t i = 0; i < widths.size() && breaks.size() < wanted.size(); slot += widths[i++])
    if (const Grid::Break& next = wanted[breaks.size()]; next.slot == slot)
      breaks.push_back({i, next.opens_stanza ? "\n\n" : "\n"});
  return breaks;
}

}  // namespace maxorder
