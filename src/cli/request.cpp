#include "request.hpp"

#include <filesystem>
#include <fmt/ranges.h>
#include <map>

#include "maxorder/corpus/decode.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/support/parallel.hpp"
#include "numbers.hpp"
#include "rules.hpp"
#include "terminal.hpp"

namespace maxorder::cli {
namespace {

constexpr Range usual_length{10, 30};
/// What the usual automaton takes to build, for each byte of text.
constexpr std::size_t building_bytes_a_byte = 30;

/// Without `--length`, the lengths that suit the other options.
Range default_length(const Arguments& arguments, const Corpus& corpus) {
  if (!arguments.characters) return usual_length;
  const bool are_characters = corpus.vocabulary().kind() == Tokens::chars;
  const auto [least, most] = *arguments.characters;
  // A word and its space take at least two characters. A bound far above the least need not be reached.
  const int longest =
      std::clamp(are_characters ? most : most - most / 2, 1, 2 * std::clamp(least, 500, longest_sequence));
  if (least > 0) return {std::clamp(least / (are_characters ? 2 : 8), 1, longest), longest};
  return {std::clamp(longest / 4, 1, usual_length.min), std::min(longest, usual_length.max)};
}

void check_standard_input(const Arguments& arguments, bool reads_text) {
  Arguments::Texts paths{arguments.dictionary, arguments.grammar, arguments.tagger, reads_text ? arguments.text : ""};
  for (const auto& given : {arguments.paths, arguments.protect, arguments.forbid_files})
    paths.insert(paths.end(), given.begin(), given.end());
  if (std::ranges::count(paths, "-") <= 1) return;
  throw InputError(reads_text && arguments.text == "-"
                       ? "another file is standard input, so name the text with --text FILE"
                       : "only one file can be standard input");
}

std::vector<std::string> remedies(const Explanation& found, bool has_length) {
  std::vector<std::string> options;
  if (found.start_anywhere) options.emplace_back("--start anywhere");
  if (found.max_order) options.push_back(fmt::format("--max-order {}", *found.max_order));
  if (found.without_max_order) options.emplace_back("--max-order none");
  if (found.order) options.push_back(fmt::format("--order {}", *found.order));
  if (found.length && has_length) options.push_back(fmt::format("--length {}", *found.length));
  if (found.end_anywhere) options.emplace_back("--end anywhere");
  return options;
}

}  // namespace

std::vector<Source> sources(const Arguments& arguments, const std::vector<std::string_view>& extensions) {
  const auto expand = [&](const std::vector<std::string>& paths) {
    return extensions.empty() ? expand_folders(paths) : expand_folders(paths, extensions);
  };
  std::vector<Source> found;
  for (const std::string& path : expand(arguments.paths)) found.push_back({.name = path});
  std::multimap<std::optional<FileId>, Source*> by_file;
  if (!arguments.file_weights.empty())
    for (Source& source : found) by_file.emplace(file_id(source.name), &source);
  for (const std::string& given : arguments.file_weights) {
    const auto [path, weight] = split("--file-weight", "FILE=W", given, '=', /*last=*/true);
    for (const std::string& file : expand({std::string(path)})) {
      const auto [first, end] = by_file.equal_range(file_id(file));
      if (first == end) throw InputError(fmt::format("--file-weight: {} is not in the corpus", file));
      for (auto entry = first; entry != end; ++entry) entry->second->weight = number("--file-weight", weight, 0.0);
    }
  }
  for (const std::string& path : expand(arguments.protect)) found.push_back({.name = path, .weight = 0});
  return found;
}

Corpus read_corpus(const Arguments& arguments) {
  progress("reading the corpus");
  const std::vector<Source> texts = sources(arguments);
  std::size_t bytes = 0;
  for (const Source& text : texts) {
    std::error_code no_size;
    if (const std::size_t size = std::filesystem::file_size(text.name, no_size); !no_size) bytes += size;
  }
  std::optional<Corpus> corpus;
  side_by_side(
      /*are_long=*/true, [&] { corpus = Corpus::from_sources(texts, arguments.reading); },
      [&] { fault_heap_in(bytes * building_bytes_a_byte); });
  progress("building the automaton");
  return std::move(*corpus);
}

void check_arguments(const Arguments& arguments) {
  check_standard_input(arguments, /*reads_text=*/false);
  if (const std::optional<int> max_order = arguments.model.max_order; max_order && arguments.min_copy >= *max_order)
    throw InputError(
        fmt::format("--min-copy {} asks for a copy that --max-order {} forbids; it must be below the max order",
                    arguments.min_copy, *max_order));
}

Outputs outputs(const Arguments& arguments, bool prints) {
  std::vector<std::string> paths = arguments.forbid_files;
  for (const auto& given : {arguments.paths, arguments.protect})
    std::ranges::copy(expand_folders(given, {".txt", ".text", ".md", "", ".mid", ".midi"}), std::back_inserter(paths));
  paths.insert(paths.end(), {arguments.text, arguments.dictionary});
  return {paths, prints};
}

std::string given_bytes(const Arguments& arguments) {
  check_standard_input(arguments, /*reads_text=*/true);
  return read_bytes(arguments.text);
}

std::string given_text(const Arguments& arguments) {
  return decode(given_bytes(arguments), arguments.reading.encoding, display_name(arguments.text));
}

AutomatonOptions automaton_options(const Arguments& arguments) {
  AutomatonOptions options = arguments.model;
  if (arguments.order) options.order = arguments.order->min;
  if (arguments.order && arguments.order->max > options.order) options.highest_order = arguments.order->max;
  return options;
}

Request make_request(const Arguments& arguments, const Corpus& corpus) {
  const Range length = arguments.length.value_or(default_length(arguments, corpus));
  Request request{corpus, automaton_options(arguments), length.min, length.max};
  request.rules = make_rules(arguments, request);
  return request;
}

Request question(const Arguments& arguments, const Corpus& corpus) {
  Request request = make_request(arguments, corpus);
  request.cycle_effort = 100'000'000;
  return request;
}

Automaton whole_automaton(const Arguments& arguments) {
  Request request = question(arguments, read_corpus(arguments));
  request.max_length = longest_sequence;
  const auto [automaton, constraints] = request.build();
  if (constraints.cycle_period > 0)
    throw LimitError("cycles of that period are too many for an automaton; lower --no-cycles");
  return automaton;
}

std::string why_not(const Request& request, std::string_view work) {
  progress("finding out why there is no solution");
  const Explanation found = explain(request, has_solution);
  const std::string lengths = request.min_length == request.max_length
                                  ? std::to_string(request.min_length)
                                  : fmt::format("{} to {}", request.min_length, request.max_length);
  std::string text =
      fmt::format("no solution: no {} at order {} ",
                  work.empty() ? fmt::format("sequence of {} tokens", lengths) : work, request.options.order);
  if (found.clash.empty())
    text += "starts and ends as this corpus allows";
  else
    text += fmt::format("meets {}{}", fmt::join(found.clash, " and "), found.clash.size() > 1 ? " together" : "");
  if (found.opens_nowhere)
    text += fmt::format("\nNo {} of the corpus starts that way.",
                        request.corpus.vocabulary().kind() == Tokens::words ? "sentence" : "sequence");
  if (found.cannot_recombine)
    text += fmt::format(
        "\nThe corpus is too small to recombine at order {}: it can only be repeated word for word. Give it more text.",
        request.options.order);
  const std::vector<std::string> options = remedies(found, work.empty());
  return options.empty() ? text : fmt::format("{}\nThere is one with {}.", text, fmt::join(options, ", or with "));
}

}  // namespace maxorder::cli
