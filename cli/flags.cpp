#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "cli/cli.hpp"

namespace maxorder::cli {
namespace {

constexpr const char* footer = R"(Examples:
  maxorder sample -c 5 book.txt
  maxorder solve --all-different --fix=-1=door book.txt
  maxorder check --text essay.txt book.txt

`maxorder COMMAND --help` lists a command's options.
Exit status: )";

void declare(const Command& command, CLI::App& parser, Call& call) {
  if (find_option("protect", command.name) != nullptr)
    parser.add_option("CORPUS", call.files.paths, "Files or folders to learn from; - is standard input")
        ->required()
        ->type_name("");
  for (const Option& option : all_options()) {
    if (!option.is_for(command.name)) continue;
    const std::string flags = fmt::to_string(fmt::join(flags_of(option), ","));
    const auto set = [&](const std::string& value) { option.set(call, value); };
    parser.option_defaults()->group(option.group);
    if (option.type == Option::Type::flag)
      parser.add_flag_callback(flags, [&] { option.set(call); }, option.help);
    else if (option.repeats == Option::Repeats::no)
      parser.add_option_function<std::string>(flags, set, option.help)->type_name(option.form);
    else
      parser
          .add_option_function<std::vector<std::string>>(
              flags, [set](const auto& values) { std::ranges::for_each(values, set); }, option.help)
          ->type_name(option.form)
          ->allow_extra_args(false);
  }
  parser.footer("Examples:\n  " + boost::replace_all_copy(command.examples, "\n", "\n  "));
}

}  // namespace

std::vector<std::string> flags_of(const Option& option) {
  if (option.name == "count" || option.name == "output")
    return {fmt::format("-{}", option.name[0]), fmt::format("--{}", option.name)};
  return {fmt::format("--{}", option.name)};
}

std::string as_flag(const Setting& setting) {
  const auto& [name, value] = setting;
  if (value.empty()) return "--" + name;
  const Option* option = find_option(name);
  const bool is_text = option == nullptr || option->type == Option::Type::text;
  return fmt::format("--{}{}{}", name, value.starts_with('-') ? '=' : ' ',
                     is_text ? fmt::format("'{}'", boost::replace_all_copy(value, "'", R"('\'')")) : value);
}

std::optional<std::string> parse(std::span<char*> words, Call& call) {
  CLI::App parser(program_summary, "maxorder");
  parser.footer(std::string(footer) + exit_statuses);
  parser.set_version_flag("--version", "maxorder " MAXORDER_VERSION);
  parser.get_formatter()->column_width(30);
  parser.get_formatter()->label("SUBCOMMAND", "COMMAND");

  std::string asked = words.size() > 1 ? words[1] : "";
  const auto command = std::ranges::find(all_commands(), asked, &Command::name);
  const bool is_known = command != all_commands().end();
  if (!is_known && !asked.empty() && !asked.starts_with('-'))
    throw InputError(fmt::format("there is no command '{}'; see maxorder --help", asked));
  if (is_known)
    declare(*command, *parser.add_subcommand(command->name, command->summary), call);
  else
    for (const Command& listed : all_commands()) parser.add_subcommand(listed.name, listed.summary)->group("Commands");
  try {
    parser.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& request) {
    parser.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see maxorder {}--help", error.what(), is_known ? asked + " " : ""));
  }
  if (!is_known) throw InputError("name a command\n" + parser.help());
  return asked;
}

}  // namespace maxorder::cli
