#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maxorder/corpus/token.hpp"
#include "maxorder/corpus/vocabulary.hpp"
#include "maxorder/support/memory.hpp"

namespace maxorder {

/// What one sequence of the corpus is.
enum class Split { file, paragraph, line, sentence };

struct CorpusOptions {
  Tokens tokens = Tokens::words;
  std::optional<Split> split = {};  ///< By default `file` for words, and `line` otherwise.
  std::string encoding = {};        ///< Of the files that are not UTF-8 and have no byte-order mark.
};

/// One text of a corpus.
struct Source {
  std::string name;                      ///< The path to read, or "-" for standard input, unless there is a `text`.
  std::optional<std::string> text = {};  ///< Its bytes.
  double weight = 1;  ///< What each of its occurrences counts. At 0 it is protected from copying but not learnt from.
};

/// One file's worth of sequences that are tokens already.
struct Sequences {
  std::string name;
  std::vector<Sequence> lines;
  double weight = 1;
};

/// Flags of a corpus position.
struct Mark {
  /// No run crosses the edge of a passage: a file of words, or otherwise a sequence.
  static constexpr std::uint8_t opens_passage = 1;
  static constexpr std::uint8_t closes_passage = 2;
  static constexpr std::uint8_t opens_sequence = 4;
  static constexpr std::uint8_t start_boundary = 8;
  static constexpr std::uint8_t end_boundary = 16;
};

struct Contents;

/// Token sequences to learn from. Immutable, and cheap to copy and to share between threads.
class Corpus {
 public:
  /// A source, or one part of it: a Project Gutenberg book, or what stands around that and weighs 0.
  struct File {
    std::string name;
    double weight = 1;
    std::size_t begin = 0;  ///< Its positions in `tokens()`.
    std::size_t end = 0;
    std::size_t source = 0;                       ///< The index of its source.
    std::size_t first_line = 1;                   ///< In the source.
    std::vector<std::uint32_t> line_starts = {};  ///< For each line after the first, the first position from it on.
    std::string text = {};                        ///< Kept for words alone, to print with.
    Buffer<Extent> extents = {};                  ///< Where its words stand in `text`.
  };

  struct Place {
    std::string_view file;
    std::size_t line;  ///< From 1.
  };

  static Corpus from_text(std::string_view text, const CorpusOptions& options = {});
  static Corpus from_file(const std::string& path, const CorpusOptions& options = {});
  static Corpus from_files(const std::vector<std::string>& paths, const CorpusOptions& options = {});
  static Corpus from_sources(const std::vector<Source>& sources, const CorpusOptions& options = {});
  /// No run crosses from one of these sequences to the next. They print with spaces between their tokens.
  static Corpus from_sequences(const Vocabulary& vocabulary, const std::vector<Sequences>& files);

  const Vocabulary& vocabulary() const;
  const std::vector<File>& files() const;
  /// Every file's tokens, end to end.
  std::span<const Token> tokens() const;
  /// The `Mark` flags of each token.
  std::span<const std::uint8_t> marks() const;
  /// How many tokens are learnt from.
  std::size_t learnt_size() const;
  /// By token, its occurrences in the files that are learnt from.
  std::vector<std::size_t> counts() const;
  /// The tokens from one position to another, cut where sentences start.
  std::vector<Sequence> sentences(std::size_t begin, std::size_t end) const;

  /// The file that holds a position. Throws InputError if there is no such position.
  const File& file_at(std::size_t position) const;
  Place place(std::size_t position) const;
  /// The line that holds a position, or the part of a long one around it.
  std::string line_at(std::size_t position) const;

 private:
  explicit Corpus(Contents contents);

  std::shared_ptr<const Contents> data_;
};

}  // namespace maxorder
