#pragma once

#include <optional>
#include <span>
#include <string>

#include "arguments.hpp"
#include "maxorder/request/request.hpp"

namespace maxorder::cli {

/// Prints solutions, one a line, as text or as JSON.
class Printer {
 public:
  /// Builds the problem too, side by side with getting ready to print.
  Printer(const Request& request, const Arguments& arguments);

  const Problem& problem() const { return *problem_; }

  void print(const Sequence& solution);
  /// On all threads.
  void print(std::span<const Sequence> solutions) const;

 private:
  void append(const Sequence& solution, std::string& lines) const;

  std::optional<Problem> problem_;
  std::optional<Typesetter> typesetter_;
  Proofreader proofreader_;
  std::vector<std::string> quoted_;  // by token, for JSON
  std::string line_;
};

}  // namespace maxorder::cli
