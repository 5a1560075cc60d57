#pragma once

#define XXH_INLINE_ALL
#include <cstddef>
#include <ranges>
#include <span>
#include <tsl/robin_map.h>
#include <type_traits>
#include <xxhash.h>

#include "maxorder/support/memory.hpp"

namespace maxorder {

/// Hashes a plain value, a pair of them, or a contiguous range of them, by its bytes.
struct Hash {
  template <class Key>
  std::size_t operator()(const Key& key) const {
    if constexpr (std::ranges::contiguous_range<Key>) {
      static_assert(std::has_unique_object_representations_v<std::ranges::range_value_t<Key>>);
      return XXH3_64bits(key.data(), key.size() * sizeof(*key.data()));
    } else if constexpr (requires { key.second; }) {
      return (*this)(std::array{key.first, static_cast<decltype(key.first)>(key.second)});
    } else {
      return (*this)(std::span<const Key, 1>(&key, 1));
    }
  }
};

template <class Key, class Value>
using HashMap = tsl::robin_map<Key, Value, Hash, std::equal_to<Key>, BulkAllocator<std::pair<Key, Value>>,
                               /*StoreHash=*/std::ranges::contiguous_range<Key>>;

}  // namespace maxorder
