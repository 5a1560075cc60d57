#include "src/corpus/unicode.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstdint>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>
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

bool is_greek(char32_t character) { return uscript_hasScript(static_cast<UChar32>(character), USCRIPT_GREEK) != 0; }

std::string greek_capitals(std::string_view word) {
  std::string capitals;
  icu::StringByteSink<std::string> sink(&capitals);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToUpper("el", 0, word, sink, nullptr, status);
  check(status);
  return capitals;
}

/// The character that this one is mistaken for, by Unicode's list of confusables.
icu::UnicodeString looks_like(UChar32 character) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer confusables(uspoof_open(&status));
  icu::UnicodeString skeleton;
  uspoof_getSkeletonUnicodeString(confusables.getAlias(), 0, icu::UnicodeString(character), skeleton, &status);
  check(status);
  return skeleton;
}

template <bool Space>
std::size_t skip(std::string_view text, std::size_t offset) {
  while (offset < text.size()) {
    std::size_t after = offset + 1;
    const auto byte = static_cast<unsigned char>(text[offset]);
    if (is_space(U8_IS_SINGLE(byte) ? byte : next(text, after = offset)) != Space) break;
    offset = after;
  }
  return offset;
}

}  // namespace

UChar32 next(std::string_view text, std::size_t& offset) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(bytes, offset, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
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

bool is_apostrophe(UChar32 character) {
  if (character < 0x80) return character == '\'' || character == '`';
  if (u_hasBinaryProperty(character, UCHAR_QUOTATION_MARK) != 0)
    return u_getIntPropertyValue(character, UCHAR_WORD_BREAK) == U_WB_MIDNUMLET;
  const bool is_sign = (U_GET_GC_MASK(character) & (U_GC_LM_MASK | U_GC_SK_MASK | U_GC_PO_MASK)) != 0;
  return is_sign && looks_like(character) == u"'";
}

bool is_hyphen(UChar32 character) {
  if (character < 0x80) return character == '-';
  return u_hasBinaryProperty(character, UCHAR_HYPHEN) != 0 &&
         (u_hasBinaryProperty(character, UCHAR_DASH) != 0 || is_invisible(character));
}

bool is_invisible(UChar32 character) {
  return character >= 0x80 && u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

bool is_unspaced(UChar32 character) {
  if (character < 0x80 || (U_GET_GC_MASK(character) & (U_GC_LO_MASK | U_GC_LM_MASK | U_GC_NL_MASK | U_GC_M_MASK)) == 0)
    return false;
  // A line may break between such letters, anywhere or where a dictionary says.
  const int breaking = u_getIntPropertyValue(character, UCHAR_LINE_BREAK);
  return breaking == U_LB_IDEOGRAPHIC || breaking == U_LB_COMPLEX_CONTEXT ||
         breaking == U_LB_CONDITIONAL_JAPANESE_STARTER || breaking == U_LB_NONSTARTER;
}

std::string fold(std::string_view word) {
  std::string folded(word);
  if (std::ranges::all_of(word, [](char byte) { return U8_IS_SINGLE(byte); })) {
    for (char& byte : folded) byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
    return folded;
  }
  if (std::ranges::any_of(code_points(word), is_greek)) folded = greek_capitals(word);
  folded = normalise(folded, icu::Normalizer2::getNFKCCasefoldInstance);
  // İ has folded to an i with a second dot.
  for (const auto& [from, to] : {std::pair("i\u0307", "i"), {"ı", "i"}, {"’", "'"}})
    boost::replace_all(folded, from, to);
  return folded;
}

std::string compose(std::string_view text) { return normalise(text, icu::Normalizer2::getNFCInstance); }

std::string capitalise(std::string_view word, bool is_turkish) {
  for (std::size_t offset = 0; offset < word.size();) {
    const std::size_t start = offset;
    if (const UChar32 character = next(word, offset); u_isalnum(character) != 0)
      return std::string(word).replace(start, offset - start,
                                       encode(is_turkish && character == 'i' ? UChar32{U'İ'} : u_totitle(character)));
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
