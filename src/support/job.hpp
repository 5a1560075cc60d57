#pragma once

// How the library's code finds the `Context` that it runs under. Each thread points to its job, and `in_parallel`
// hands that on, so no function needs a parameter for it.

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

#include "maxorder/support/context.hpp"
#include "maxorder/support/memory.hpp"

namespace maxorder {

/// A memory budget, and how much of it is taken. It lasts as long as anything that was charged to it.
struct Account {
  std::atomic<std::size_t> limit;
  std::atomic<std::size_t> in_use = 0;
};

/// A context under way.
struct Job;

/// This thread's; null outside any context.
inline thread_local Job* current_job = nullptr;
/// The current job's own account, or null.
std::shared_ptr<Account> own_account();

/// Gives a variable another value until the end of a scope.
template <class Value>
class Scoped {
 public:
  Scoped(Value& variable, Value value) : variable_(variable), old_(std::exchange(variable, value)) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = old_; }

 private:
  Value& variable_;
  Value old_;
};

bool has_time_limit();
/// Once it is true, it stays so.
bool must_stop();
/// Throws `Stopped` if the job must stop, unless this thread is `Uninterruptible`. Every long loop calls it.
void checkpoint();
/// The same, and reports progress.
void checkpoint(const char* activity, std::uint64_t done = 0, std::uint64_t total = 0);

/// A checkpoint at one step in many of a loop whose steps are tiny.
inline void checkpoint_at(std::size_t step) {
  constexpr std::size_t stride = 1 << 14;
  if (step % stride == stride - 1) checkpoint();
}

/// For a lock that another job may hold through long work. Throws as `checkpoint` does while it waits.
std::unique_lock<std::timed_mutex> lock_unless_stopped(std::timed_mutex& mutex);

void note(const Wording& wording);

inline thread_local bool is_uninterruptible = false;

/// While it lives, this thread neither stops nor keeps to the memory limit. It is for small, bounded work inside
/// Gecode, in whose threads an exception would end the process.
struct Uninterruptible : Scoped<bool> {
  Uninterruptible() : Scoped(is_uninterruptible, true) {}
};

/// While it lives, counts memory against the current limit. Throws as `require_memory` does.
class MemoryClaim {
 public:
  MemoryClaim(std::size_t bytes, std::string_view what);
  MemoryClaim(MemoryClaim&& other) noexcept = default;
  ~MemoryClaim() {
    if (account_) account_->in_use -= bytes_;
  }

 private:
  std::shared_ptr<Account> account_;
  std::size_t bytes_;
};

}  // namespace maxorder
