#include "request.hpp"

#include <filesystem>
#include <fmt/ranges.h>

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
  const int most = std::max(are_characters ? arguments.characters->max : (arguments.characters->max + 1) / 2, 1);
  if (arguments.characters->min > 0) return {std::max(arguments.characters->min / (are_characters ? 2 : 8), 1), most};
  return {std::clamp(most / 4, 1, usual_length.min), std::min(most, usual_length.max)};
}

}  // namespace

std::vector<Source> sources(const Arguments& arguments, const std::vector<std::string_view>& extensions) {
  const auto expand = [&](const std::vector<std::string>& paths) {
    return extensions.empty() ? expand_folders(paths) : expand_folders(paths, extensions);
  };
  std::vector<Source> found;
  for (const std::string& path : expand(arguments.paths)) found.push_back({.name = path});
  for (const std::string& given : arguments.file_weights) {
    const auto [path, weight] = split("--file-weight", "FILE=W", given, '=', /*last=*/true);
    for (const std::string& file : expand({std::string(path)})) {
      const auto source = std::ranges::find_if(found, [&](const Source& known) {
        std::error_code unknown;
        return known.name == file || std::filesystem::equivalent(known.name, file, unknown);
      });
      if (source == found.end()) throw InputError(fmt::format("--file-weight: {} is not in the corpus", file));
      source->weight = number("--file-weight", weight, 0.0);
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

std::vector<std::string> inputs(const Arguments& arguments) {
  std::vector<std::string> paths = arguments.forbid_files;
  for (const auto& given : {arguments.paths, arguments.protect})
    std::ranges::copy(expand_folders(given, {".txt", ".text", ".md", "", ".mid", ".midi"}), std::back_inserter(paths));
  paths.insert(paths.end(), {arguments.text, arguments.dictionary});
  return paths;
}

std::string given_bytes(const Arguments& arguments) {
  if (arguments.text == "-" && std::ranges::count(arguments.paths, "-") > 0)
    throw InputError("the corpus is standard input, so name the text with --text FILE");
  return read_bytes(arguments.text);
}

std::string given_text(const Arguments& arguments) {
  return decode_companion(given_bytes(arguments), arguments.reading.encoding, display_name(arguments.text));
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

Request question(const Arguments& arguments) {
  Request request = make_request(arguments, read_corpus(arguments));
  request.cycle_effort = 100'000'000;
  return request;
}

Automaton whole_automaton(const Arguments& arguments) {
  Request request = question(arguments);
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

  std::vector<std::string> remedies;
  if (found.max_order) remedies.push_back(fmt::format("--max-order {}", *found.max_order));
  if (found.without_max_order) remedies.emplace_back("--max-order none");
  if (found.order) remedies.push_back(fmt::format("--order {}", *found.order));
  if (found.length && work.empty()) remedies.push_back(fmt::format("--length {}", *found.length));
  return remedies.empty() ? text : fmt::format("{}\nThere is one with {}.", text, fmt::join(remedies, ", or with "));
}

}  // namespace maxorder::cli
