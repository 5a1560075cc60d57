#include "maxorder/corpus/decode.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fmt/format.h>
#include <memory>
#include <system_error>
#include <unicode/ucnv.h>

#include "maxorder/corpus/unicode.hpp"
#include "maxorder/support/error.hpp"
#include "maxorder/support/memory.hpp"

namespace maxorder {
namespace {

constexpr std::size_t piece_bytes = 1 << 16;

void require_room(std::size_t bytes, std::string_view name) {
  if (bytes > max_text_bytes)
    throw LimitError(fmt::format("{} is larger than {} MB, the limit for a text", name, max_text_bytes >> 20));
  require_memory(3 * static_cast<double>(bytes), fmt::format("reading {}", name));
}

icu::LocalUConverterPointer open_converter(const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  if (U_FAILURE(status) != 0)
    throw InputError(fmt::format("unknown encoding '{}'; some known ones are latin1, cp1252 and utf-16le", encoding));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  unicode::check(status);
  return converter;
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
  const auto failure = [&] {
    return InputError(fmt::format("cannot read {}: {}", name, std::generic_category().message(errno)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
                                                               std::fclose);
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) throw failure();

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
  if (std::ferror(file) != 0) throw failure();
  return bytes;
}

std::string decode(std::string_view bytes, const std::string& encoding, std::string_view name) {
  require_room(bytes.size(), name);
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_size = 0;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<std::int32_t>(bytes.size()), &mark_size, &status);
  const char* assumed = encoding.empty() ? "UTF-8" : encoding.c_str();
  const char* used = marked != nullptr ? marked : assumed;

  std::string text;
  const bool whole = convert(bytes.substr(static_cast<std::size_t>(mark_size)), used, text);
  unify_line_ends(text);
  const std::size_t null = text.find('\0');
  if (whole && null == std::string::npos) return text;

  const auto line = std::ranges::count(std::string_view(text).substr(0, null), '\n') + 1;
  if (null != std::string::npos)
    throw InputError(fmt::format(
        "{}:{}: a null byte, so this is a binary file, or text that needs --encoding (such as --encoding utf-16le)",
        name, line));
  throw InputError(fmt::format(
      "{}:{}: not valid {}; name the file's encoding with --encoding (such as --encoding latin1)", name, line, used));
}

std::string decode_companion(std::string_view bytes, const std::string& encoding, std::string_view name) {
  try {
    return decode(bytes, "", name);
  } catch (const InputError&) {
    return decode(bytes, encoding, name);
  }
}

std::string read_companion(const std::string& path, const std::string& encoding) {
  return decode_companion(read_bytes(path), encoding, display_name(path));
}

std::string read_text(const std::string& path, const std::string& encoding) {
  return decode(read_bytes(path), encoding, display_name(path));
}

}  // namespace maxorder
