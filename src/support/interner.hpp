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

  /// Keeps the strings that `order` lists, and numbers them so.
  void reorder(const std::vector<std::uint32_t>& order) {
    std::vector<std::string_view> kept;
    std::vector<std::uint32_t> numbers(size(), size());
    for (const std::uint32_t id : order) {
      numbers[id] = static_cast<std::uint32_t>(kept.size());
      kept.push_back(strings_[id]);
    }
    for (std::uint32_t id = 0; id < size(); ++id)
      if (numbers[id] == size()) ids_.erase(strings_[id]);
    for (auto entry = ids_.begin(); entry != ids_.end(); ++entry) entry.value() = numbers[entry->second];
    strings_ = std::move(kept);
  }

  std::string_view operator[](std::uint32_t id) const { return strings_[id]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(strings_.size()); }

 private:
  std::pmr::monotonic_buffer_resource arena_;
  std::vector<std::string_view> strings_;
  HashMap<std::string_view, std::uint32_t> ids_;
};

}  // namespace maxorder
