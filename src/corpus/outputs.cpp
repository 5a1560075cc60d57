#include <fmt/format.h>
#include <fstream>
#include <unistd.h>

#include "maxorder/support/error.hpp"
#include "src/corpus/files.hpp"

namespace maxorder {

namespace fs = std::filesystem;

Outputs::Outputs(std::span<const std::string> inputs, bool prints) {
  for (const std::string& input : inputs)
    if (const std::optional<FileId> id = file_id(input)) inputs_.insert(*id);
  if (prints) printed_ = file_id("/dev/stdout");
}

void Outputs::add(const std::string& path) {
  std::error_code unknown;
  const fs::file_status old = fs::status(path, unknown);
  if (path.empty() || fs::is_directory(old)) throw InputError(fmt::format("cannot write '{}': it names no file", path));
  const fs::path whole = fs::absolute(path);
  const std::optional<FileId> id = fs::is_regular_file(old) ? file_id(whole) : std::nullopt;
  if (id && inputs_.contains(*id)) throw InputError(fmt::format("{} is an input, and will not be overwritten", path));
  if ((id && id == printed_) || (!fs::is_other(old) && !outputs_.insert(fs::weakly_canonical(whole, unknown)).second))
    throw InputError(fmt::format("two outputs would go to {}, and one would overwrite the other", path));
  if (access((fs::exists(old) ? whole : whole.parent_path()).c_str(), W_OK) != 0)
    throw InputError(fmt::format("cannot write {}: {}", path, std::generic_category().message(errno)));
}

void write_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  const bool is_device = fs::is_other(old);  // such as /dev/stdout, which a rename would replace
  const fs::path target = is_device ? fs::path(path) : fs::weakly_canonical(path);
  const fs::path draft = is_device ? target : fs::path(fmt::format("{}.{}.part", target.string(), getpid()));
  const auto discard_draft = [&] {
    if (std::error_code ignored; !is_device) fs::remove(draft, ignored);
  };
  std::ofstream file(draft, std::ios::binary);
  try {
    if (file) write(file);
  } catch (...) {
    discard_draft();
    throw;
  }
  file.close();
  error = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!error && fs::is_regular_file(old)) fs::permissions(draft, old.permissions(), error);
  if (!error && !is_device) fs::rename(draft, target, error);
  if (!error) return;
  discard_draft();
  const std::string message = fmt::format("cannot write {}: {}", path, error.message());
  if (error == std::errc::no_space_on_device || error == std::errc::file_too_large) throw LimitError(message);
  throw InputError(message);
}

void write_file(const std::string& path, std::string_view bytes) {
  write_file(path, [&](std::ostream& file) { file << bytes; });
}

}  // namespace maxorder
