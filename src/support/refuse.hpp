#pragma once

#include <fmt/format.h>

#include "maxorder/support/error.hpp"

namespace maxorder {

/// Throws an error whose cause is plain text, and that has no remedy.
template <class Kind = InputError, class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> cause, Values&&... values) {
  throw Kind(fmt::format(cause, std::forward<Values>(values)...));
}

}  // namespace maxorder
