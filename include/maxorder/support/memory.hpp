#pragma once

#include <cstddef>
#include <new>
#include <string_view>
#include <vector>

namespace maxorder {

/// The bytes that the library's large arrays may take together, under the current `Context`.
std::size_t memory_limit();
/// Sets the budget that all jobs without one of their own share. By default it is most of what the process may use.
void set_memory_limit(std::size_t bytes);
/// What is left of the limit.
std::size_t memory_left();

/// Throws LimitError, naming `what`, unless that many more bytes fit.
void require_memory(double bytes, std::string_view what);

void* allocate_bulk(std::size_t bytes);
void free_bulk(void* memory) noexcept;

/// Counts against the memory limit, asks for huge pages, and leaves new numbers uninitialised.
template <class T>
struct BulkAllocator {
  using value_type = T;

  BulkAllocator() = default;
  template <class U>
  BulkAllocator(const BulkAllocator<U>& /*other*/) {}  // NOLINT(google-explicit-constructor): containers convert it

  T* allocate(std::size_t size) { return static_cast<T*>(allocate_bulk(size * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*size*/) noexcept { free_bulk(memory); }

  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  bool operator==(const BulkAllocator&) const = default;
};

/// An array that grows with the corpus. `Buffer<int>(n)` is not zeroed; `Buffer<int>(n, 0)` is.
template <class T>
using Buffer = std::vector<T, BulkAllocator<T>>;

}  // namespace maxorder
