#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace maxorder {

/// A non-negative number with a double's precision and an exponent that cannot run out. Unlike logarithms, it adds
/// quickly and rounds the same on every processor.
class Wide {
 public:
  Wide() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): stands in for a double in generic code
  [[gnu::always_inline]] Wide(double value) {
    *this = value < 0x1p-900 ? normalised(value * 0x1p200, -200) : normalised(value, 0);
  }

  friend Wide operator*(Wide a, Wide b) { return normalised(a.mantissa_ * b.mantissa_, a.exponent_ + b.exponent_); }
  friend Wide operator/(Wide a, Wide b) { return normalised(a.mantissa_ / b.mantissa_, a.exponent_ - b.exponent_); }
  friend Wide operator+(Wide a, Wide b) {
    if (a.exponent_ < b.exponent_) std::swap(a, b);
    const std::int64_t shift = std::max<std::int64_t>(b.exponent_ - a.exponent_, -100);
    const auto power = std::bit_cast<double>(static_cast<std::uint64_t>(bias + shift) << mantissa_bits);
    return normalised(a.mantissa_ + b.mantissa_ * power, a.exponent_);
  }
  auto operator<=>(const Wide&) const = default;

  /// The nearest double, which may be 0 or infinite.
  explicit operator double() const {
    return std::ldexp(mantissa_, static_cast<int>(std::clamp(exponent_, -2 * bias, 2 * bias)));
  }

  static Wide exp(double logarithm) {
    const double exponent = std::floor(logarithm / std::numbers::ln2);
    return normalised(std::exp(logarithm - exponent * std::numbers::ln2), static_cast<std::int64_t>(exponent));
  }
  double log() const { return std::log(mantissa_) + static_cast<double>(exponent_) * std::numbers::ln2; }

 private:
  static constexpr std::int64_t bias = 1023;
  static constexpr int mantissa_bits = 52;

  static Wide normalised(double value, std::int64_t exponent) {
    Wide wide;
    if (value == 0) return wide;
    const auto bits = std::bit_cast<std::int64_t>(value);
    const std::int64_t excess = (bits >> mantissa_bits) - bias;
    wide.exponent_ = exponent + excess;
    wide.mantissa_ = std::bit_cast<double>(bits - (excess << mantissa_bits));
    return wide;
  }

  std::int64_t exponent_ = std::numeric_limits<std::int64_t>::min() / 4;  // first, for comparisons; zero has the least
  double mantissa_ = 0;                                                   // in [1, 2), or 0
};

}  // namespace maxorder
