#include <boost/range/irange.hpp>
#include <filesystem>

#include "commands/common.hpp"
#include "maxorder/applications/tunebook.hpp"
#include "src/support/parallel.hpp"
#include "src/support/values.hpp"

namespace maxorder::commands {
namespace {

constexpr std::uint64_t most_files = 1'000'000;

/// The files of a model as tunes, and a model of their notes.
struct Repertoire {
  std::shared_ptr<const Tunebook> book;
  Model notes;
};

Repertoire read_tunes(const Request& request) {
  return *request.corpus.kept(std::tuple(request.key, request.keep_keys, request.track), [&] {
    const std::vector<Source> sources = request.corpus.files().sources({".mid", ".midi"});
    std::vector<Tunebook::Entry> entries;
    for (const Source& source : sources) {
      checkpoint("reading the tunes", entries.size(), sources.size());
      entries.push_back({read_midi(read_bytes(source.name), display_name(source.name), request.track), source.weight});
    }
    const auto book = std::make_shared<const Tunebook>(
        entries, request.key.empty() ? std::nullopt : std::optional(Key::parse(request.key)), request.keep_keys);
    return Repertoire{book, Model(book->corpus(), {std::bind_front(&Tunebook::named, book),
                                                   std::bind_front(&Tunebook::without_transposed_copies, book)})};
  });
}

Clause within_range(const Tunebook& book, const std::string& range) {
  const Given given{"range", range};
  const auto [lowest, highest] = given.split("LOW..HIGH", "..");
  const int low = parse_pitch(lowest.text);
  const int high = parse_pitch(highest.text);
  if (high < low) given.refuse(": {} runs backwards", range);
  const auto is_outside = [&](const Note& note) { return note.pitch && (note.pitch < low || note.pitch > high); };
  Unary unary(1);
  for (const Token token : book.tokens(is_outside)) unary.ban(token);
  return {{Setting{"range", range}}, unary};
}

/// The request on the notes, with its bars, its range and its ending as clauses.
Request on_notes(Request request, const Repertoire& tunes, TimeSignature time) {
  const Tunebook& book = *tunes.book;
  const Constraints bars = book.bars(request.bars, time);
  const auto sets_ending = [](const Rule& rule) {
    return rule.option == "fix" ? rule.value.starts_with("-1=") : rule.option == "suffix" && !rule.value.empty();
  };
  const bool has_own_ending = request.any_ending || std::ranges::any_of(request.rules, sets_ending);
  request.corpus = tunes.notes;
  request.min_length = 1;
  request.max_length = bars.grid.size();
  request = request.resolved();
  request.clauses.push_back({fmt::format("{} full bars of {}/{}", request.bars, time.beats, time.unit), bars});
  if (!request.range.empty()) request.clauses.push_back(within_range(book, request.range));
  const auto is_tonic = [&](const Note& note) { return note.pitch && *note.pitch % 12 == book.key().tonic(); };
  const Wording name{"the ending on the tonic (see ", Setting{"any-ending"}, ")"};
  if (!has_own_ending) request.clauses.push_back({name, Unary(1).restrict(-1, book.tokens(is_tonic))});
  return request;
}

/// The first of several tunes goes to tune.mid, the second to tune-2.mid, and so on.
std::string numbered(const std::string& path, std::uint64_t index) {
  std::filesystem::path name(path);
  if (index > 0)
    name.replace_filename(fmt::format("{}-{}{}", name.stem().string(), index + 1, name.extension().string()));
  return name;
}

}  // namespace

std::vector<Melody> melody(const Request& request, const Receive<Melody>& receive) {
  check_inputs(request);
  const std::uint64_t count = request.count.value_or(1);
  const std::uint64_t files = request.output.empty() ? 0 : count;
  if (files > most_files) throw LimitError({Setting{"output"}, fmt::format(" writes at most {} tunes", most_files)});
  const auto paths = mapped(boost::irange(files), [&](std::uint64_t i) { return numbered(request.output, i); });
  check_outputs(request, paths);
  const Repertoire tunes = read_tunes(request);
  const Tunebook& book = *tunes.book;
  const TimeSignature time = request.time.empty() ? book.time() : TimeSignature::parse(request.time);
  const Request ready = on_notes(request, tunes, time);
  const Problem problem = ready.build();
  Sink<Melody> sink{receive};
  std::uint64_t written = 0;
  const auto add = [&](const std::vector<Sequence>& samples) {
    constexpr std::size_t grain = 16;
    std::vector<Melody> batch(samples.size());
    in_parallel(samples.size(), grain, [&](std::size_t i) {
      batch[i].tune = book.tune(samples[i], time);
      if (request.measures) batch[i].longest_copy = longest(book.chunks(batch[i].tune.notes));
    });
    for (std::size_t i = 0; i < batch.size() && written < files; ++i)
      write_file(paths[written++], to_midi(batch[i].tune));
    sink.add(batch);
  };
  explaining(ready, [&] { generate(problem, request, "tune", add); }, "tune");
  return std::move(sink.kept);
}

Finding check_tune(const Request& request, std::string_view bytes, std::size_t min_chunk) {
  // A tune that `melody` wrote has one voice, whichever track it was learnt from.
  const std::optional<int> track = count_voices(bytes) > 1 ? request.track : std::nullopt;
  const std::vector<Note> notes = read_midi(bytes, display_name(request.text.name), track).notes;
  const std::shared_ptr<const Tunebook> book = read_tunes(request).book;
  const std::vector<Chunk> chunks = book->chunks(notes);
  Finding finding{longest(chunks), {}, book};
  for (const Chunk& chunk : chunks) {
    const Corpus::File& file = book->corpus().file_at(chunk.position);
    if (chunk.length >= min_chunk)
      finding.copies.push_back({chunk.start + 1, chunk.length, file.name, 1, chunk.position - file.begin + 1});
  }
  return finding;
}

}  // namespace maxorder::commands
