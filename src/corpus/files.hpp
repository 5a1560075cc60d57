#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace maxorder {

/// The device and the number of a file, which are the same by whatever path it is reached.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

/// Nothing if there is no such file. "-" is standard input.
std::optional<FileId> file_id(const std::string& path);

/// The paths, with each folder replaced by the files under it that have one of the extensions, in order of name. Links
/// are followed, and hidden files are left out. Throws InputError for a folder that has none.
std::vector<std::string> expand_folders(const std::vector<std::string>& paths,
                                        const std::vector<std::string_view>& extensions = {".txt", ".text", ".md", ""});

/// The lines of a text, without their ends.
std::vector<std::string_view> lines_of(std::string_view text);

/// Without the white space at both ends.
std::string_view trimmed(std::string_view text);

}  // namespace maxorder
