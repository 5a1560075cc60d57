#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace maxorder {

/// The device and the number of a file, which are the same by whatever path it is reached.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

/// Nothing if there is no such file. "-" is standard input.
std::optional<FileId> file_id(const std::string& path);

/// The paths, with each folder replaced by the files under it that have one of the extensions, by default those of
/// text, in order of name. It follows links, and skips hidden files. Throws InputError for a folder that has none.
std::vector<std::string> expand_folders(const std::vector<std::string>& paths,
                                        std::vector<std::string_view> extensions = {});

/// What stands between any of the signs. One at the very end opens no piece.
std::vector<std::string_view> split(std::string_view text, std::string_view signs);
/// The lines of a text, without their ends.
inline std::vector<std::string_view> lines_of(std::string_view text) { return split(text, "\n"); }
/// Without the white space at both ends.
std::string_view trimmed(std::string_view text);

/// The most text, in bytes, that one corpus may hold: ICU's offsets are 31 bits.
inline constexpr std::size_t max_text_bytes = std::size_t{2000} << 20;

/// The bytes of a file, or of standard input for "-".
std::string read_bytes(const std::string& path);

/// Bytes as UTF-8 with `\n` line ends, by the one rule for every file. A byte-order mark names their encoding.
/// Otherwise they are UTF-8 if they can be, and else in `encoding`. Throws InputError, with `name` and the line, if
/// they are neither.
std::string decode(std::string source, const std::string& encoding, std::string_view name);

/// How messages name the file at `path`.
std::string display_name(const std::string& path);

/// `read_bytes`, then `decode`.
std::string read_text(const std::string& path, const std::string& encoding = {});

/// Checks the files that a job will write, before it writes any or wastes any work. Throws InputError if one cannot be
/// made, is an input, or is another output, as standard output is if the job `prints`. Empty paths are passed over.
void check_writable(std::span<const std::string> paths, std::span<const std::string> inputs, bool prints);

/// Replaces a file whole or not at all. Throws InputError if it cannot be made, and LimitError if the disk is full.
void write_file(const std::string& path, const std::function<void(std::ostream&)>& write);
void write_file(const std::string& path, std::string_view bytes);

}  // namespace maxorder
