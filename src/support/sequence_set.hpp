#pragma once

#include <span>

#include "src/support/interner.hpp"

namespace maxorder {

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
  static std::string_view bytes_of(std::span<const int> sequence) {
    return {reinterpret_cast<const char*>(sequence.data()), sequence.size_bytes()};
  }

  Interner seen_;
  double bytes_ = 0;
};

}  // namespace maxorder
