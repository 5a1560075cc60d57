#pragma once

// From the bytes of a corpus's sources to its tokens and their marks.

#include <optional>
#include <string_view>
#include <vector>

#include "maxorder/corpus/corpus.hpp"
#include "src/support/job.hpp"

namespace maxorder {

/// What a `Corpus` holds.
struct Contents {
  std::vector<Corpus::File> files;
  Buffer<Token> tokens;
  Buffer<std::uint8_t> marks;
  std::optional<Vocabulary> vocabulary;
  std::vector<MemoryClaim> texts;
};

Contents read_sources(const std::vector<Source>& sources, const CorpusOptions& options);

/// Throws InputError unless a file may have this weight.
void check_weight(std::string_view name, double weight);

}  // namespace maxorder
