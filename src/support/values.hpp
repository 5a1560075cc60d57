#pragma once

// The values of options, from text.

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <limits>
#include <optional>

#include "maxorder/support/error.hpp"

namespace maxorder {

/// Nothing unless the whole text is such a number.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number read{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), read);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(read) : std::nullopt;
}

/// The value of an option, or a part of it. All that it throws names the option.
struct Given {
  std::string_view option;
  std::string_view text;

  template <class... Values>
  [[noreturn]] void refuse(fmt::format_string<Values...> rest, Values&&... values) const {
    throw InputError({Setting{std::string(option)}, fmt::format(rest, std::forward<Values>(values)...)});
  }

  /// Decimal only, so that 010 is not 8, and -1 is not the largest count.
  template <class Number>
  Number number(Number least = std::numeric_limits<Number>::lowest()) const {
    Number read{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), read);
    if (error == std::errc::result_out_of_range) refuse(": {} is out of range", text);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(static_cast<double>(read)))
      refuse(": '{}' is not a {}number{}", text, std::is_integral_v<Number> ? "whole " : "",
             std::is_unsigned_v<Number> ? " from 0 up" : "");
    if (read < least) refuse(" must be at least {}", least);
    return read;
  }

  /// What stands before and after the first `sign`, or the last. `form` shows what is wanted.
  std::pair<Given, Given> split(std::string_view form, std::string_view sign = "=", bool at_last = false) const {
    const std::size_t at = at_last ? text.rfind(sign) : text.find(sign);
    if (at == std::string_view::npos) refuse(" takes {}, not '{}'", form, text);
    return {{option, text.substr(0, at)}, {option, text.substr(at + sign.size())}};
  }

  bool is_range() const { return text.find("..") != std::string_view::npos; }

  /// `N` or `MIN..MAX`.
  std::pair<int, int> range(int least) const {
    const auto [low, high] = is_range() ? split("", "..") : std::pair(*this, *this);
    const std::pair read{low.number(least), high.number(least)};
    if (read.second < read.first) refuse(": {} runs backwards", text);
    return read;
  }

  /// `MIN..MAX`, or `MAX` alone, from 0.
  std::pair<int, int> range_or_most() const { return is_range() ? range(0) : std::pair(0, number(0)); }
};

}  // namespace maxorder
