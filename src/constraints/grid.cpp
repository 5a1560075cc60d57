#include "maxorder/constraints/grid.hpp"

namespace maxorder {

Grid::Fit Grid::fit(std::span<const Token> tokens) const {
  struct Way {
    Wide heaviest;
    Wide total;
    int last_width = 0;
  };
  std::vector<std::map<int, Way>> ways(tokens.size() + 1);  // by tokens placed, and slots filled
  ways[0][0] = {1, 1, 0};
  for (std::size_t i = 0; i < tokens.size(); ++i)
    for (const auto& [offset, way] : ways[i]) {
      if (offset == size()) continue;
      for (const Span& span : spans[static_cast<std::size_t>(offset)]) {
        const double weight = weights[span.weights](tokens[i]);
        if (weight == 0) continue;
        Way& next = ways[i + 1][offset + span.width];
        next.total = next.total + way.total * weight;
        if (way.heaviest * weight > next.heaviest) next = {way.heaviest * weight, next.total, span.width};
      }
    }
  if (!ways.back().contains(size())) return {};
  Fit found{std::vector<int>(tokens.size()), ways.back()[size()].heaviest, ways.back()[size()].total};
  int offset = size();
  for (std::size_t i = tokens.size(); i > 0; --i) offset -= found.widths[i - 1] = ways[i][offset].last_width;
  return found;
}

}  // namespace maxorder
