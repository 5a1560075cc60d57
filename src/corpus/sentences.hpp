#pragma once

// Where lines, paragraphs, sentences and books begin. Each list holds ascending byte offsets and leaves out the first
// piece.

#include <cstdint>
#include <string_view>
#include <unicode/umachine.h>
#include <vector>

namespace maxorder {

using Offsets = std::vector<std::uint32_t>;

Offsets line_starts(std::string_view text);

/// A blank line separates paragraphs.
Offsets paragraph_starts(std::string_view text);

/// The end of the last line of the paragraph that holds `offset`.
std::size_t paragraph_end(std::string_view text, std::size_t offset);

/// A line end alone ends no sentence, and neither does a title ("Mr."), an initial or a speaker's heading in a play.
Offsets sentence_starts(std::string_view text);

/// Whether this is a full stop, a question mark or an exclamation mark, in any script.
bool is_terminal(UChar32 character);

/// The books of a Project Gutenberg file, in order, without their headers, credits, closing lines and licences.
/// Any other text is one book.
std::vector<std::string_view> books_in(std::string_view text);

}  // namespace maxorder
