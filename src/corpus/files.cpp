#include "src/corpus/files.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <fmt/format.h>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

#include "maxorder/support/error.hpp"
#include "src/corpus/unicode.hpp"

namespace maxorder {
namespace {

namespace fs = std::filesystem;

class FolderReader {
 public:
  explicit FolderReader(const std::vector<std::string_view>& extensions) : extensions_(extensions) {}

  std::vector<std::string> files_under(const std::string& folder) && {
    // Links come last, so that a folder is read under its own name where it has one.
    for (links_.emplace_back(folder); !links_.empty();)
      for (const fs::path& link : std::exchange(links_, {})) read(link);
    if (files_.empty()) throw InputError(fmt::format("the folder {} holds no {} file", folder, extensions_.front()));
    std::ranges::sort(files_);
    return std::move(files_);
  }

 private:
  void read(const fs::path& folder) {
    if (!folders_.insert(file_id(fs::absolute(folder))).second) return;
    std::error_code error;
    const std::set<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    if (error) throw InputError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
    for (const fs::directory_entry& entry : entries) {
      if (entry.path().filename().string().starts_with('.')) continue;
      if (entry.is_directory(error) && entry.is_symlink(error))
        links_.push_back(entry);
      else if (entry.is_directory(error))
        read(entry);
      else if (is_wanted(entry))
        files_.push_back(entry.path());
    }
  }

  /// A link that leads nowhere is wanted, so that reading it names it.
  bool is_wanted(const fs::directory_entry& entry) const {
    const std::string extension = boost::algorithm::to_lower_copy(entry.path().extension().string());
    std::error_code unknown;
    return std::ranges::count(extensions_, extension) > 0 &&
           (!entry.exists(unknown) || (entry.is_regular_file(unknown) && entry.file_size(unknown) > 0));
  }

  const std::vector<std::string_view>& extensions_;
  std::set<std::optional<FileId>> folders_;
  std::vector<fs::path> links_;
  std::vector<std::string> files_;
};

}  // namespace

std::optional<FileId> file_id(const std::string& path) {
  struct stat status {};
  if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) != 0) return std::nullopt;
  return FileId(status.st_dev, status.st_ino);
}

std::vector<std::string> expand_folders(const std::vector<std::string>& paths,
                                        const std::vector<std::string_view>& extensions) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (std::error_code unknown; path != "-" && fs::is_directory(path, unknown))
      std::ranges::move(FolderReader(extensions).files_under(path), std::back_inserter(files));
    else
      files.push_back(path);
  }
  return files;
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
  for (std::size_t end = text.size(); end > 0 && unicode::is_space(unicode::previous(text, end));)
    text = text.substr(0, end);
  return text;
}

}  // namespace maxorder
