// The man page, the reference and the shell completion, from the declarations in options.cpp.

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "options.hpp"
#include "terminal.hpp"

namespace maxorder::cli {
namespace {

struct Entry {
  std::string group;
  std::vector<std::string> names;
  std::string form;
  std::string help;
  bool operator==(const Entry&) const = default;

  std::string usage() const { return fmt::format("{}{}{}", fmt::join(names, ", "), form.empty() ? "" : " ", form); }
};

std::vector<Entry> entries_of(const Command& command) {
  CLI::App parser;
  Arguments arguments;
  declare(command, parser, arguments);
  std::vector<Entry> entries;
  for (const CLI::Option* option : parser.get_options()) {
    if (!option->nonpositional() || option == parser.get_help_ptr()) continue;
    Entry& entry =
        entries.emplace_back(Entry{option->get_group(), {}, option->get_type_name(), option->get_description()});
    for (const std::string& name : option->get_snames()) entry.names.push_back(fmt::format("-{}", name));
    for (const std::string& name : option->get_lnames()) entry.names.push_back(fmt::format("--{}", name));
  }
  return entries;
}

/// A command with its own options, or a group of options that commands share.
struct Section {
  std::string title;
  std::string summary;
  std::string examples;
  std::vector<Entry> entries;
};

std::vector<Section> sections() {
  std::vector<Section> own;
  std::vector<Section> shared;
  for (const Command& command : commands()) {
    own.push_back({command.name, fmt::format("{}.", command.summary), command.examples, {}});
    for (const Entry& entry : entries_of(command)) {
      const std::string title = fmt::format("{} options", entry.group);
      if (entry.group != "Options" && std::ranges::count(shared, title, &Section::title) == 0)
        shared.push_back({title, "A command's --help says which of these it takes.", "", {}});
      auto& listed =
          entry.group == "Options" ? own.back().entries : std::ranges::find(shared, title, &Section::title)->entries;
      if (std::ranges::count(listed, entry.names, &Entry::names) == 0) listed.push_back(entry);
    }
  }
  own.insert(own.end(), shared.begin(), shared.end());
  return own;
}

std::string roff(std::string text) {
  for (const auto& [sign, escape] : {std::pair("\\", "\\e"), std::pair("-", "\\-"), std::pair("'", "\\(aq")})
    boost::replace_all(text, sign, escape);
  return text;
}

}  // namespace

std::string man_page() {
  std::string text = fmt::format(
      ".TH MAXORDER 1 \"\" \"maxorder {}\"\n.SH NAME\nmaxorder \\- {}\n.SH SYNOPSIS\n.B maxorder\n"
      "COMMAND [OPTIONS] CORPUS...\n.SH COMMANDS AND OPTIONS\nDefaults stand in brackets.\n",
      MAXORDER_VERSION, roff(program_summary));
  for (const Section& section : sections()) {
    text += fmt::format(".SS {}\n{}\n", roff(section.title), roff(section.summary));
    if (!section.examples.empty()) text += fmt::format(".PP\n.EX\n{}\n.EE\n", roff(section.examples));
    for (const Entry& entry : section.entries)
      text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(entry.usage()), roff(entry.help));
  }
  return text + fmt::format(".SH EXIT STATUS\n{}\n", exit_statuses);
}

std::string markdown_reference() {
  std::string text =
      "# Commands and options\n\n`maxorder COMMAND [OPTIONS] CORPUS...`. Defaults stand in brackets. "
      "`maxorder manual --format markdown` writes this page.\n";
  const auto cell = [](const std::string& plain) {
    return boost::replace_all_copy(boost::replace_all_copy(plain, "|", "\\|"), " * ", " \\* ");
  };
  for (const Section& section : sections()) {
    text += fmt::format("\n## {}\n\n{}\n", section.title, section.summary);
    if (!section.examples.empty()) text += fmt::format("\n```sh\n{}\n```\n", section.examples);
    if (!section.entries.empty()) text += "\n| Option | Meaning |\n| --- | --- |\n";
    for (const Entry& entry : section.entries)
      text += fmt::format("| `{}` | {} |\n", cell(entry.usage()), cell(entry.help));
  }
  return text;
}

std::string bash_completion() {
  std::string cases;
  std::vector<std::string_view> names;
  for (const Command& command : commands()) {
    std::vector<std::string> options{"--help"};
    for (const Entry& entry : entries_of(command)) {
      options.insert(options.end(), entry.names.begin(), entry.names.end());
      if (entry.form.find('|') != std::string::npos &&
          entry.form.find_first_not_of("abcdefghijklmnopqrstuvwxyz-|") == std::string::npos)
        cases += fmt::format("    '{} {} '*) words='{}' ;;\n", command.name, entry.names.back(),
                             boost::replace_all_copy(entry.form, "|", " "));
    }
    cases += fmt::format("    '{} '*' -'*) words='{}' ;;\n", names.emplace_back(command.name), fmt::join(options, " "));
  }
  return fmt::format(R"(_maxorder() {{
  local words=
  case "${{COMP_WORDS[1]}} $3 $2" in
{}  esac
  ((COMP_CWORD > 1)) || words='{} --help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _maxorder maxorder
)",
                     cases, fmt::join(names, " "));
}

Status run_manual(const Arguments& arguments) {
  print((arguments.manual != nullptr ? arguments.manual : man_page)());
  return Status::done;
}

}  // namespace maxorder::cli
