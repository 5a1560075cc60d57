#pragma once

#include <cstddef>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

#include "maxorder/support/heap.hpp"

namespace maxorder {

/// The bytes that the library's large arrays may take together. By default, most of what the process may use.
std::size_t memory_limit();
void set_memory_limit(std::size_t bytes);

/// What is left of the limit.
std::size_t memory_left();

/// While it lives, at most `bytes` more may be taken.
class MemoryBudget {
 public:
  explicit MemoryBudget(double bytes) {
    if (bytes < static_cast<double>(memory_left()))
      set_memory_limit(limit_ - memory_left() + static_cast<std::size_t>(bytes));
  }
  MemoryBudget(const MemoryBudget&) = delete;
  MemoryBudget& operator=(const MemoryBudget&) = delete;
  ~MemoryBudget() { set_memory_limit(limit_); }

 private:
  std::size_t limit_ = memory_limit();
};

/// While it lives, counts memory that is no `Buffer` against the limit. Throws as `require_memory` does.
class MemoryClaim {
 public:
  MemoryClaim(std::size_t bytes, std::string_view what);
  MemoryClaim(MemoryClaim&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}
  ~MemoryClaim();

 private:
  std::size_t bytes_;
};

/// While it lives, this thread may pass the limit. It is for small, bounded work that cannot be given up, in places
/// where an exception would end the process.
class Overdraft {
 public:
  Overdraft();
  Overdraft(const Overdraft&) = delete;
  Overdraft& operator=(const Overdraft&) = delete;
  ~Overdraft();

 private:
  bool was_allowed_;
};

/// Throws LimitError, naming `what`, unless that many more bytes fit.
void require_memory(double bytes, std::string_view what);

void* allocate_bulk(std::size_t bytes);
void free_bulk(void* memory, std::size_t bytes) noexcept;

/// Counts against the memory limit, asks for huge pages, and leaves new numbers uninitialised.
template <class T>
struct BulkAllocator {
  using value_type = T;

  BulkAllocator() = default;
  template <class U>
  BulkAllocator(const BulkAllocator<U>& /*other*/) {}  // NOLINT(google-explicit-constructor): containers convert it

  T* allocate(std::size_t size) { return static_cast<T*>(allocate_bulk(size * sizeof(T))); }
  void deallocate(T* memory, std::size_t size) noexcept { free_bulk(memory, size * sizeof(T)); }

  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  bool operator==(const BulkAllocator&) const = default;
};

/// An array that grows with the corpus. `Buffer<int>(n)` is not zeroed; `Buffer<int>(n, 0)` is.
template <class T>
using Buffer = std::vector<T, BulkAllocator<T>>;

/// Reserves room in an empty buffer that is about to be filled. All threads fault it in, and not the one that fills it.
template <class T>
void make_room(Buffer<T>& buffer, std::size_t size) {
  buffer.reserve(size);
  touch_in_parallel(buffer.data(), size * sizeof(T));
}

template <class T>
Buffer<T> to_fill(std::size_t size) {
  Buffer<T> buffer;
  make_room(buffer, size);
  buffer.resize(size);
  return buffer;
}

}  // namespace maxorder
