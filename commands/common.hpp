#pragma once

#include "maxorder/commands.hpp"
#include "maxorder/request/options.hpp"
#include "src/constraints/rules/rules.hpp"
#include "src/corpus/files.hpp"
#include "src/support/job.hpp"
#include "src/support/ranges.hpp"

namespace maxorder::commands {

/// Hands results on, or keeps them if nothing receives them.
template <class Item>
struct Sink {
  void add(std::span<const Item> items) {
    if (receive) return receive(items);
    extend(kept, items);
  }
  void add(const Item& item) { add({&item, 1}); }

  const Receive<Item>& receive;
  std::vector<Item> kept = {};
};

/// The file that a constraint reads, as its row in the table of options says; or else nothing.
inline std::string file_of(const Rule& rule) {
  const Option* option = find_option(rule.option);
  if (option != nullptr && option->form == "FILE") return rule.value;
  const std::string name = rule.value.substr(0, rule.value.rfind('='));
  return option != nullptr && option->form.starts_with("MEASURE=") && rules::is_measure_file(name) ? name : "";
}
inline bool reads_file(const Rule& rule) { return !file_of(rule).empty(); }

/// The paths that a request reads, but for its `text`.
inline std::vector<std::string> inputs_of(const Request& request) {
  std::vector<std::string> paths{request.dictionary, request.grammar, request.tagger};
  extend(paths, request.corpus.files().paths);
  extend(paths, request.corpus.files().protect);
  extend(paths, mapped(request.rules, file_of));
  for (const auto& [author, path] : request.authors) paths.push_back(path);
  return paths;
}

/// Throws InputError if two of the request's files are standard input.
inline void check_inputs(const Request& request, bool reads_text = false) {
  const auto others = std::ranges::count(inputs_of(request), "-");
  if (others > 0 && reads_text && request.text.name == "-" && !request.text.text)
    throw InputError({"another file is standard input, so name the text with ", Setting{"text"}});
  if (others > 1) throw InputError("only one file can be standard input");
}

/// Throws InputError unless these files can be written, and none is one that the request reads. Empty paths are none.
inline void check_outputs(const Request& request, const std::vector<std::string>& paths, bool prints = true) {
  if (std::ranges::all_of(paths, &std::string::empty)) return;
  std::vector<std::string> inputs = expand_folders(inputs_of(request), {".txt", ".text", ".md", "", ".mid", ".midi"});
  inputs.push_back(request.text.name);
  check_writable(paths, inputs, prints);
}

inline Request prepared(const Request& request) {
  check_inputs(request);
  return request.resolved();
}

/// The request's `text`, before and after it is decoded.
inline std::string given_bytes(const Request& request) {
  check_inputs(request, /*reads_text=*/true);
  return request.text.text ? *request.text.text : read_bytes(request.text.name);
}
inline std::string decoded(const Request& request, std::string bytes) {
  return decode(std::move(bytes), request.corpus.files().reading.encoding, display_name(request.text.name));
}

/// Why a prepared request has no solution, and what would have one. `work` names a poem or a tune, which has no length
/// to advise.
NoSolution why_not(const Request& request, std::string_view work = {});

/// Does the work, and explains if that finds no solution.
auto explaining(const Request& request, const auto& work, std::string_view name = {}) try {
  return work();
} catch (const NoSolution&) {
  throw why_not(request, name);
}

/// The request's `count` of poems or tunes: exact samples where rejection is quick, and else by search. Throws
/// NoSolution if there is none.
void generate(const Problem& problem, const Request& request, std::string_view work, const Sampler::Receive& receive);

/// The part of `check` for MIDI files.
Finding check_tune(const Request& request, std::string_view bytes, std::size_t min_chunk);

}  // namespace maxorder::commands
