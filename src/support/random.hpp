#pragma once

#include <Random123/philox.h>
#include <cstdint>

namespace maxorder {

/// Random numbers that depend on a seed and a stream number alone, so threads and machines can split work by index.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) : key_{{seed}}, counter_{{stream, 0}} {}

  std::uint64_t bits() {
    if (counter_[1]++ % 2 != 0) return spare_;
    const auto pair = r123::Philox2x64()(counter_, key_);
    spare_ = pair[1];
    return pair[0];
  }

  /// In [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }

 private:
  r123::Philox2x64::key_type key_;
  r123::Philox2x64::ctr_type counter_;
  std::uint64_t spare_ = 0;
};

}  // namespace maxorder
