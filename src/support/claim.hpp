#pragma once

#include "maxorder/support/memory.hpp"
#include "src/support/job.hpp"

namespace maxorder {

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
