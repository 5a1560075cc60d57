#include <filesystem>
#include <fmt/format.h>

#include "commands.hpp"
#include "json.hpp"
#include "maxorder/corpus/decode.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/models/melody/midi.hpp"
#include "maxorder/models/melody/tunebook.hpp"
#include "maxorder/support/error.hpp"
#include "maxorder/support/parallel.hpp"
#include "request.hpp"
#include "rules.hpp"

namespace maxorder::cli {
namespace {

constexpr std::uint64_t most_files = 1'000'000;

Tunebook read_tunebook(const Arguments& arguments) {
  progress("reading the tunes");
  std::vector<Tunebook::Entry> entries;
  for (const Source& source : sources(arguments, {".mid", ".midi"}))
    entries.push_back({read_midi(read_bytes(source.name), display_name(source.name), arguments.track), source.weight});
  return Tunebook(entries, arguments.key.empty() ? std::nullopt : std::optional(Key::parse(arguments.key)),
                  arguments.keep_keys);
}

Rule range_rule(const Tunebook& book, std::string_view range) {
  const std::size_t dots = range.find("..");
  if (dots == std::string_view::npos) throw InputError(fmt::format("--range takes LOW..HIGH, not '{}'", range));
  const int low = parse_pitch(range.substr(0, dots));
  const int high = parse_pitch(range.substr(dots + 2));
  if (high < low) throw InputError(fmt::format("--range: {} runs backwards", range));
  const Sequence outside =
      book.tokens([&](const Note& note) { return note.pitch && (note.pitch < low || note.pitch > high); });
  return {fmt::format("--range {}", range), [outside](AutomatonOptions&, Constraints& into) {
            for (const Token token : outside) into.unary.ban(token);
          }};
}

Request request_of(const Arguments& arguments, const Tunebook& book, TimeSignature time) {
  const Grid grid = book.bars(arguments.bars, time).grid;
  Request request{book.corpus(), automaton_options(arguments), 1, grid.size()};
  request.rules = make_rules(arguments, request, [&](std::string_view names) { return book.named(names); });
  request.rules.push_back({fmt::format("{} full bars of {}/{}", arguments.bars, time.beats, time.unit),
                           [grid](AutomatonOptions&, Constraints& into) { into.grid = grid; }});
  if (!arguments.pitch_range.empty()) request.rules.push_back(range_rule(book, arguments.pitch_range));
  const Sequence tonics =
      book.tokens([&](const Note& note) { return note.pitch && *note.pitch % 12 == book.key().tonic(); });
  const auto fixes_end = [](const std::string& fix) { return fix.starts_with("-1="); };
  if (!arguments.any_ending && arguments.suffix.empty() && std::ranges::none_of(arguments.fix, fixes_end))
    request.rules.push_back({"the ending on the tonic (see --any-ending)",
                             [tonics](AutomatonOptions&, Constraints& into) { into.unary.restrict(-1, tonics); }});
  request.adjust = [&](AutomatonOptions& options) { options = book.without_transposed_copies(std::move(options)); };
  return request;
}

std::string json_line(const Tunebook& book, const Tune& tune) {
  Json notes = Json::array();
  for (const Note& note : tune.notes) notes.push_back({note.pitch ? Json(*note.pitch) : Json(), note.quarters()});
  return dump({{"notes", notes}, {"longest_copy", longest(book.chunks(tune.notes))}, {"key", book.key().name()}}) +
         '\n';
}

/// The first of several tunes goes to tune.mid, the second to tune-2.mid, and so on.
std::string numbered(const std::string& path, std::uint64_t index) {
  std::filesystem::path name(path);
  return index == 0
             ? path
             : name.replace_filename(fmt::format("{}-{}{}", name.stem().string(), index + 1, name.extension().string()))
                   .string();
}

}  // namespace

Status run_melody(const Arguments& arguments) {
  const std::uint64_t count = arguments.count.value_or(1);
  if (!arguments.output.empty()) {
    if (count > most_files) throw LimitError(fmt::format("-o writes at most {} tunes", most_files));
    Outputs files = outputs(arguments);
    for (std::uint64_t i = 0; i < count; ++i) files.add(numbered(arguments.output, i));
  }
  const Tunebook book = read_tunebook(arguments);
  const TimeSignature time = arguments.time.empty() ? book.time() : TimeSignature::parse(arguments.time);
  const Request request = request_of(arguments, book, time);
  const Problem problem = request.build();
  progress("passing messages");
  const Sampler sampler(problem.automaton, problem.constraints);
  std::uint64_t done = 0;
  const auto print_tunes = [&](const std::vector<Sequence>& samples) {
    std::vector<std::string> texts(samples.size());
    in_parallel(std::size_t{0}, samples.size(), 16, [&](std::size_t from, std::size_t to) {
      for (std::size_t i = from; i < to; ++i) {
        const Tune tune = book.tune(samples[i], time);
        texts[i] = arguments.json
                       ? json_line(book, tune)
                       : fmt::format("{}{}", done + i > 0 ? "\n" : "", to_abc(tune, static_cast<int>(done + i + 1)));
      }
    });
    for (std::size_t i = 0; i < samples.size(); ++i, ++done) {
      if (!arguments.output.empty()) write_file(numbered(arguments.output, done), to_midi(book.tune(samples[i], time)));
      print(texts[i]);
    }
    progress("sampling", done, count);
  };
  try {
    sampler.stream(arguments.seed, count, 0, print_tunes);
  } catch (const NoSolution&) {
    throw NoSolution(why_not(request, "tune"));
  }
  return Status::done;
}

Status check_melody(const Arguments& arguments, std::string_view bytes) {
  // A tune that `melody` wrote has one voice, whichever track it was learnt from.
  const std::optional<int> track = count_voices(bytes) > 1 ? arguments.track : std::nullopt;
  const std::vector<Note> notes = read_midi(bytes, display_name(arguments.text), track).notes;
  const Tunebook book = read_tunebook(arguments);
  const std::vector<Chunk> chunks = book.chunks(notes);
  Json listed = Json::array();
  for (const Chunk& chunk : chunks) {
    if (chunk.length < min_chunk(arguments)) continue;
    const Corpus::File& file = book.corpus().file_at(chunk.position);
    const std::size_t source_note = chunk.position - file.begin + 1;
    listed.push_back({{"start", chunk.start + 1},
                      {"length", chunk.length},
                      {"file", file.name},
                      {"line", 1},
                      {"note", source_note}});
    if (!arguments.json)
      print(fmt::format("{}: {} notes from note {} on are those of {} from note {} on\n", display_name(arguments.text),
                        chunk.length, chunk.start + 1, file.name, source_note));
  }
  if (arguments.json) print_json({{"longest_copy", longest(chunks)}, {"chunks", listed}});
  return verdict(arguments, longest(chunks));
}

}  // namespace maxorder::cli
