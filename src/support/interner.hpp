#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string_view>
#include <vector>

#include "maxorder/support/hash.hpp"

namespace maxorder {

/// Numbers distinct strings in order of first appearance.
class Interner {
 public:
  /// So many bytes can be read from the start of any string, however short.
  static constexpr std::size_t readable_bytes = 16;

  std::uint32_t add(std::string_view text) {
    if (const auto known = find(text)) return *known;
    auto* copy = static_cast<char*>(arena_.allocate(std::max(text.size(), readable_bytes), 1));
    std::ranges::copy(text, copy);
    strings_.emplace_back(copy, text.size());
    ids_.emplace(strings_.back(), size() - 1);
    return size() - 1;
  }

  std::optional<std::uint32_t> find(std::string_view text) const {
    const auto entry = ids_.find(text);
    return entry == ids_.end() ? std::nullopt : std::optional(entry->second);
  }

  std::string_view operator[](std::uint32_t id) const { return strings_[id]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(strings_.size()); }

 private:
  std::pmr::monotonic_buffer_resource arena_;
  std::vector<std::string_view> strings_;
  HashMap<std::string_view, std::uint32_t> ids_;
};

}  // namespace maxorder
