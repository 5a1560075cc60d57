#pragma once

#include <Random123/philox.h>
#include <algorithm>
#include <array>
#include <cstdint>

namespace maxorder {

/// Random numbers that depend on a seed and a stream number alone, so threads and machines can split work by index.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) : seed_(seed), stream_(stream) {}

  /// Numbers of their own for another attempt at the same thing, so that attempts can be made side by side.
  Random for_attempt(std::uint64_t attempt) const {
    Random other(seed_, stream_);
    other.attempt_ = attempt;
    return other;
  }

  std::uint64_t bits() {
    if (drawn_ % batch_.size() == 0) refill();
    return batch_[drawn_++ % batch_.size()];
  }

  /// In [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }

 private:
  [[gnu::noinline]] void refill() {
    std::ranges::copy(r123::Philox4x64()({{stream_, drawn_, attempt_, 0}}, {{seed_, 0}}), batch_.begin());
  }

  std::uint64_t seed_;
  std::uint64_t stream_;
  std::uint64_t attempt_ = 0;
  std::uint64_t drawn_ = 0;
  std::array<std::uint64_t, 4> batch_{};
};

}  // namespace maxorder
