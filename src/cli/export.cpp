#include <fmt/format.h>

#include "commands.hpp"
#include "json.hpp"
#include "maxorder/export/formats.hpp"
#include "maxorder/support/error.hpp"
#include "request.hpp"
#include "terminal.hpp"

namespace maxorder::cli {

Status run_vocabulary(const Arguments& arguments) {
  const Corpus corpus = read_corpus(arguments);
  if (arguments.dzn) return print(dzn_tokens(corpus.vocabulary())), Status::done;
  for (Token token = 0; const std::size_t count : corpus.counts()) {
    if (count == 0) break;  // the rest are only protected
    const std::string_view spelling = corpus.vocabulary().spelling(token++);
    print(arguments.json ? dump({{"token", spelling}, {"count", count}}) + '\n'
                         : fmt::format("{}\t{}\n", count, spelling));
  }
  return Status::done;
}

Status run_export(const Arguments& arguments) {
  Outputs files = outputs(arguments, /*prints=*/arguments.output.empty());
  for (const std::string& path : {arguments.output, arguments.symbols})
    if (!path.empty()) files.add(path);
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
