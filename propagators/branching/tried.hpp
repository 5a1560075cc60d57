#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "src/support/interner.hpp"

namespace maxorder {

/// The whole sequences that search has been through on its way to a space. A copy takes constant time: copies share one
/// list, of which each owns a start, until they go different ways.
class Tried {
 public:
  bool empty() const { return size_ == 0; }

  bool contains(std::span<const int> values) const {
    if (empty()) return false;
    const std::scoped_lock lock(list_->mutex);
    return list_->sequences.find(bytes_of(values)).value_or(size_) < size_;
  }

  void add(std::span<const int> values) {
    if (contains(values)) return;
    if (empty()) list_ = std::make_shared<List>();
    const std::shared_ptr<List> shared = list_;
    const std::scoped_lock lock(shared->mutex);
    if (shared->sequences.size() > size_ && shared->sequences[size_] != bytes_of(values)) {
      list_ = std::make_shared<List>();
      for (std::uint32_t i = 0; i < size_; ++i) list_->sequences.add(shared->sequences[i]);
    }
    list_->sequences.add(bytes_of(values));
    ++size_;
  }

 private:
  struct List {
    std::mutex mutex;
    Interner sequences;
  };

  std::shared_ptr<List> list_;
  std::uint32_t size_ = 0;
};

}  // namespace maxorder
