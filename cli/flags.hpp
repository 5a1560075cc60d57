#pragma once

// The table of options, as flags.

#include "maxorder/request/options.hpp"

namespace maxorder::cli {

inline constexpr const char* program_summary =
    "Generate text, verse and melodies in a corpus's style, with no run of L tokens copied.";
inline constexpr const char* exit_statuses = "0 done, 1 no solution or a copy found, 2 bad input, 3 a limit reached.";

/// Such as -c and --count.
std::vector<std::string> flags_of(const Option& option);
/// As it would be typed into a shell.
std::string as_flag(const Setting& setting);
/// Fills in a call and returns its command. Returns nothing once it has printed the help or the version.
std::optional<std::string> parse(std::span<char*> words, Call& call);

}  // namespace maxorder::cli
