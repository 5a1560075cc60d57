#pragma once

// Thin UTF-8 conveniences over ICU.

#include <cstddef>
#include <string>
#include <string_view>
#include <unicode/uchar.h>

namespace maxorder::unicode {

inline constexpr std::string_view zero_width_space = "\u200b";

/// The code point at `offset`, which moves past it.
UChar32 next(std::string_view text, std::size_t& offset);
/// The code point before `offset`, which moves onto it.
UChar32 previous(std::string_view text, std::size_t& offset);

/// The first code point of a text and the last, or 0 if it is empty.
inline UChar32 first(std::string_view text, std::size_t from = 0) { return from < text.size() ? next(text, from) : 0; }
inline UChar32 last(std::string_view text) {
  std::size_t end = text.size();
  return end > 0 ? previous(text, end) : 0;
}

std::u32string code_points(std::string_view text);
std::size_t length(std::string_view text);
std::string encode(UChar32 character);

inline bool is_ascii_letter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }

inline bool is_space(UChar32 character) {
  if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
  return u_isUWhiteSpace(character) != 0;
}

/// The first offset from `offset` on that holds no white space.
std::size_t skip_space(std::string_view text, std::size_t offset);
/// The first offset from `offset` on that holds white space.
std::size_t find_space(std::string_view text, std::size_t offset);

/// Whether this is an apostrophe, or a sign that people type for one.
bool is_apostrophe(UChar32 character);
/// Whether it joins the parts of a word: a hyphen or a soft hyphen, but no dash.
bool is_hyphen(UChar32 character);
/// Whether it takes no room and shows nothing, as a soft hyphen or a zero-width space does.
bool is_invisible(UChar32 character);
/// Whether it is a letter of a script that puts no spaces between words, such as Japanese, Chinese or Thai.
bool is_unspaced(UChar32 character);
inline bool starts_unspaced(std::string_view text) { return is_unspaced(first(text)); }
inline bool ends_unspaced(std::string_view text) { return is_unspaced(last(text)); }

/// The form in which words are compared: NFKC, case-folded, with ’ read as '. Capitals lose the accents of Greek and
/// the difference between Turkish i and ı, so this form does too.
std::string fold(std::string_view word);
/// NFC.
std::string compose(std::string_view text);
/// In Turkish, the capital of i keeps its dot.
std::string capitalise(std::string_view word, bool is_turkish = false);
bool is_capitalised(std::string_view word);

/// Throws Error if ICU reported a failure.
void check(UErrorCode status);

}  // namespace maxorder::unicode
