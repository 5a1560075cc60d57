#pragma once

#include <CLI/App.hpp>
#include <span>

#include "commands.hpp"

namespace maxorder::cli {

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

}  // namespace maxorder::cli
