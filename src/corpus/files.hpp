#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace maxorder {

/// The paths, with each folder replaced by the files under it that have one of the extensions, in order of name.
/// Hidden files are left out. Throws InputError for a folder that has none.
std::vector<std::string> expand_folders(const std::vector<std::string>& paths,
                                        const std::vector<std::string_view>& extensions = {".txt", ".text", ".md", ""});

/// Replaces a file whole or not at all. Throws InputError if it is one of `inputs` or cannot be made, and LimitError if
/// the disk is full.
void write_file(const std::string& path, std::string_view bytes, std::span<const std::string> inputs = {});

/// Throws as `write_file` would for a path that it cannot use, so that no work is wasted.
void check_writable(const std::string& path, std::span<const std::string> inputs);

/// The lines of a text, without their ends.
std::vector<std::string_view> lines_of(std::string_view text);

/// Without the white space at both ends.
std::string_view trimmed(std::string_view text);

}  // namespace maxorder
