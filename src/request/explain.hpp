#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "maxorder/request/request.hpp"

namespace maxorder {

/// Why a request has no solution.
struct Explanation {
  /// Rules that clash at these lengths and this order, the max order among them. None of them can be left out, unless
  /// the judge could not tell. If there are none, the Markov model itself has no sequence of such a length.
  std::vector<std::string> clash;

  // Each of these is the nearest setting that gives a solution when it alone is changed.
  std::optional<int> max_order;
  bool without_max_order = false;  ///< No max order works, but switching it off does.
  std::optional<int> order;
  std::optional<int> length;
};

/// Whether a problem has a solution; nothing if that is too hard to tell.
using Judge = std::function<std::optional<bool>(const Problem&)>;

/// Judges by messages, and so cannot confirm constraints that need rejection or search.
std::optional<bool> has_mass(const Problem& problem);

/// For a request that has no solution.
Explanation explain(const Request& request, const Judge& judge = has_mass);

}  // namespace maxorder
