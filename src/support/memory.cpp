#include "maxorder/support/memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <fmt/format.h>
#include <fstream>
#include <malloc.h>
#include <memory>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "maxorder/support/error.hpp"
#include "maxorder/support/parallel.hpp"

namespace maxorder {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::size_t usable_memory() {
  auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  if (std::size_t container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container)
    bytes = std::min(bytes, container);
  return bytes / 4 * 3;  // the rest is for code, stacks and small objects
}

std::atomic<std::size_t>& limit() {
  static std::atomic<std::size_t> bytes = usable_memory();
  return bytes;
}

std::atomic<std::size_t>& in_use() {
  static std::atomic<std::size_t> bytes = 0;
  return bytes;
}

/// Page faults and TLB misses otherwise take a third of the time.
void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

#ifdef __GLIBC__
/// Where a prepared heap began, and how far it has huge pages.
struct Heap {
  char* begin = nullptr;
  std::atomic<char*> end = nullptr;
};

Heap& heap() {
  static Heap bounds;
  return bounds;
}

/// Follows a change of a large array. What the heap keeps for reuse must not take the process past the limit.
void follow_heap(std::size_t bytes) {
  if (heap().begin == nullptr) return;
  char* const end = static_cast<char*>(sbrk(0));
  if (char* const known = heap().end; known < end) {
    heap().end = end;
    ask_for_huge_pages(known, static_cast<std::size_t>(end - known));
  }
  if (bytes >= huge_page && std::cmp_greater(end - heap().begin, limit().load())) malloc_trim(0);
}
#else
void follow_heap(std::size_t /*bytes*/) {}
#endif

}  // namespace

void prepare_heap() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_TOP_PAD, 16 * huge_page);
  // Nearly every job fills this much. Past it, a last page that is all but empty would be a large share of a small job,
  // so until the heap has to grow again, only arrays that span huge pages get them.
  Buffer<char> start(8 * huge_page);
  heap().begin = start.data();
  heap().end = static_cast<char*>(sbrk(0));
#endif
}

std::size_t memory_limit() { return limit(); }

void set_memory_limit(std::size_t bytes) { limit() = bytes; }

std::size_t memory_left() { return memory_limit() - std::min<std::size_t>(memory_limit(), in_use()); }

void require_memory(double bytes, std::string_view what) {
  if (bytes <= static_cast<double>(memory_left())) return;
  constexpr double megabyte = 1 << 20;
  throw LimitError(fmt::format("{} needs at least {:.0f} MB, and the memory limit is {:.0f} MB (--memory raises it)",
                               what, (bytes + static_cast<double>(in_use())) / megabyte + 0.5,
                               static_cast<double>(memory_limit()) / megabyte));
}

void touch_in_parallel(void* memory, std::size_t bytes) {
  if (bytes < 4 * huge_page) return;
  in_parallel(std::size_t{0}, bytes / huge_page, 1, [&](std::size_t from, std::size_t to) {
    for (; from < to; ++from) static_cast<volatile char*>(memory)[from * huge_page] = 0;
  });
}

void* allocate_bulk(std::size_t bytes) {
  require_memory(static_cast<double>(bytes), "this request");
  void* const memory = std::malloc(std::max<std::size_t>(bytes, 1));  // NOLINT(*-no-malloc)
  if (memory == nullptr)
    throw LimitError(fmt::format("the system has no more memory to give, after {} MB", in_use() >> 20));
  ask_for_huge_pages(memory, bytes);
  follow_heap(bytes);
  in_use() += bytes;
  return memory;
}

void free_bulk(void* memory, std::size_t bytes) noexcept {
  in_use() -= bytes;
  std::free(memory);
  follow_heap(bytes);
}

}  // namespace maxorder
