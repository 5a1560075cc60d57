#pragma once

// From arguments to the library's data, and from its explanations back to options.

#include "arguments.hpp"
#include "maxorder/corpus/outputs.hpp"
#include "maxorder/request/explain.hpp"

namespace maxorder::cli {

/// The files of the corpus, with their weights. Protected ones weigh 0.
std::vector<Source> sources(const Arguments& arguments, const std::vector<std::string_view>& extensions = {});
Corpus read_corpus(const Arguments& arguments);

/// Refuses what is wrong whatever the corpus holds.
void check_arguments(const Arguments& arguments);

/// Knows every file that the command reads, which it must not overwrite.
Outputs outputs(const Arguments& arguments, bool prints = true);

/// What `--text` names.
std::string given_bytes(const Arguments& arguments);
std::string given_text(const Arguments& arguments);

AutomatonOptions automaton_options(const Arguments& arguments);
Request make_request(const Arguments& arguments, const Corpus& corpus);

/// A request that rejection cannot answer, for which it is worth more to make no-goods of the cycles.
Request question(const Arguments& arguments, const Corpus& corpus);
/// With all the no-goods, for sequences of any length.
Automaton whole_automaton(const Arguments& arguments);

/// Says why a request has no solution, and what would have one. `work` names a poem or a tune, which has no --length.
std::string why_not(const Request& request, std::string_view work = {});

}  // namespace maxorder::cli
