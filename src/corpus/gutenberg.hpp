#pragma once

#include <string_view>

namespace maxorder {

/// The part of a Project Gutenberg file that is the work: no header, credits, closing line or licence.
/// Any other text comes back whole.
std::string_view without_gutenberg_boilerplate(std::string_view text);

}  // namespace maxorder
