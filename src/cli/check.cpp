#include <fmt/color.h>

#include "commands.hpp"
#include "json.hpp"
#include "maxorder/corpus/copies.hpp"
#include "maxorder/corpus/decode.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/corpus/sentences.hpp"
#include "maxorder/corpus/text_reader.hpp"
#include "maxorder/models/compare/report.hpp"
#include "maxorder/support/error.hpp"
#include "request.hpp"

namespace maxorder::cli {
namespace {

constexpr std::size_t context_tokens = 3;

std::string one_line(std::string_view text) {
  std::string line;
  for (const char byte : text) {
    const bool is_blank = static_cast<unsigned char>(byte) <= ' ';
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? ' ' : byte;
  }
  return line;
}

/// A chunk in its context: in colour on a terminal, and otherwise in double brackets.
std::string show(std::string_view text, const Reading& reading, const Chunk& chunk) {
  const std::size_t last = chunk.end - 1;
  const Extent copied{reading.extents[chunk.start].begin, reading.extents[last].end};
  const Extent before{reading.extents[chunk.start - std::min(chunk.start, context_tokens)].begin, copied.begin};
  const Extent after{copied.end, reading.extents[std::min(last + context_tokens, reading.extents.size() - 1)].end};
  const std::string words = one_line(copied.in(text));
  return one_line(before.in(text)) +
         (has_colour() ? fmt::format(fmt::emphasis::bold | fg(fmt::terminal_color::red), "{}", words)
                       : "[[" + words + "]]") +
         one_line(after.in(text));
}

}  // namespace

std::size_t min_chunk(const Arguments& arguments) {
  return static_cast<std::size_t>(arguments.min_chunk.value_or(arguments.model.max_order.value_or(6)));
}

Status verdict(const Arguments& arguments, std::size_t longest_copy) {
  const std::optional<int> max_order = arguments.model.max_order;
  const bool copies = max_order && longest_copy >= static_cast<std::size_t>(*max_order);
  if (!arguments.json)
    print(fmt::format(
        "The longest copy is {} token{}{}.\n", longest_copy, longest_copy == 1 ? "" : "s",
        max_order ? fmt::format(", which {} the max order of {}", copies ? "breaks" : "is within", *max_order) : ""));
  return copies ? Status::no_solution : Status::done;
}

Status run_check(const Arguments& arguments) {
  if (!arguments.report.empty()) outputs(arguments).add(arguments.report);
  std::string bytes = given_bytes(arguments);
  if (bytes.starts_with("MThd") && !arguments.report.empty())
    throw InputError("--report shows texts, and this is a MIDI file");
  if (bytes.starts_with("MThd")) return check_melody(arguments, bytes);
  const std::string whole = decode(std::exchange(bytes, {}), arguments.reading.encoding, display_name(arguments.text));
  const Corpus corpus = read_corpus(arguments);
  const std::vector<std::string_view> texts = arguments.each_line ? lines_of(whole) : std::vector{trimmed(whole)};
  const Offsets lines = line_starts(whole);

  const CopyFinder finder(corpus);
  TextReader reader(corpus.vocabulary());

  std::size_t longest_of_all = 0;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Reading reading = reader.read(texts[i]);
    const std::vector<Chunk> found = finder.chunks(reading, min_chunk(arguments));
    const std::size_t longest = found.empty() ? finder.longest_copy(reading) : maxorder::longest(found);
    longest_of_all = std::max(longest_of_all, longest);
    Json chunks = Json::array();
    for (const Chunk& chunk : found) {
      const auto [file, line] = corpus.place(chunk.position);
      const auto offset = texts[i].data() - whole.data() + reading.extents[chunk.start].begin;
      const auto text_line = std::ranges::upper_bound(lines, offset) - lines.begin() + 1;
      if (arguments.json)
        chunks.push_back({{"start", chunk.start + 1},
                          {"length", chunk.length},
                          {"file", file},
                          {"line", line},
                          {"text_line", text_line}});
      else
        print(fmt::format("{}:{}: {} tokens from {}:{}\n    {}\n", display_name(arguments.text), text_line,
                          chunk.length, file, line, show(texts[i], reading, chunk)));
    }
    if (arguments.json) print_json({{"longest_copy", longest}, {"chunks", chunks}});
  }
  if (!arguments.report.empty())
    write_file(arguments.report,
               [&](std::ostream& page) { write_copy_report(page, corpus, finder, texts, longest_of_all); });
  return verdict(arguments, longest_of_all);
}

}  // namespace maxorder::cli
