#pragma once

#include <optional>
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

}  // namespace maxorder
