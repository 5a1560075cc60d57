#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>
#include <gecode/support.hh>
#include <random>
#include <tbb/global_control.h>

#include "maxorder/support/error.hpp"
#include "options.hpp"
#include "request.hpp"
#include "terminal.hpp"

namespace maxorder::cli {
namespace {

constexpr const char* footer = R"(Examples:
  maxorder sample -c 5 book.txt
  maxorder solve --all-different --fix=-1=door book.txt
  maxorder check --text essay.txt book.txt

`maxorder COMMAND --help` lists a command's options.
Exit status: )";

Status execute(const Command& command, const Arguments& arguments, std::optional<Monitor>& monitor) {
  check_arguments(arguments);
  std::optional<tbb::global_control> threads;
  if (arguments.threads)
    threads.emplace(tbb::global_control::max_allowed_parallelism, std::min(*arguments.threads, 4096));
  if (arguments.megabytes) set_memory_limit(static_cast<std::size_t>(std::min(*arguments.megabytes, 1e12) * (1 << 20)));
  if (arguments.show_seed) note(fmt::format("the seed is {}", arguments.seed));
  monitor.emplace(arguments.time_limit);
  const Status status = command.run(arguments);
  flush();
  return status;
}

Status run(std::span<char*> words, std::optional<Monitor>& monitor) {
  Arguments arguments;
  arguments.seed = std::random_device()();
  CLI::App parser(program_summary, "maxorder");
  parser.footer(std::string(footer) + exit_statuses);
  parser.set_version_flag("--version", "maxorder " MAXORDER_VERSION);
  parser.get_formatter()->column_width(30);
  parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
  const std::string_view asked = words.size() > 1 ? words[1] : "";
  const auto command = std::ranges::find(commands(), asked, &Command::name);
  if (command != commands().end())
    declare(*command, *parser.add_subcommand(command->name, command->summary), arguments);
  else
    for (const Command& listed : commands()) parser.add_subcommand(listed.name, listed.summary)->group("Commands");
  if (command == commands().end() && !asked.empty() && !asked.starts_with('-'))
    throw InputError(fmt::format("there is no command '{}'; see maxorder --help", asked));

  try {
    parser.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& request) {
    return static_cast<Status>(parser.exit(request));
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see maxorder {}--help", error.what(),
                                 command == commands().end() ? "" : std::string(asked) + " "));
  }
  if (command != commands().end()) return execute(*command, arguments, monitor);
  std::fputs(parser.help().c_str(), stderr);
  return Status::bad_input;
}

Status fail(Status status, std::string_view message) {
  note(message);
  return status;
}

}  // namespace
}  // namespace maxorder::cli

int main(int count, char** words) {
  using maxorder::cli::fail;
  using maxorder::cli::Status;
  constexpr const char* out_of_memory =
      "the process ran out of memory; lower the length or the max order, or raise its limit (ulimit -v)";
  Status status{};
  std::optional<maxorder::cli::Monitor> monitor;  // here, as writing an error can block too
  try {
    maxorder::prepare_heap();
    status = maxorder::cli::run({words, static_cast<std::size_t>(count)}, monitor);
  } catch (const maxorder::NoSolution& error) {
    status = fail(Status::no_solution, error.what());
  } catch (const maxorder::LimitError& error) {
    status = fail(Status::limit, error.what());
  } catch (const std::bad_alloc&) {
    status = fail(Status::limit, out_of_memory);
  } catch (const Gecode::MemoryExhausted&) {
    status = fail(Status::limit, out_of_memory);
  } catch (const std::exception& error) {
    status = fail(Status::bad_input, error.what());
  }
  return static_cast<int>(status);
}
