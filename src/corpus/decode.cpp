#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fmt/format.h>
#include <memory>
#include <system_error>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include "maxorder/support/memory.hpp"
#include "src/corpus/files.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr std::size_t piece_bytes = 1 << 16;
/// In the place of an encoding, for bytes that need no conversion.
constexpr const char* checked_utf8 = nullptr;

void require_room(std::size_t bytes, std::string_view name) {
  if (bytes > max_text_bytes)
    refuse<LimitError>("{} is larger than {} MB, the limit for a text", name, max_text_bytes >> 20);
  require_memory(3 * static_cast<double>(bytes), fmt::format("reading {}", name));
}

icu::LocalUConverterPointer open_converter(const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  if (U_FAILURE(status) != 0)
    refuse("unknown encoding '{}'; some known ones are latin1, cp1252 and utf-16le", encoding);
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  unicode::check(status);
  return converter;
}

UConverterType type_of(const char* encoding) { return ucnv_getType(open_converter(encoding).getAlias()); }

/// Whether the bytes are UTF-8, as text in another encoding hardly ever is by chance.
bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND && bytes.find('\0') == std::string_view::npos;
}

/// The encoding of the bytes, which lose their byte-order mark.
const char* take_encoding(std::string_view& bytes, const std::string& named) {
  const UConverterType type = named.empty() ? UCNV_UTF8 : type_of(named.c_str());
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t size = 0;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<std::int32_t>(bytes.size()), &size, &status);
  // ICU knows more signatures, but that of UTF-7 is the plain text "+/v8".
  if (marked != nullptr && type_of(marked) >= UCNV_UTF8 && type_of(marked) <= UCNV_UTF32_LittleEndian) {
    bytes.remove_prefix(static_cast<std::size_t>(size));
    return marked;
  }
  const bool is_ascii_in_disguise = (type == UCNV_ISO_2022 || type == UCNV_UTF7 || type == UCNV_HZ) &&
                                    std::ranges::all_of(bytes, [](char byte) { return U8_IS_SINGLE(byte); });
  if (!is_ascii_in_disguise && is_utf8(bytes)) return checked_utf8;
  if (type == UCNV_UTF8) return "UTF-8";
  // Files that are called Latin-1 have Windows' quotes and dashes in the place of its control codes.
  return type == UCNV_LATIN_1 ? "windows-1252" : named.c_str();
}

/// Converts up to the first byte that is not in the encoding, and says whether that is all of them.
bool convert(std::string_view bytes, const char* encoding, std::string& text) {
  const auto from = open_converter(encoding);
  const auto to = open_converter("UTF-8");
  std::array<UChar, 1024> pivot{};
  std::array<char, piece_bytes> piece{};
  UChar* pivot_source = pivot.data();
  UChar* pivot_target = pivot.data();
  const char* source = bytes.data();
  text.reserve(bytes.size());
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR && !bytes.empty()) {
    status = U_ZERO_ERROR;
    char* target = piece.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &target, piece.data() + piece.size(), &source,
                   bytes.data() + bytes.size(), pivot.data(), &pivot_source, &pivot_target, pivot.data() + pivot.size(),
                   /*reset=*/0, /*flush=*/1, &status);
    text.append(piece.data(), target);
  }
  return bytes.empty() || U_SUCCESS(status) != 0;
}

/// CRLF and CR become LF. So does CR CR LF, which a second conversion to CRLF leaves behind.
void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r')
      text[kept++] = text[i];
    else if (text[i + 1] != '\n' && text.compare(i + 1, 2, "\r\n") != 0)
      text[kept++] = '\n';
  }
  text.resize(kept);
}

}  // namespace

std::string display_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_bytes(const std::string& path) {
  const std::string name = display_name(path);
  const auto fail = [&] { refuse("cannot read {}: {}", name, std::generic_category().message(errno)); };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
                                                               std::fclose);
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) fail();

  std::string bytes;
  std::error_code no_size;
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) {
    require_room(size, name);
    bytes.reserve(size);
  }
  std::array<char, piece_bytes> piece{};
  while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), file)) {
    require_room(bytes.size() + size, name);
    bytes.append(piece.data(), size);
  }
  if (std::ferror(file) != 0) fail();
  return bytes;
}

std::string decode(std::string source, const std::string& encoding, std::string_view name) {
  require_room(source.size(), name);
  std::string_view bytes = source;
  const char* used = take_encoding(bytes, encoding);
  std::string text;
  const bool whole = used == checked_utf8 || convert(bytes, used, text);
  if (used == checked_utf8) text = std::move(source);
  unify_line_ends(text);
  const std::size_t null = text.find('\0');
  if (whole && null == std::string::npos) return text;

  const auto line = std::ranges::count(std::string_view(text).substr(0, null), '\n') + 1;
  if (null != std::string::npos)
    throw InputError(
        fmt::format("{}:{}: a null byte, so this is a binary file, or text in an encoding such as UTF-16", name, line),
        {Remedy::give("encoding", "utf-16le")});
  throw InputError(fmt::format("{}:{}: not valid {}, so it is in another encoding, such as latin1", name, line, used),
                   {Remedy::give("encoding")});
}

std::string read_text(const std::string& path, const std::string& encoding) {
  return decode(read_bytes(path), encoding, display_name(path));
}

}  // namespace maxorder
