#include "maxorder/corpus/corpus.hpp"

#include "src/corpus/contents.hpp"
#include "src/corpus/files.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {

Corpus::Corpus(Contents contents) : data_(std::make_shared<Contents>(std::move(contents))) {}

Corpus Corpus::from_text(std::string_view text, const CorpusOptions& options) {
  return from_sources({{.name = "the text", .text = std::string(text)}}, options);
}

Corpus Corpus::from_file(const std::string& path, const CorpusOptions& options) { return from_files({path}, options); }

Corpus Corpus::from_files(const std::vector<std::string>& paths, const CorpusOptions& options) {
  return from_sources(mapped(expand_folders(paths), [](const std::string& path) { return Source{path}; }), options);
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

std::vector<Sequence> Corpus::sentences(std::size_t begin, std::size_t end) const {
  std::vector<Sequence> found;
  for (std::size_t i = begin; i < end; ++i) {
    if (i == begin || (marks()[i] & Mark::start_boundary) != 0) found.emplace_back();
    found.back().push_back(tokens()[i]);
  }
  return found;
}

std::string Corpus::line_at(std::size_t position) const {
  constexpr std::size_t reach = 20;
  const File& file = file_at(position);
  const std::size_t line = place(position).line - file.first_line + 1;
  const std::size_t begin =
      std::max<std::size_t>(line > 1 ? file.line_starts[line - 2] : file.begin, position - std::min(position, reach));
  const std::size_t end =
      std::min<std::size_t>(line <= file.line_starts.size() ? file.line_starts[line - 1] : file.end, position + reach);
  if (file.text.empty()) return vocabulary().join(tokens().subspan(begin, end - begin));
  const Extent words{file.extents[begin - file.begin].begin, file.extents[end - 1 - file.begin].end};
  return std::string(words.in(file.text));
}

const Corpus::File& Corpus::file_at(std::size_t position) const {
  const auto file = std::ranges::upper_bound(files(), position, {}, &File::end);
  if (file == files().end()) refuse("the corpus has no position {}", position);
  return *file;
}

Corpus::Place Corpus::place(std::size_t position) const {
  const File& file = file_at(position);
  return {file.name, count_up_to(file.line_starts, position) + file.first_line};
}

}  // namespace maxorder
