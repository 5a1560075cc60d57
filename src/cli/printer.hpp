#pragma once

#include <optional>
#include <span>
#include <string>

#include "maxorder/corpus/copies.hpp"
#include "maxorder/request/request.hpp"

namespace maxorder::cli {

/// Prints solutions, one a line, as text or as JSON.
class Printer {
 public:
  Printer(const Problem& problem, bool json);

  void print(const Sequence& solution);
  /// On all threads.
  void print(std::span<const Sequence> solutions) const;

 private:
  void append(const Sequence& solution, std::string& lines) const;

  const Problem& problem_;
  Typesetter typesetter_;
  std::optional<CopyFinder> copies_;  // for JSON
  std::vector<std::string> quoted_;   // by token
  std::string line_;
};

}  // namespace maxorder::cli
