#pragma once

#include <atomic>
#include <optional>

#include "src/support/job.hpp"

namespace maxorder {

/// A value made on first use, once, whichever thread asks.
template <class T>
class Lazy {
 public:
  const T& get(const auto& make) const {
    return once([&] { value_.emplace(make()); });
  }
  /// Constructs it in place.
  const T& from(const auto&... arguments) const {
    return once([&] { value_.emplace(arguments...); });
  }

 private:
  const T& once(const auto& fill) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const auto lock = lock_unless_stopped(mutex_);
      if (!value_) fill();
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }
  mutable std::atomic<bool> ready_ = false;
  mutable std::timed_mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace maxorder
