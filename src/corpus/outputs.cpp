#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <set>
#include <unistd.h>

#include "src/corpus/files.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {

namespace fs = std::filesystem;

void check_writable(std::span<const std::string> paths, std::span<const std::string> inputs, bool prints) {
  std::set<std::optional<FileId>> read;
  for (const std::string& input : inputs) read.insert(file_id(input));
  std::set<fs::path> written;
  for (const std::string& path : paths) {
    if (path.empty()) continue;
    std::error_code unknown;
    const fs::file_status old = fs::status(path, unknown);
    if (fs::is_directory(old)) refuse("cannot write '{}': it names no file", path);
    const fs::path whole = fs::absolute(path);
    const std::optional<FileId> id = fs::is_regular_file(old) ? file_id(whole) : std::nullopt;
    if (id && read.contains(id)) refuse("{} is an input, and will not be overwritten", path);
    const bool is_printed = id && prints && id == file_id("/dev/stdout");
    if (is_printed || (!fs::is_other(old) && !written.insert(fs::weakly_canonical(whole, unknown)).second))
      refuse("two outputs would go to {}, and one would overwrite the other", path);
    if (access((fs::exists(old) ? whole : whole.parent_path()).c_str(), W_OK) != 0)
      refuse("cannot write {}: {}", path, std::generic_category().message(errno));
  }
}

void write_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  const bool is_device = fs::is_other(old);  // such as /dev/stdout, which a rename would replace
  const fs::path target = is_device ? fs::path(path) : fs::weakly_canonical(path);
  const fs::path draft = is_device ? target : fs::path(fmt::format("{}.{}.part", target.string(), getpid()));
  const auto discard = [&](const fs::path* unfinished) {
    if (std::error_code ignored; !is_device) fs::remove(*unfinished, ignored);
  };
  const std::unique_ptr<const fs::path, decltype(discard)> leaves_no_draft(&draft, discard);
  std::ofstream file(draft, std::ios::binary);
  if (file) write(file);
  file.close();
  error = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!error && fs::is_regular_file(old)) fs::permissions(draft, old.permissions(), error);
  if (!error && !is_device) fs::rename(draft, target, error);
  if (!error) return;
  const std::string message = fmt::format("cannot write {}: {}", path, error.message());
  if (error == std::errc::no_space_on_device || error == std::errc::file_too_large) throw LimitError(message);
  throw InputError(message);
}

void write_file(const std::string& path, std::string_view bytes) {
  write_file(path, [&](std::ostream& file) { file << bytes; });
}

}  // namespace maxorder
