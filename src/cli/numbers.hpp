#pragma once

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <limits>
#include <string_view>

#include "arguments.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder::cli {

/// Decimal only. The option parser's own reading takes 010 for 8, and -1 for the largest count.
template <class Number>
Number number(std::string_view option, std::string_view text, Number least = std::numeric_limits<Number>::lowest()) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::result_out_of_range) throw InputError(fmt::format("{}: {} is out of range", option, text));
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(static_cast<double>(value)))
    throw InputError(fmt::format("{}: '{}' is not a {}number{}", option, text,
                                 std::is_integral_v<Number> ? "whole " : "",
                                 std::is_unsigned_v<Number> ? " from 0 up" : ""));
  if (value < least) throw InputError(fmt::format("{} must be at least {}", option, least));
  return value;
}

/// `N` or `MIN..MAX`.
inline Range range(std::string_view option, std::string_view text, int least) {
  const std::size_t dots = text.find("..");
  const Range read{number(option, text.substr(0, dots), least),
                   number(option, dots == std::string_view::npos ? text : text.substr(dots + 2), least)};
  if (read.max < read.min) throw InputError(fmt::format("{}: {} runs backwards", option, text));
  return read;
}

/// What stands before and after the first `sign`, or the last.
inline std::pair<std::string_view, std::string_view> split(std::string_view option, std::string_view form,
                                                           std::string_view text, char sign, bool last = false) {
  const std::size_t at = last ? text.rfind(sign) : text.find(sign);
  if (at == std::string_view::npos) throw InputError(fmt::format("{} takes {}, not '{}'", option, form, text));
  return {text.substr(0, at), text.substr(at + 1)};
}

}  // namespace maxorder::cli
