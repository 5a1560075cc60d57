#pragma once

#include <CLI/App.hpp>
#include <span>

#include "commands.hpp"

namespace maxorder::cli {

inline constexpr const char* program_summary =
    "Generate text, verse and melodies in a corpus's style, with no run of L tokens copied.";
inline constexpr const char* exit_statuses = "0 done, 1 no solution or a copy found, 2 bad input, 3 a limit reached.";

class Options;

struct Command {
  const char* name;
  const char* summary;
  const char* examples;
  void (*declare)(Options&);
  Status (*run)(const Arguments&);
};

std::span<const Command> commands();

/// Adds a command's options to its part of the parser, which will write them to `arguments`.
void declare(const Command& command, CLI::App& parser, Arguments& arguments);

std::string man_page();
std::string markdown_reference();
std::string bash_completion();

}  // namespace maxorder::cli
