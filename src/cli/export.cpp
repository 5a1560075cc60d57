#include "commands.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/export/formats.hpp"
#include "maxorder/support/error.hpp"
#include "request.hpp"
#include "terminal.hpp"

namespace maxorder::cli {

Status run_export(const Arguments& arguments) {
  for (const std::string& path : {arguments.output, arguments.symbols})
    if (!path.empty()) check_writable(path, inputs(arguments));
  const Automaton automaton = whole_automaton(arguments);
  const Machine::View usual = arguments.format == to_grammar ? Machine::View::dfa : Machine::View::no_good;
  progress("writing out the transitions");
  const std::string text =
      arguments.format(Machine(automaton, arguments.view.value_or(usual), arguments.max_transitions));
  if (!arguments.symbols.empty()) write_file(arguments.symbols, att_symbols(automaton.vocabulary()));
  if (arguments.output.empty())
    print(text);
  else
    write_file(arguments.output, text);
  return Status::done;
}

}  // namespace maxorder::cli
