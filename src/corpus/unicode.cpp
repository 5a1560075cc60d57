#include "maxorder/corpus/unicode.hpp"

#include <algorithm>
#include <cstdint>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "maxorder/support/error.hpp"

namespace maxorder::unicode {
namespace {

std::string normalise(std::string_view text, const icu::Normalizer2* (*instance)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = instance(status);
  check(status);
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  normaliser->normalizeUTF8(0, text, sink, nullptr, status);
  check(status);
  return result;
}

template <bool Space>
std::size_t skip(std::string_view text, std::size_t offset) {
  while (offset < text.size()) {
    std::size_t after = offset + 1;
    const auto byte = static_cast<unsigned char>(text[offset]);
    const bool space = U8_IS_SINGLE(byte) ? byte == ' ' || (byte >= '\t' && byte <= '\r')
                                          : u_isUWhiteSpace(next(text, after = offset)) != 0;
    if (space != Space) break;
    offset = after;
  }
  return offset;
}

}  // namespace

UChar32 next(std::string_view text, std::size_t& offset) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(bytes, offset, text.size(), character);
  return character;
}

UChar32 previous(std::string_view text, std::size_t& offset) {
  do --offset;
  while (offset > 0 && U8_IS_TRAIL(text[offset]));
  std::size_t start = offset;
  return next(text, start);
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  for (std::size_t offset = 0; offset < text.size();) points += static_cast<char32_t>(next(text, offset));
  return points;
}

std::size_t length(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); }));
}

std::string encode(UChar32 character) {
  std::string text;
  return icu::UnicodeString(character).toUTF8String(text);
}

std::size_t skip_space(std::string_view text, std::size_t offset) { return skip<true>(text, offset); }

std::size_t find_space(std::string_view text, std::size_t offset) { return skip<false>(text, offset); }

std::string fold(std::string_view word) {
  constexpr std::string_view apostrophe = "’";
  if (std::ranges::all_of(word, [](char byte) { return (byte >= 'a' && byte <= 'z') || byte == '\''; }))
    return std::string(word);
  std::string folded = normalise(word, icu::Normalizer2::getNFKCCasefoldInstance);
  for (std::size_t at = 0; (at = folded.find(apostrophe, at)) != std::string::npos;)
    folded.replace(at, apostrophe.size(), 1, '\'');
  return folded;
}

std::string compose(std::string_view text) { return normalise(text, icu::Normalizer2::getNFCInstance); }

std::string capitalise(std::string_view word) {
  for (std::size_t offset = 0; offset < word.size();) {
    const std::size_t start = offset;
    if (const UChar32 character = next(word, offset); u_isalnum(character) != 0)
      return std::string(word).replace(start, offset - start, encode(u_totitle(character)));
  }
  return std::string(word);
}

bool is_capitalised(std::string_view word) {
  for (std::size_t offset = 0; offset < word.size();)
    if (const UChar32 character = next(word, offset); u_isalnum(character) != 0) return u_isUUppercase(character) != 0;
  return false;
}

void check(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw Error(std::string("ICU failed: ") + u_errorName(status));
}

}  // namespace maxorder::unicode
