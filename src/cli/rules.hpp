#pragma once

#include "arguments.hpp"

namespace maxorder::cli {

/// A rule for each constraint among the arguments, named as it was typed.
std::vector<Rule> make_rules(const Arguments& arguments, const Request& request);

/// A file that goes with the corpus. `--encoding` is for the corpus, so it applies only if this one is not UTF-8.
std::string read_companion(const std::string& path, const std::string& encoding);

}  // namespace maxorder::cli
