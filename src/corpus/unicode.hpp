#pragma once

// Thin UTF-8 conveniences over ICU.

#include <cstddef>
#include <string>
#include <string_view>
#include <unicode/uchar.h>

namespace maxorder::unicode {

/// The code point at `offset`, which moves past it.
UChar32 next(std::string_view text, std::size_t& offset);
/// The code point before `offset`, which moves onto it.
UChar32 previous(std::string_view text, std::size_t& offset);

std::u32string code_points(std::string_view text);
std::size_t length(std::string_view text);
std::string encode(UChar32 character);

/// The first offset from `offset` on that holds no white space.
std::size_t skip_space(std::string_view text, std::size_t offset);
/// The first offset from `offset` on that holds white space.
std::size_t find_space(std::string_view text, std::size_t offset);

/// The form in which words are compared: NFKC, case-folded, with ’ read as '.
std::string fold(std::string_view word);
/// NFC.
std::string compose(std::string_view text);
std::string capitalise(std::string_view word);
bool is_capitalised(std::string_view word);

/// Throws Error if ICU reported a failure.
void check(UErrorCode status);

}  // namespace maxorder::unicode
