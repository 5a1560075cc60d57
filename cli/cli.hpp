#pragma once

#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "maxorder/commands.hpp"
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

/// Keeps keys in the order given, and writes infinities as null.
using Json = nlohmann::ordered_json;

/// A file's name need not be UTF-8.
inline std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }
inline void print_line(std::string line) { print(line += '\n'); }
inline void print_json(const Json& object) { print_line(dump(object)); }

Json or_null(const auto& value) { return value ? Json(*value) : Json(); }

/// Makes one call of the library, and prints what it gives as text or as JSON.
using Print = void(const Call& call);

Print sample, solve, verse, melody, replica, fill_templates;                                           // generated.cpp
Print count, marginals, score, anti_patterns, attribute, compare, info, vocabulary, export_automaton;  // answers.cpp
Print manual;                                                                                          // manual.cpp
/// The same, and says whether the text keeps to the max order.
bool check(const Call& call);

}  // namespace maxorder::cli
