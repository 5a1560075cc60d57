#include "src/corpus/files.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <deque>
#include <filesystem>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

#include "src/corpus/unicode.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

namespace fs = std::filesystem;

/// A link that leads nowhere is wanted, so that reading it names it.
bool is_wanted(const fs::directory_entry& entry, const std::vector<std::string_view>& extensions) {
  std::error_code unknown;
  return contains(extensions, boost::algorithm::to_lower_copy(entry.path().extension().string())) &&
         (!entry.exists(unknown) || (entry.is_regular_file(unknown) && entry.file_size(unknown) > 0));
}

std::set<std::string> files_under(const std::string& top, const std::vector<std::string_view>& extensions) {
  std::set<std::string> files;
  std::set<std::optional<FileId>> seen;
  // Links come last, so that a folder is read under its own name where it has one.
  std::deque<fs::path> links{top};
  const std::function<void(const fs::path&)> read = [&](const fs::path& folder) {
    if (!seen.insert(file_id(fs::absolute(folder))).second) return;
    std::error_code error;
    const std::set<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    if (error) refuse("cannot read {}: {}", folder.string(), error.message());
    for (const fs::directory_entry& entry : entries) {
      if (entry.path().filename().string().starts_with('.')) continue;
      if (entry.is_directory(error))
        entry.is_symlink(error) ? links.push_back(entry) : read(entry);
      else if (is_wanted(entry, extensions))
        files.insert(entry.path());
    }
  };
  for (; !links.empty(); links.pop_front()) read(links.front());
  if (files.empty()) refuse("the folder {} holds no {} file", top, extensions.front());
  return files;
}

}  // namespace

std::optional<FileId> file_id(const std::string& path) {
  struct stat status{};
  if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) != 0) return std::nullopt;
  return FileId(status.st_dev, status.st_ino);
}

std::vector<std::string> expand_folders(const std::vector<std::string>& paths,
                                        std::vector<std::string_view> extensions) {
  if (extensions.empty()) extensions = {".txt", ".text", ".md", ""};
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (std::error_code unknown; path != "-" && fs::is_directory(path, unknown))
      extend(files, files_under(path, extensions));
    else
      files.push_back(path);
  }
  return files;
}

std::vector<std::string_view> split(std::string_view text, std::string_view signs) {
  std::vector<std::string_view> pieces;
  for (std::size_t begin = 0; begin < text.size(); begin += pieces.back().size() + 1)
    pieces.push_back(text.substr(
        begin, (signs.size() == 1 ? text.find(signs[0], begin) : text.find_first_of(signs, begin)) - begin));
  return pieces;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(unicode::skip_space(text, 0));
  for (std::size_t end = text.size(); end > 0 && unicode::is_space(unicode::previous(text, end));)
    text = text.substr(0, end);
  return text;
}

}  // namespace maxorder
