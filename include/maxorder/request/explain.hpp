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
  std::vector<Wording> culprits;  ///< The same, with their settings as data.

  /// The rules fix an opening that no sentence of the corpus has.
  bool opens_nowhere = false;
  /// Even without rules or a max order, the model can write nothing at this order but runs of the corpus.
  bool cannot_recombine = false;

  // Each of these is the nearest setting that, when it alone is changed, gives a solution that is no run of the corpus.
  std::optional<int> max_order;
  bool without_max_order = false;  ///< No max order works, but switching it off does.
  std::optional<int> order;        ///< One order, in the place of a range too.
  std::optional<int> length;
  bool start_anywhere = false;
  bool end_anywhere = false;
};

/// Whether a problem has a solution; nothing if that is too hard to tell.
using Judge = std::function<std::optional<bool>(const Problem&)>;

/// Judges by messages and a few samples, and so cannot confirm what needs search, or what rejection seldom meets.
std::optional<bool> has_mass(const Problem& problem);

/// For a request that has no solution.
Explanation explain(const Request& request, const Judge& judge = has_mass);

}  // namespace maxorder
