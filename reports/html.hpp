#pragma once

// The parts of a page that needs no network and no script.

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "maxorder/corpus/copies.hpp"

namespace maxorder::html {

std::string escaped(std::string_view text);

/// What stands before the markup of a page's body, and after it.
std::string page_start(std::string_view title);
inline constexpr std::string_view page_end = "</body>\n</html>\n";

/// Writes a text with each token coloured by the longest chunk that holds it, which names its source on hover.
void write_coloured(std::ostream& out, std::string_view text, const Reading& reading, const Corpus& corpus,
                    const CopyFinder& finder);
std::string colour_legend();

struct Plot {
  struct Axis {
    std::string label;
    double min;
    double max;
    double step = 0;  ///< Between ticks; 0 for a logarithmic scale.
  };
  struct Series {
    std::string name;
    std::vector<std::pair<double, double>> points = {};
  };

  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series = {};
  bool is_scatter = false;  ///< Dots over the diagonal, in place of lines.

  std::string svg() const;
};

}  // namespace maxorder::html
