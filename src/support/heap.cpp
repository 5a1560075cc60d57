#include "maxorder/support/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <malloc.h>
#include <memory>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

#include "maxorder/support/parallel.hpp"

namespace maxorder {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

void ask_for_huge_pages(void* memory, std::size_t bytes) {
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) madvise(memory, bytes, MADV_HUGEPAGE);
}

/// A virtual machine can take milliseconds to find a huge page, which would double the time of a small job. So this
/// much of a prepared heap has small pages.
constexpr std::size_t small_bytes = 24 * huge_page;

/// Where a prepared heap began, and how far its pages are settled.
struct Bounds {
  char* begin = nullptr;
  std::atomic<char*> end = nullptr;
};

Bounds& bounds() {
  static Bounds heap;
  return heap;
}

char* heap_end() { return static_cast<char*>(sbrk(0)); }

/// After an array has come or gone.
void follow_heap(std::size_t bytes, std::size_t limit) {
  if (bounds().begin == nullptr) return;
  char* const end = heap_end();
  if (char* const known = bounds().end; known < end) {
    bounds().end = end;
    ask_for_huge_pages(known, static_cast<std::size_t>(end - known));
  }
  if (bytes >= huge_page && std::cmp_greater(end - bounds().begin, limit)) malloc_trim(0);
}

}  // namespace

void prepare_heap() {
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_TOP_PAD, small_bytes / 2);
  // NOLINTEND(concurrency-mt-unsafe)
  bounds().begin = heap_end();
  bounds().end = bounds().begin + small_bytes;
  void* volatile const start = std::malloc(huge_page);  // NOLINT(*-no-malloc): grows it by the pad, to be faulted in
  std::free(start);                                     // NOLINT(*-no-malloc)
}

void fault_heap_in(std::size_t bytes) {
  if (bounds().begin == nullptr) return;
  // In pieces, as each call holds up those that map memory.
  constexpr std::size_t piece = 256 << 10;
  for (std::size_t done = 0; done < std::min(bytes, small_bytes); done += piece)
    madvise(bounds().begin + done, piece, MADV_POPULATE_WRITE);
}

void* take_from_heap(std::size_t bytes, std::size_t limit) {
  void* const memory = std::malloc(std::max<std::size_t>(bytes, 1));  // NOLINT(*-no-malloc)
  const bool has_small_pages =
      bounds().begin != nullptr && std::less()(static_cast<char*>(memory), bounds().begin + small_bytes);
  if (memory != nullptr && !has_small_pages) ask_for_huge_pages(memory, bytes);
  follow_heap(bytes, limit);
  return memory;
}

void return_to_heap(void* memory, std::size_t bytes, std::size_t limit) {
  std::free(memory);  // NOLINT(*-no-malloc)
  follow_heap(bytes, limit);
}

void touch_in_parallel(void* memory, std::size_t bytes) {
  if (bytes < 4 * huge_page) return;
  in_parallel(std::size_t{0}, bytes / huge_page, 1, [&](std::size_t from, std::size_t to) {
    for (; from < to; ++from) static_cast<volatile char*>(memory)[from * huge_page] = 0;
  });
}

}  // namespace maxorder
