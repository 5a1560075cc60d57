#include "commands/common.hpp"
#include "maxorder/reports/report.hpp"
#include "src/corpus/sentences.hpp"
#include "src/corpus/text_reader.hpp"

namespace maxorder::commands {
namespace {

constexpr std::size_t context_tokens = 3;
constexpr int usual_min_chunk = 6;

/// A text under check. Findings point into it, and into the corpus.
struct Checked {
  std::string whole;
  Corpus corpus;
  Offsets lines = line_starts(whole);

  /// `text` is a part of the whole.
  Copy describe(const Chunk& chunk, std::string_view text, const std::vector<Extent>& words) const {
    const std::size_t last = chunk.end - 1;
    const Extent copied{words[chunk.start].begin, words[last].end};
    const Extent before{words[chunk.start - std::min(chunk.start, context_tokens)].begin, copied.begin};
    const Extent after{copied.end, words[std::min(last + context_tokens, words.size() - 1)].end};
    const auto [file, line] = corpus.place(chunk.position);
    const std::size_t text_line = count_up_to(lines, text.data() - whole.data() + copied.begin) + 1;
    return {chunk.start + 1, chunk.length, file, line, 0, text_line, before.in(text), copied.in(text), after.in(text)};
  }
};

/// Returns the longest copy.
std::size_t check_text(const Request& request, std::string whole, std::size_t min_chunk, Sink<Finding>& sink) {
  const auto checked = std::make_shared<const Checked>(Checked{std::move(whole), request.corpus});
  const Corpus& corpus = checked->corpus;
  const std::vector<std::string_view> texts =
      request.each_line ? lines_of(checked->whole) : std::vector{trimmed(checked->whole)};
  const std::size_t largest = texts.empty() ? 0 : std::ranges::max(texts, {}, &std::string_view::size).size();
  const std::size_t bytes_a_byte = corpus.vocabulary().kind() == Tokens::chars ? 12 : 6;  // of a reading
  const MemoryClaim claim(2 * checked->whole.size() + bytes_a_byte * largest, "checking this text");
  const CopyFinder& finder = request.corpus.finder();
  std::size_t longest_of_all = 0;
  TextReader reader(corpus.vocabulary());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    checkpoint("checking", i, texts.size());
    const Reading reading = reader.read(texts[i]);
    const Buffer<Chunk> chunks = finder.chunks(reading, min_chunk);
    Finding finding{chunks.empty() ? finder.longest_copy(reading) : longest(chunks), {}, checked};
    finding.copies.reserve(chunks.size());
    for (const Chunk& chunk : chunks) finding.copies.push_back(checked->describe(chunk, texts[i], reading.extents));
    longest_of_all = std::max(longest_of_all, finding.longest_copy);
    sink.add(finding);
  }
  const auto write_page = [&](std::ostream& page) { write_copy_report(page, corpus, finder, texts, longest_of_all); };
  if (!request.report.empty()) write_file(request.report, write_page);
  return longest_of_all;
}

}  // namespace

Verdict check(const Request& request, const Receive<Finding>& receive) {
  check_outputs(request, {request.report});
  const std::optional<int> max_order = request.options.max_order;
  const auto min_chunk = static_cast<std::size_t>(request.min_chunk.value_or(max_order.value_or(usual_min_chunk)));
  std::string bytes = given_bytes(request);
  Sink<Finding> sink{receive};
  std::size_t longest_copy = 0;
  if (bytes.starts_with("MThd")) {
    if (!request.report.empty()) throw InputError({Setting{"report"}, " shows texts, and this is a MIDI file"});
    const Finding finding = check_tune(request, bytes, min_chunk);
    longest_copy = finding.longest_copy;
    sink.add(finding);
  } else {
    longest_copy = check_text(request, decoded(request, std::move(bytes)), min_chunk, sink);
  }
  return {longest_copy, max_order && std::cmp_greater_equal(longest_copy, *max_order), std::move(sink.kept)};
}

}  // namespace maxorder::commands
