#include "maxorder/corpus/files.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <unistd.h>

#include "maxorder/corpus/unicode.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> files_under(const std::string& folder, const std::vector<std::string_view>& extensions) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    const std::string extension = boost::algorithm::to_lower_copy(entry->path().extension().string());
    if (std::error_code unknown; entry->path().filename().string().starts_with('.'))
      entry.disable_recursion_pending();
    else if (entry->is_regular_file(unknown) && entry->file_size(unknown) > 0 &&
             std::ranges::count(extensions, extension) > 0)
      files.push_back(entry->path());
  }
  if (error) throw InputError(fmt::format("cannot read {}: {}", folder, error.message()));
  if (files.empty()) throw InputError(fmt::format("the folder {} holds no {} file", folder, extensions.front()));
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<std::string> expand_folders(const std::vector<std::string>& paths,
                                        const std::vector<std::string_view>& extensions) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (std::error_code unknown; path != "-" && fs::is_directory(path, unknown))
      std::ranges::move(files_under(path, extensions), std::back_inserter(files));
    else
      files.push_back(path);
  }
  return files;
}

void check_writable(const std::string& path, std::span<const std::string> inputs) {
  std::error_code unknown;
  for (const std::string& input : inputs)
    if (fs::equivalent(path, input, unknown))
      throw InputError(fmt::format("{} is an input, and will not be overwritten", path));
  if (path.empty() || fs::is_directory(path, unknown))
    throw InputError(fmt::format("cannot write '{}': it names no file", path));
  const fs::path needed = fs::exists(path, unknown) ? fs::path(path) : fs::absolute(path).parent_path();
  if (access(needed.c_str(), W_OK) != 0)
    throw InputError(fmt::format("cannot write {}: {}", path, std::generic_category().message(errno)));
}

void write_file(const std::string& path, std::string_view bytes, std::span<const std::string> inputs) {
  check_writable(path, inputs);
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  const bool is_device = fs::is_other(old);  // such as /dev/stdout, which a rename would replace
  const fs::path target = is_device ? fs::path(path) : fs::weakly_canonical(path);
  const fs::path draft = is_device ? target : fs::path(fmt::format("{}.{}.part", target.string(), getpid()));
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  error = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!error && fs::is_regular_file(old)) fs::permissions(draft, old.permissions(), error);
  if (!error && !is_device) fs::rename(draft, target, error);
  if (!error) return;
  if (std::error_code ignored; !is_device) fs::remove(draft, ignored);
  const std::string message = fmt::format("cannot write {}: {}", path, error.message());
  if (error == std::errc::no_space_on_device || error == std::errc::file_too_large) throw LimitError(message);
  throw InputError(message);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    lines.push_back(text.substr(begin, end - begin));
  }
  return lines;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(unicode::skip_space(text, 0));
  for (std::size_t end = text.size(); end > 0 && u_isUWhiteSpace(unicode::previous(text, end)) != 0;)
    text = text.substr(0, end);
  return text;
}

}  // namespace maxorder
