// The man page, the reference and the shell completion, from the table of options.

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "cli/cli.hpp"

namespace maxorder::cli {
namespace {

std::string usage_of(const Option& option) {
  return fmt::format("{}{}{}", fmt::join(flags_of(option), ", "), option.form.empty() ? "" : " ", option.form);
}

/// A command with its own options, or a group of options that commands share.
struct Section {
  std::string title;
  std::string summary;
  std::string examples;
  std::vector<Option> options = {};
};

std::vector<Section> sections() {
  std::vector<Section> all;
  for (const Command& command : all_commands()) {
    all.push_back({command.name, fmt::format("{}.", command.summary), command.examples});
    for (const Option& option : all_options())
      if (option.group == "Options" && option.is_for(command.name)) all.back().options.push_back(option);
  }
  for (const Option& option : all_options()) {
    if (option.group == "Options") continue;
    const std::string title = fmt::format("{} options", option.group);
    if (all.back().title != title) all.push_back({title, "A command's --help says which of these it takes.", ""});
    all.back().options.push_back(option);
  }
  return all;
}

std::string roff(std::string text) {
  for (const auto& [sign, escape] : {std::pair("\\", "\\e"), std::pair("-", "\\-"), std::pair("'", "\\(aq")})
    boost::replace_all(text, sign, escape);
  return text;
}

std::string man_page() {
  std::string text = fmt::format(
      ".TH MAXORDER 1 \"\" \"maxorder {}\"\n.SH NAME\nmaxorder \\- {}\n.SH SYNOPSIS\n.B maxorder\n"
      "COMMAND [OPTIONS] CORPUS...\n.SH COMMANDS AND OPTIONS\nDefaults stand in brackets.\n",
      MAXORDER_VERSION, roff(program_summary));
  for (const Section& section : sections()) {
    text += fmt::format(".SS {}\n{}\n", roff(section.title), roff(section.summary));
    if (!section.examples.empty()) text += fmt::format(".PP\n.EX\n{}\n.EE\n", roff(section.examples));
    for (const Option& option : section.options)
      text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(usage_of(option)), roff(option.help));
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
    if (!section.options.empty()) text += "\n| Option | Meaning |\n| --- | --- |\n";
    for (const Option& option : section.options)
      text += fmt::format("| `{}` | {} |\n", cell(usage_of(option)), cell(option.help));
  }
  return text;
}

std::string bash_completion() {
  std::string cases;
  std::vector<std::string_view> names;
  for (const Command& command : all_commands()) {
    std::vector<std::string> options{"--help"};
    for (const Option& option : all_options()) {
      if (!option.is_for(command.name)) continue;
      std::ranges::copy(flags_of(option), std::back_inserter(options));
      if (option.type != Option::Type::choice) continue;
      std::string words = option.form;
      std::ranges::replace(words, '|', ' ');
      cases += fmt::format("    '{} --{} '*) words='{}' ;;\n", command.name, option.name, words);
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

}  // namespace

void manual(const Call& call) {
  print(std::array{man_page, markdown_reference, bash_completion}.at(static_cast<std::size_t>(call.display.page))());
}

}  // namespace maxorder::cli
