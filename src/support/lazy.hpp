#pragma once

#include <atomic>
#include <mutex>
#include <optional>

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
      const std::lock_guard lock(mutex_);
      if (!value_) fill();
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }
  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace maxorder
