#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>

#include "maxorder/models/compare/compare.hpp"

namespace maxorder {
namespace {

/// A distance this far above the noise is no accident.
constexpr double plain_bias = 0.02;

/// Null unless it gave a sequence.
const MethodResult* result_of(const std::vector<MethodResult>& results, std::string_view method) {
  const auto found = std::ranges::find(results, method, &MethodResult::method);
  return found == results.end() || found->sequences == 0 ? nullptr : &*found;
}

std::string on_sampling(const MethodResult* faster, const MethodResult* slower) {
  if (faster == nullptr) return "No exact method gave a sample within its budget.";
  if (slower != nullptr) {
    const double even =
        (faster->setup_seconds - slower->setup_seconds) / (1 / slower->per_second - 1 / faster->per_second);
    if (even >= 2 && std::isfinite(even))
      return fmt::format("For exact samples, use {} for up to about {:.0f} and {} for more.", slower->method, even,
                         faster->method);
  }
  return fmt::format("For exact samples, use {}.", faster->method);
}

std::string on_search(const std::vector<MethodResult>& results, double fastest_exact) {
  const MethodResult* guided = result_of(results, "native-bp");
  if (guided == nullptr) {
    for (const char* method : {"native-random", "native-lex", "extensional"})
      if (result_of(results, method) != nullptr)
        return fmt::format("Of the searches, {} finds solutions, with no regard to their probability.", method);
    return "No search found a solution within its budget.";
  }
  const bool is_measured = guided->marginal_distance && guided->noise_distance;
  const char* bias = !is_measured                                                        ? "is unknown"
                     : *guided->marginal_distance - *guided->noise_distance > plain_bias ? "shows"
                                                                                         : "does not show";
  return fmt::format("{}, use native-bp, whose bias {} here.",
                     guided->per_second > fastest_exact ? "For speed" : "For solutions that never repeat", bias);
}

}  // namespace

std::string advice_on(const std::vector<MethodResult>& results) {
  std::array exact{result_of(results, "bp"), result_of(results, "reject")};
  const auto rate = [](const MethodResult* result) { return result != nullptr ? result->per_second : 0; };
  std::ranges::sort(exact, std::greater(), rate);
  return on_sampling(exact[0], exact[1]) + " " + on_search(results, rate(exact[0]));
}

}  // namespace maxorder
