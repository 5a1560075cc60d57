#pragma once

// Short names for what the library does to lists all the time.

#include <algorithm>
#include <functional>
#include <vector>

namespace maxorder {

/// What `make` gives for each item, in order.
auto mapped(auto&& items, auto make) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(make, *std::begin(items)))>> results;
  results.reserve(static_cast<std::size_t>(std::size(items)));
  for (auto&& item : items) results.push_back(std::invoke(make, item));
  return results;
}

void extend(auto& list, const auto& more) { list.insert(list.end(), std::begin(more), std::end(more)); }

bool contains(const auto& items, const auto& value) { return std::ranges::find(items, value) != std::end(items); }

std::size_t index_of_greatest(const auto& items) {
  return static_cast<std::size_t>(std::ranges::max_element(items) - std::begin(items));
}

/// How many of the sorted items are at most `value`.
template <class Key = std::identity>
std::size_t count_up_to(const auto& sorted, const auto& value, const Key& key = {}) {
  return static_cast<std::size_t>(std::ranges::upper_bound(sorted, value, {}, key) - std::begin(sorted));
}

}  // namespace maxorder
