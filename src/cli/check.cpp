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

/// Prints what each of the texts copies, and returns the longest copy. They are parts of `whole`.
std::size_t list_chunks(const Arguments& arguments, const Corpus& corpus, const CopyFinder& finder,
                        std::string_view whole, std::span<const std::string_view> texts) {
  const Offsets lines = line_starts(whole);
  TextReader reader(corpus.vocabulary());
  std::size_t longest_of_all = 0;
  for (const std::string_view text : texts) {
    const Reading reading = reader.read(text);
    const Buffer<Chunk> chunks = finder.chunks(reading, min_chunk(arguments));
    const std::size_t longest_here = chunks.empty() ? finder.longest_copy(reading) : longest(chunks);
    longest_of_all = std::max(longest_of_all, longest_here);
    Buffer<char> object;  // a tree of JSON values would take ten times the memory
    const auto write = [&](std::string_view part) { object.insert(object.end(), part.begin(), part.end()); };
    if (arguments.json) write(fmt::format(R"({{"longest_copy":{},"chunks":[)", longest_here));
    for (const Chunk& chunk : chunks) {
      const auto [file, line] = corpus.place(chunk.position);
      const auto offset = text.data() - whole.data() + reading.extents[chunk.start].begin;
      const auto text_line = std::ranges::upper_bound(lines, offset) - lines.begin() + 1;
      if (arguments.json)
        write(fmt::format(R"({}{{"start":{},"length":{},"file":{},"line":{},"text_line":{}}})",
                          &chunk == chunks.data() ? "" : ",", chunk.start + 1, chunk.length, dump(file), line,
                          text_line));
      else
        print(fmt::format("{}:{}: {} tokens from {}:{}\n    {}\n", display_name(arguments.text), text_line,
                          chunk.length, file, line, show(text, reading, chunk)));
    }
    if (!arguments.json) continue;
    write("]}\n");
    print({object.data(), object.size()});
  }
  return longest_of_all;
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
  std::size_t largest = 0;
  for (const std::string_view text : texts) largest = std::max(largest, text.size());
  const std::size_t bytes_a_byte =
      corpus.vocabulary().kind() == Tokens::chars ? 12 : 6;  // for a reading, beside its buffers
  const MemoryClaim claim(2 * whole.size() + bytes_a_byte * largest, "checking this text");

  const CopyFinder finder(corpus);
  const std::size_t longest_of_all = list_chunks(arguments, corpus, finder, whole, texts);
  if (!arguments.report.empty())
    write_file(arguments.report,
               [&](std::ostream& page) { write_copy_report(page, corpus, finder, texts, longest_of_all); });
  return verdict(arguments, longest_of_all);
}

}  // namespace maxorder::cli
