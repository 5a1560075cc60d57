#include "maxorder/corpus/corpus.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

#include "maxorder/corpus/decode.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/corpus/gutenberg.hpp"
#include "maxorder/corpus/sentences.hpp"
#include "maxorder/corpus/tokenizer.hpp"
#include "maxorder/corpus/unicode.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {

struct Corpus::Data {
  std::vector<File> files;
  Buffer<Token> tokens;
  Buffer<std::uint8_t> marks;
  std::optional<Vocabulary> vocabulary;
};

namespace {

constexpr double least_weight = 1e-9;
constexpr double greatest_weight = 1e9;

void check_weight(const Corpus::File& file) {
  if (file.weight != 0 && !(file.weight >= least_weight && file.weight <= greatest_weight))
    throw InputError(
        fmt::format("the weight of {} must be 0, or from {:g} to {:g}", file.name, least_weight, greatest_weight));
}

/// For each offset, the index of the first token from it on.
Offsets token_indices(Offsets offsets, std::span<const Extent> extents) {
  std::uint32_t index = 0;
  for (std::uint32_t& offset : offsets) {
    while (index < extents.size() && extents[index].begin < offset) ++index;
    offset = index;
  }
  return offsets;
}

Offsets sequence_starts(std::string_view text, Split split) {
  if (split == Split::file) return {};
  if (split == Split::line) return line_starts(text);
  return split == Split::paragraph ? paragraph_starts(text) : sentence_starts(text);
}

/// The space between two sequences of characters belongs to neither.
void drop_separators(std::string_view text, const Offsets& starts, Tokenized& split) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < split.tokens.size(); ++i) {
    const Extent extent = split.extents[i];
    const auto start = std::ranges::upper_bound(starts, extent.begin);
    if (unicode::skip_space(text, extent.begin) >= (start == starts.end() ? text.size() : *start)) continue;
    split.tokens[kept] = split.tokens[i];
    split.extents[kept++] = extent;
  }
  split.tokens.resize(kept);
  split.extents.resize(kept);
}

/// Marks the pieces that begin at the first token and at `starts`.
void mark(std::span<std::uint8_t> marks, const Offsets& starts, std::uint8_t first, std::uint8_t last) {
  marks.front() |= first;
  marks.back() |= last;
  for (const std::uint32_t start : starts) {
    if (start < marks.size()) marks[start] |= first;
    if (start > 0) marks[start - 1] |= last;
  }
}

class Reader {
 public:
  explicit Reader(const CorpusOptions& options)
      : options_(options),
        prose_(options.tokens == Tokens::words),
        split_(options.split.value_or(prose_ ? Split::file : Split::line)),
        tokenizer_(options.tokens) {}

  Corpus::File read(const Source& source, Buffer<Token>& tokens, Buffer<std::uint8_t>& marks) {
    Corpus::File file{.name = display_name(source.name), .weight = source.weight, .begin = tokens.size()};
    check_weight(file);
    const std::string whole =
        source.text ? decode(*source.text, options_.encoding, file.name) : read_text(source.name, options_.encoding);
    if ((bytes_ += whole.size()) > max_text_bytes)
      throw LimitError(fmt::format("the corpus is larger than {} MB, the limit", max_text_bytes >> 20));

    const std::string_view text = prose_ ? without_gutenberg_boilerplate(whole) : whole;
    const Offsets starts = sequence_starts(text, split_);
    Tokenized split = tokenizer_.split(text);
    if (options_.tokens == Tokens::chars) drop_separators(text, starts, split);
    if (split.tokens.empty()) throw InputError(fmt::format("{} is empty: it holds no tokens", file.name));

    if (tokens.empty())
      tokens = std::move(split.tokens);
    else
      tokens.insert(tokens.end(), split.tokens.begin(), split.tokens.end());
    file.end = tokens.size();
    marks.resize(file.end, 0);
    mark_edges(std::span(marks).subspan(file.begin), text, starts, split.extents);

    file.line_starts.assign(static_cast<std::size_t>(std::count(whole.data(), text.data(), '\n')), 0);
    std::ranges::copy(token_indices(line_starts(text), split.extents), std::back_inserter(file.line_starts));
    for (std::uint32_t& start : file.line_starts) start += static_cast<std::uint32_t>(file.begin);
    if (prose_) {
      file.text = text;
      file.extents = std::move(split.extents);
    }
    return file;
  }

  /// Renumbers the tokens by frequency, so that Gecode's domains stay few ranges.
  Vocabulary rank(Buffer<Token>& tokens) {
    Strings seen = std::move(tokenizer_).take_spellings();
    std::vector<std::uint32_t> counts(seen.size());
    for (const Token token : tokens) ++counts[static_cast<std::size_t>(token)];
    std::vector<std::uint32_t> order(seen.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::uint32_t id) { return counts[id] == 0; });
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t id) { return counts[id]; });

    Sequence ranks(seen.size());
    for (Token rank = 0; const std::uint32_t id : order) ranks[id] = rank++;
    seen.reorder(order);
    for (Token& token : tokens) token = ranks[static_cast<std::size_t>(token)];
    return {options_.tokens, std::move(seen)};
  }

 private:
  void mark_edges(std::span<std::uint8_t> marks, std::string_view text, const Offsets& starts,
                  std::span<const Extent> extents) const {
    const Offsets sequences = token_indices(starts, extents);
    mark(marks, sequences, Mark::opens_sequence | Mark::start_boundary, Mark::end_boundary);
    mark(marks, prose_ ? Offsets() : sequences, Mark::opens_passage, Mark::closes_passage);
    if (prose_) mark(marks, token_indices(sentence_starts(text), extents), Mark::start_boundary, Mark::end_boundary);
  }

  CorpusOptions options_;
  bool prose_;
  Split split_;
  Tokenizer tokenizer_;
  std::size_t bytes_ = 0;
};

}  // namespace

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
  auto data = std::make_shared<Data>();
  Reader reader(options);
  for (const Source& source : sources) data->files.push_back(reader.read(source, data->tokens, data->marks));
  data->vocabulary = reader.rank(data->tokens);
  return Corpus(std::move(data));
}

Corpus Corpus::from_sequences(const Vocabulary& vocabulary, const std::vector<Sequences>& files) {
  auto data = std::make_shared<Data>();
  data->vocabulary = vocabulary;
  for (const Sequences& given : files) {
    File& file =
        data->files.emplace_back(File{.name = given.name, .weight = given.weight, .begin = data->tokens.size()});
    check_weight(file);
    for (const Sequence& line : given.lines) {
      for (const Token token : line) vocabulary.check(token);
      data->tokens.insert(data->tokens.end(), line.begin(), line.end());
      data->marks.resize(data->tokens.size(), 0);
      file.line_starts.push_back(static_cast<std::uint32_t>(data->tokens.size()));
      if (!line.empty())
        mark(std::span(data->marks).last(line.size()), {},
             Mark::opens_passage | Mark::opens_sequence | Mark::start_boundary,
             Mark::closes_passage | Mark::end_boundary);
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

std::string Corpus::line_at(std::size_t position) const {
  constexpr std::size_t reach = 20;
  const std::size_t line = place(position).line;
  const File& file = file_at(position);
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
  return {file.name, static_cast<std::size_t>(earlier_lines) + 1};
}

}  // namespace maxorder
