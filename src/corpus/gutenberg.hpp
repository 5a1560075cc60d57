#pragma once

#include <string_view>
#include <vector>

namespace maxorder {

/// The books of a Project Gutenberg file, in order, without their headers, credits, closing lines and licences.
/// Any other text is one book.
std::vector<std::string_view> books_in(std::string_view text);

}  // namespace maxorder
