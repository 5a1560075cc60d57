#include "maxorder/corpus/corpus.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "maxorder/support/error.hpp"
#include "src/corpus/files.hpp"
#include "src/corpus/sources.hpp"

namespace maxorder {

struct Corpus::Data : Contents {};

Corpus Corpus::from_text(std::string_view text, const CorpusOptions& options) {
  return from_sources({{.name = "the text", .text = std::string(text)}}, options);
}

Corpus Corpus::from_file(const std::string& path, const CorpusOptions& options) { return from_files({path}, options); }

Corpus Corpus::from_files(const std::vector<std::string>& paths, const CorpusOptions& options) {
  std::vector<Source> sources;
  sources.reserve(paths.size());
  for (const std::string& path : expand_folders(paths)) sources.push_back({.name = path});
  return from_sources(sources, options);
}

Corpus Corpus::from_sources(const std::vector<Source>& sources, const CorpusOptions& options) {
  if (std::ranges::all_of(sources, [](const Source& source) { return source.weight == 0; }))
    throw InputError("a corpus needs at least one text to learn from");
  return Corpus(std::make_shared<Data>(Data{read_sources(sources, options)}));
}

Corpus Corpus::from_sequences(const Vocabulary& vocabulary, const std::vector<Sequences>& files) {
  auto data = std::make_shared<Data>();
  data->vocabulary = vocabulary;
  for (const Sequences& given : files) {
    check_weight(given.name, given.weight);
    File& file = data->files.emplace_back(
        File{.name = given.name, .weight = given.weight, .begin = data->tokens.size(), .source = data->files.size()});
    for (const Sequence& line : given.lines) {
      for (const Token token : line) vocabulary.check(token);
      data->tokens.insert(data->tokens.end(), line.begin(), line.end());
      data->marks.resize(data->tokens.size(), 0);
      file.line_starts.push_back(static_cast<std::uint32_t>(data->tokens.size()));
      if (line.empty()) continue;
      data->marks.end()[-std::ssize(line)] |= Mark::opens_passage | Mark::opens_sequence | Mark::start_boundary;
      data->marks.back() |= Mark::closes_passage | Mark::end_boundary;
    }
    file.end = data->tokens.size();
  }
  if (std::ranges::all_of(data->files, [](const File& file) { return file.weight == 0 || file.begin == file.end; }))
    throw InputError("a corpus needs at least one token to learn from");
  return Corpus(std::move(data));
}

const Vocabulary& Corpus::vocabulary() const { return *data_->vocabulary; }

const std::vector<Corpus::File>& Corpus::files() const { return data_->files; }

std::span<const Token> Corpus::tokens() const { return data_->tokens; }

std::span<const std::uint8_t> Corpus::marks() const { return data_->marks; }

std::size_t Corpus::learnt_size() const {
  std::size_t size = 0;
  for (const File& file : files()) size += file.weight > 0 ? file.end - file.begin : 0;
  return size;
}

std::vector<std::size_t> Corpus::counts() const {
  std::vector<std::size_t> counts(vocabulary().size());
  for (const File& file : files())
    for (std::size_t i = file.begin; i < file.end && file.weight > 0; ++i)
      ++counts[static_cast<std::size_t>(data_->tokens[i])];
  return counts;
}

std::string Corpus::line_at(std::size_t position) const {
  constexpr std::size_t reach = 20;
  const File& file = file_at(position);
  const std::size_t line = place(position).line - file.first_line + 1;
  const std::size_t begin =
      std::max<std::size_t>(line > 1 ? file.line_starts[line - 2] : file.begin, position - std::min(position, reach));
  const std::size_t end =
      std::min<std::size_t>(line <= file.line_starts.size() ? file.line_starts[line - 1] : file.end, position + reach);
  if (!file.text.empty())
    return std::string(
        Extent{file.extents[begin - file.begin].begin, file.extents[end - 1 - file.begin].end}.in(file.text));
  return vocabulary().join(tokens().subspan(begin, end - begin));
}

const Corpus::File& Corpus::file_at(std::size_t position) const {
  const auto file = std::ranges::upper_bound(files(), position, {}, &File::end);
  if (file == files().end()) throw InputError(fmt::format("the corpus has no position {}", position));
  return *file;
}

Corpus::Place Corpus::place(std::size_t position) const {
  const File& file = file_at(position);
  const auto earlier_lines = std::ranges::upper_bound(file.line_starts, position) - file.line_starts.begin();
  return {file.name, static_cast<std::size_t>(earlier_lines) + file.first_line};
}

}  // namespace maxorder
