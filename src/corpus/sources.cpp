#include <algorithm>

#include "src/corpus/compounds.hpp"
#include "src/corpus/contents.hpp"
#include "src/corpus/files.hpp"
#include "src/corpus/sentences.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr double least_weight = 1e-9;
constexpr double greatest_weight = 1e9;

void check_weight(std::string_view name, double weight) {
  if (weight != 0 && !(weight >= least_weight && weight <= greatest_weight))
    refuse("the weight of {} must be 0, or from {:g} to {:g}", name, least_weight, greatest_weight);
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
  explicit Reader(CorpusOptions options) : options_(std::move(options)) {}

  Contents read(const std::vector<Source>& sources) && {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      checkpoint("reading the corpus", i, sources.size());
      add_source(sources[i], i);
    }
    // Whether a hyphen joins two words depends on all the files.
    auto drafts = mapped(parts_, [](Part& part) { return Draft(part.file.text, part.words); });
    Compounds compounds = prose_ ? Compounds(drafts, tokenizer_.spellings()) : Compounds();
    for (Part& part : parts_) finish(std::move(part));
    contents_.marks.back() |= Mark::closes_passage;
    contents_.vocabulary.emplace(options_.tokens, rank(), std::move(compounds));
    return std::move(contents_);
  }

 private:
  struct Part {
    Corpus::File file;
    Tokenized words = {};
    Offsets sequences = {};
  };

  void add_source(const Source& source, std::size_t index) {
    Corpus::File file{.name = display_name(source.name), .weight = source.weight, .source = index};
    check_weight(file.name, file.weight);
    std::string text =
        source.text ? decode(*source.text, options_.encoding, file.name) : read_text(source.name, options_.encoding);
    if ((bytes_ += text.size()) > max_text_bytes)
      refuse<LimitError>("the corpus is larger than {} MB, the limit", max_text_bytes >> 20);

    const std::vector<std::string_view> books = prose_ ? books_in(text) : std::vector<std::string_view>{text};
    const bool is_one_book = books.size() == 1 && books[0].size() == text.size();
    if (!(is_one_book ? add_part(file, std::move(text)) : add_books(file, text, books)))
      refuse("{} is empty: it holds no tokens", file.name);
  }

  /// Adds the books, and protects what stands around them. Says whether any has a token.
  bool add_books(Corpus::File file, std::string_view text, const std::vector<std::string_view>& books) {
    const double weight = file.weight;
    const char* done = text.data();
    const auto add_until = [&](const char* end, double own_weight) {
      const std::string_view part(std::exchange(done, end), end);
      file.weight = own_weight;
      const bool has_tokens = add_part(file, std::string(part));
      file.first_line += static_cast<std::size_t>(std::ranges::count(part, '\n'));
      return has_tokens;
    };
    bool has_tokens = false;
    for (const std::string_view book : books) {
      add_until(book.data(), 0);
      has_tokens |= add_until(book.data() + book.size(), weight);
    }
    add_until(text.data() + text.size(), 0);
    return has_tokens;
  }

  bool add_part(const Corpus::File& file, std::string text) {
    Part part{file, tokenizer_.split(text), sequence_starts(text, split_)};
    if (options_.tokens == Tokens::chars) drop_separators(text, part.sequences, part.words);
    if (part.words.tokens.empty()) return false;
    if (prose_) contents_.texts.emplace_back(text.size(), "the corpus");
    part.file.text = std::move(text);
    if (prose_)
      parts_.push_back(std::move(part));
    else
      finish(std::move(part));
    return true;
  }

  void finish(Part part) {
    auto& [files, tokens, all_marks, vocabulary, texts] = contents_;
    Corpus::File& file = part.file;
    file.begin = tokens.size();
    if (tokens.empty())
      tokens = std::move(part.words.tokens);
    else
      extend(tokens, part.words.tokens);
    file.end = tokens.size();
    all_marks.resize(file.end, 0);

    const std::span<std::uint8_t> marks = std::span(all_marks).subspan(file.begin);
    const Offsets sequences = token_indices(part.sequences, part.words.extents);
    mark(marks, sequences, Mark::opens_sequence | Mark::start_boundary, Mark::end_boundary);
    if (prose_)
      mark(marks, token_indices(sentence_starts(file.text), part.words.extents), Mark::start_boundary,
           Mark::end_boundary);
    else
      mark(marks, sequences, Mark::opens_passage, Mark::closes_passage);
    if (files.empty() || files.back().source != file.source) {
      marks.front() |= Mark::opens_passage;
      if (file.begin > 0) all_marks[file.begin - 1] |= Mark::closes_passage;
    }

    file.line_starts = token_indices(line_starts(file.text), part.words.extents);
    for (std::uint32_t& start : file.line_starts) start += static_cast<std::uint32_t>(file.begin);
    if (prose_)
      file.extents = std::move(part.words.extents);
    else
      std::string().swap(file.text);
    files.push_back(std::move(file));
  }

  /// Renumbers the tokens by frequency, so that Gecode's domains stay few ranges. What is only protected comes last,
  /// and changes no other number.
  Strings rank() {
    Strings spellings = std::move(tokenizer_.spellings()).take_strings();
    std::vector<std::uint32_t> counts(spellings.size());
    std::vector<std::uint32_t> order;
    const auto list = [&](bool learnt) {
      for (const Corpus::File& file : contents_.files)
        for (std::size_t i = file.begin; i < file.end && (file.weight > 0) == learnt; ++i)
          if (const auto id = static_cast<std::uint32_t>(contents_.tokens[i]); counts[id]++ == 0) order.push_back(id);
    };
    list(/*learnt=*/true);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t id) { return counts[id]; });
    list(/*learnt=*/false);

    Sequence ranks(spellings.size());
    for (Token rank = 0; const std::uint32_t id : order) ranks[id] = rank++;
    spellings.reorder(order);
    for (Token& token : contents_.tokens) token = ranks[static_cast<std::size_t>(token)];
    return spellings;
  }

  CorpusOptions options_;
  bool prose_ = options_.tokens == Tokens::words;
  Split split_ = options_.split.value_or(prose_ ? Split::file : Split::line);
  Tokenizer tokenizer_{options_.tokens, /*unwraps=*/split_ != Split::line};
  std::size_t bytes_ = 0;
  std::vector<Part> parts_;  // of words, until their hyphens are settled
  Contents contents_;
};

}  // namespace

