#include "maxorder/support/memory.hpp"

#include <algorithm>
#include <atomic>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>
#include <utility>

#include "maxorder/support/cgroup.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

std::size_t usable_memory() {
  auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  bytes = std::min(bytes, cgroup_memory());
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

bool& may_overdraw() {
  thread_local bool allowed = false;
  return allowed;
}

}  // namespace

MemoryClaim::MemoryClaim(std::size_t bytes, std::string_view what) : bytes_(bytes) {
  require_memory(static_cast<double>(bytes), what);
  in_use() += bytes;
}

MemoryClaim::~MemoryClaim() { in_use() -= bytes_; }

Overdraft::Overdraft() : was_allowed_(std::exchange(may_overdraw(), true)) {}

Overdraft::~Overdraft() { may_overdraw() = was_allowed_; }

std::size_t memory_limit() { return limit(); }

void set_memory_limit(std::size_t bytes) { limit() = bytes; }

std::size_t memory_left() { return memory_limit() - std::min<std::size_t>(memory_limit(), in_use()); }

void require_memory(double bytes, std::string_view what) {
  if (bytes <= static_cast<double>(memory_left()) || may_overdraw()) return;
  constexpr double megabyte = 1 << 20;
  throw LimitError(fmt::format("{} needs at least {:.0f} MB, and the memory limit is {:.0f} MB (--memory raises it)",
                               what, (bytes + static_cast<double>(in_use())) / megabyte + 0.5,
                               static_cast<double>(memory_limit()) / megabyte));
}

void* allocate_bulk(std::size_t bytes) {
  require_memory(static_cast<double>(bytes), "this request");
  void* const memory = take_from_heap(bytes, limit());
  if (memory == nullptr)
    throw LimitError(fmt::format("the system has no more memory to give, after {} MB", in_use() >> 20));
  in_use() += bytes;
  return memory;
}

void free_bulk(void* memory, std::size_t bytes) noexcept {
  in_use() -= bytes;
  return_to_heap(memory, bytes, limit());
}

}  // namespace maxorder
