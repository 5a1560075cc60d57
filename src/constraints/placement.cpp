#include "src/constraints/placement.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace maxorder {
namespace {

int slot_of(int position, const Grid& grid) { return position < 0 ? position + grid.size() : position; }

std::span<const int> sounds_of(const Constraints::Rhyme& group, const Constraints::Rhyme::Ending& ending) {
  const auto listed = group.sounds.find(ending);
  return listed == group.sounds.end() ? group.rhymes.sounds(ending.token) : listed->second;
}

/// Tries the ways to lay a sequence on the grid, depth first.
class Placer {
 public:
  Placer(const Constraints& constraints, std::span<const Token> tokens) : constraints_(constraints), tokens_(tokens) {
    for (const Constraints::Rhyme& group : constraints.rhymes)
      for (const int position : group.positions) rhyme_slots_.insert(slot_of(position, constraints.grid));
  }

  /// `ends` lists the index and the width of each token so far that ends in a rhyme.
  bool lay_from(int slot, const std::vector<int>& ends) {
    const Grid& grid = constraints_.grid;
    const std::size_t index = widths.size();
    if (index == tokens_.size() || slot == grid.size()) return index == tokens_.size() && slot == grid.size();
    if (!tried_.emplace(index, slot, ends).second) return false;
    for (const Grid::Span& span : grid.spans[static_cast<std::size_t>(slot)]) {
      if (grid.weights[span.weights](tokens_[index]) == 0) continue;
      widths.push_back(span.width);
      std::vector<int> more = ends;
      if (rhyme_slots_.contains(slot + span.width - 1)) more.insert(more.end(), {static_cast<int>(index), span.width});
      if ((more == ends || rhymes_so_far(constraints_, tokens_, widths)) && lay_from(slot + span.width, more))
        return true;
      widths.pop_back();
    }
    return false;
  }

  std::vector<int> widths;

 private:
  const Constraints& constraints_;
  std::span<const Token> tokens_;
  std::set<int> rhyme_slots_;
  std::set<std::tuple<std::size_t, int, std::vector<int>>> tried_;
};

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

bool rhymes_so_far(const Constraints& constraints, std::span<const Token> tokens, std::span<const int> widths) {
  std::vector<int> ends(widths.size());  // the slot after each token
  std::partial_sum(widths.begin(), widths.end(), ends.begin());
  for (const Constraints::Rhyme& group : constraints.rhymes) {
    std::set<Token> words;
    std::vector<int> shared;
    for (std::size_t member = 0; member < group.positions.size(); ++member) {
      const int slot = slot_of(group.positions[member], constraints.grid);
      const auto index = static_cast<std::size_t>(std::ranges::upper_bound(ends, slot) - ends.begin());
      if (index == ends.size()) continue;
      const std::span<const int> own = sounds_of(group, {member, tokens[index], widths[index]});
      if (words.empty()) shared.assign(own.begin(), own.end());
      std::erase_if(shared, [&](int sound) { return std::ranges::count(own, sound) == 0; });
      if (ends[index] != slot + 1 || !words.insert(tokens[index]).second || (words.size() > 1 && shared.empty()))
        return false;
    }
  }
  return true;
}

std::vector<int> widths_of(const Constraints& constraints, std::span<const Token> sequence) {
  std::vector<int> heaviest = fit(constraints.grid, sequence).widths;
  if (rhymes_so_far(constraints, sequence, heaviest)) return heaviest;
  Placer placer(constraints, sequence);
  placer.lay_from(0, {});
  return placer.widths;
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
