#include "maxorder/support/memory.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "maxorder/support/error.hpp"
#include "src/support/cgroup.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

std::size_t usable_memory() {
  auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  return std::min(bytes, cgroup_memory()) / 4 * 3;  // the rest is for code, stacks and small objects
}

Account& shared_account() {
  static Account account{usable_memory()};
  return account;
}

std::shared_ptr<Account> current_account() {
  const std::shared_ptr<Account> own = own_account();
  return own ? own : std::shared_ptr<Account>(own, &shared_account());
}

/// An array may outlive its job, or be freed by another. So its claim stands in front of it, in a cache line's room.
constexpr std::size_t claim_room = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

MemoryClaim::MemoryClaim(std::size_t bytes, std::string_view what) : account_(current_account()), bytes_(bytes) {
  require_memory(static_cast<double>(bytes), what);
  account_->in_use += bytes;
}

std::size_t memory_limit() { return current_account()->limit; }
void set_memory_limit(std::size_t bytes) { shared_account().limit = bytes; }

std::size_t memory_left() {
  const std::shared_ptr<Account> account = current_account();
  const std::size_t limit = account->limit;
  return limit - std::min<std::size_t>(limit, account->in_use);
}

void require_memory(double bytes, std::string_view what) {
  if (bytes <= static_cast<double>(memory_left()) || is_uninterruptible) return;
  constexpr double megabyte = 1 << 20;
  throw LimitError(fmt::format("{} needs at least {:.0f} MB, and the memory limit is {:.0f} MB", what,
                               (bytes + static_cast<double>(current_account()->in_use)) / megabyte + 0.5,
                               static_cast<double>(memory_limit()) / megabyte),
                   {Remedy::raise("memory")});
}

void* allocate_bulk(std::size_t bytes) {
  MemoryClaim claim(bytes, "this request");
  auto* const block = static_cast<char*>(::operator new(claim_room + bytes));
  new (block) MemoryClaim(std::move(claim));
  // Misses in the page tables would take a fifth of the time. The hint covers only pages inside the array.
  if (void* pages = block + claim_room; std::align(huge_page, huge_page, pages, bytes) != nullptr)
    madvise(pages, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  return block + claim_room;
}

void free_bulk(void* memory) noexcept {
  void* const block = static_cast<char*>(memory) - claim_room;
  std::destroy_at(static_cast<MemoryClaim*>(block));
  ::operator delete(block);
}

}  // namespace maxorder
