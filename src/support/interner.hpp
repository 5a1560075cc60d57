#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

#include "src/support/hash.hpp"

namespace maxorder {

/// A list of strings that never move.
class Strings {
 public:
  /// So many bytes can be read from the start of any string, however short.
  static constexpr std::size_t readable_bytes = 16;

  std::string_view add(std::string_view text) {
    auto* copy = static_cast<char*>(arena_->allocate(std::max(text.size(), readable_bytes), 1));
    std::ranges::copy(text, copy);
    return views_.emplace_back(copy, text.size());
  }

  /// Keeps the strings that `order` lists, and numbers them so.
  void reorder(std::span<const std::uint32_t> order) {
    Buffer<std::string_view> kept(order.size());
    std::ranges::transform(order, kept.begin(), [&](std::uint32_t id) { return views_[id]; });
    views_ = std::move(kept);
  }

  std::string_view operator[](std::integral auto id) const { return views_[static_cast<std::size_t>(id)]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(views_.size()); }

 private:
  std::unique_ptr<std::pmr::memory_resource> arena_ = std::make_unique<std::pmr::monotonic_buffer_resource>();
  Buffer<std::string_view> views_;
};

/// Numbers distinct strings in order of first appearance.
class Interner {
 public:
  std::uint32_t add(std::string_view text) {
    if (const auto known = find(text)) return *known;
    const std::uint32_t id = size();
    ids_.emplace(strings_.add(text), id);
    return id;
  }

  std::optional<std::uint32_t> find(std::string_view text) const {
    const auto entry = ids_.find(text);
    return entry == ids_.end() ? std::nullopt : std::optional(entry->second);
  }

  std::string_view operator[](std::integral auto id) const { return strings_[id]; }
  std::uint32_t size() const { return strings_.size(); }
  Strings take_strings() && { return std::move(strings_); }

 private:
  Strings strings_;
  HashMap<std::string_view, std::uint32_t> ids_;
};

inline std::string_view bytes_of(std::span<const int> sequence) {
  return {reinterpret_cast<const char*>(sequence.data()), sequence.size_bytes()};
}

/// Remembers sequences of numbers, within the memory limit.
class SequenceSet {
 public:
  /// Whether it is new.
  bool insert(std::span<const int> sequence) {
    const std::uint32_t before = seen_.size();
    if (before % 4096 == 0) require_memory(bytes_, "remembering every sequence so far");
    if (seen_.add(bytes_of(sequence)) < before) return false;
    bytes_ += 1.5 * static_cast<double>(sequence.size_bytes()) + 32;
    return true;
  }

  bool contains(std::span<const int> sequence) const { return size() > 0 && seen_.find(bytes_of(sequence)); }
  std::uint64_t size() const { return seen_.size(); }

 private:
  Interner seen_;
  double bytes_ = 0;
};

}  // namespace maxorder
