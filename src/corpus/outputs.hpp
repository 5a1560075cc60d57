#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "src/corpus/files.hpp"

namespace maxorder {

/// Checks the files that a job will write, before it writes any or wastes any work.
class Outputs {
 public:
  /// "-" among the inputs is standard input. `prints` says whether the job writes to standard output too.
  Outputs(std::span<const std::string> inputs, bool prints);

  /// Throws InputError if the file cannot be made, is an input, or is another output.
  void add(const std::string& path);

 private:
  std::set<FileId> inputs_;
  std::optional<FileId> printed_;
  std::set<std::filesystem::path> outputs_;
};

/// Replaces a file whole or not at all. Throws InputError if it cannot be made, and LimitError if the disk is full.
void write_file(const std::string& path, const std::function<void(std::ostream&)>& write);
void write_file(const std::string& path, std::string_view bytes);

}  // namespace maxorder
