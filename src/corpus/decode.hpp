#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace maxorder {

/// The most text, in bytes, that one corpus may hold: ICU's offsets are 31 bits.
inline constexpr std::size_t max_text_bytes = std::size_t{2000} << 20;

/// The bytes of a file, or of standard input for "-".
std::string read_bytes(const std::string& path);

/// Bytes as UTF-8 with `\n` line ends, by the one rule for every file. A byte-order mark names their encoding.
/// Otherwise they are UTF-8 if they can be, and else in `encoding`. Throws InputError, with `name` and the line, if
/// they are neither.
std::string decode(std::string_view bytes, const std::string& encoding, std::string_view name);

/// How messages name the file at `path`.
std::string display_name(const std::string& path);

/// `read_bytes`, then `decode`.
std::string read_text(const std::string& path, const std::string& encoding = {});

}  // namespace maxorder
