#pragma once

#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <numeric>

#include "maxorder/support/memory.hpp"

namespace maxorder {

/// A set of small numbers, open to work on a word at a time.
struct Bits {
  Bits() = default;
  explicit Bits(std::size_t bound) : words((bound + 63) / 64, 0) {}

  /// From bytes that are 0 or 1, which are read up to the next multiple of 64.
  static Bits pack(const std::uint8_t* flags, std::size_t count) {
    Bits bits(count);
    for (std::uint64_t& word : bits.words)
      for (int shift = 0; shift < 64; shift += 8, flags += 8)
        word |= boost::endian::load_little_u64(flags) * 0x0102040810204080 >> 56 << shift;
    return bits;
  }

  bool operator[](std::uint32_t number) const { return (words[number / 64] >> (number % 64) & 1) != 0; }
  void insert(std::uint32_t number) { words[number / 64] |= std::uint64_t{1} << (number % 64); }
  bool operator==(const Bits&) const = default;

  std::size_t count() const {
    return std::transform_reduce(words.begin(), words.end(), std::size_t{0}, std::plus(),
                                 [](std::uint64_t word) { return word == 0 ? 0 : std::popcount(word); });
  }

  void for_each(const auto& visit) const {
    for (std::size_t i = 0, end = words.size(); i < end; ++i) for_each_in_word(i, visit);
  }

  Bits filter(const auto& keep) const {
    Bits kept;
    kept.words.resize(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
      std::uint64_t word = 0;
      for_each_in_word(
          i, [&](std::uint32_t number) { word |= static_cast<std::uint64_t>(keep(number)) << (number % 64); });
      kept.words[i] = word;
    }
    return kept;
  }

  Buffer<std::uint64_t> words;

 private:
  void for_each_in_word(std::size_t index, const auto& visit) const {
    for (std::uint64_t word = words[index]; word != 0; word &= word - 1)
      visit(static_cast<std::uint32_t>(64 * index) + static_cast<std::uint32_t>(std::countr_zero(word)));
  }
};

}  // namespace maxorder