Corpus Corpus::from_sources(const std::vector<Source>& sources, const CorpusOptions& options) {
  if (std::ranges::all_of(sources, [](const Source& source) { return source.weight == 0; }))
    refuse("a corpus needs at least one text to learn from");
  return Corpus(Reader(options).read(sources));
}

Corpus Corpus::from_sequences(const Vocabulary& vocabulary, const std::vector<Sequences>& files) {
  Contents data;
  data.vocabulary = vocabulary;
  for (const Sequences& given : files) {
    check_weight(given.name, given.weight);
    File& file = data.files.emplace_back(
        File{.name = given.name, .weight = given.weight, .begin = data.tokens.size(), .source = data.files.size()});
    for (const Sequence& line : given.lines) {
      for (const Token token : line) vocabulary.check(token);
      extend(data.tokens, line);
      data.marks.resize(data.tokens.size(), 0);
      file.line_starts.push_back(static_cast<std::uint32_t>(data.tokens.size()));
      if (line.empty()) continue;
      data.marks.end()[-std::ssize(line)] |= Mark::opens_passage | Mark::opens_sequence | Mark::start_boundary;
      data.marks.back() |= Mark::closes_passage | Mark::end_boundary;
    }
    file.end = data.tokens.size();
  }
  if (std::ranges::all_of(data.files, [](const File& file) { return file.weight == 0 || file.begin == file.end; }))
    refuse("a corpus needs at least one token to learn from");
  return Corpus(std::move(data));
}

}  // namespace maxorder
