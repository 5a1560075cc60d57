#pragma once

#include <string>
#include <vector>

#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

/// The defaults were chosen by leave-one-out on the undisputed Federalist papers: see `benchmarks/federalist.cpp`.
struct AttributionOptions {
  int order = 1;            ///< Tokens of context.
  int common_tokens = 100;  ///< All rarer ones count as one, since they tell the topic and not the author.
  double smoothing = 3000;  ///< How many tokens' worth of the shorter context each estimate starts from.
};

struct Author {
  std::string name;
  std::vector<Sequence> texts;
};

struct Attribution {
  struct Score {
    std::string author;
    double score;  ///< The mean log likelihood of a token.
  };
  struct Phrase {
    Sequence tokens;  ///< With `unknown_token` for any rare one.
    int occurrences;
    double weight;  ///< The nats by which it favours the first author over the second; negative if it does the reverse.
  };

  std::vector<Score> ranking;   ///< The best first.
  std::vector<Phrase> phrases;  ///< By weight, the greatest first.
};

/// Ranks at least two authors by smoothed n-gram likelihood. More text would make any author likelier, so each is cut
/// into pieces the size of the smallest, and gets the mean of their scores.
Attribution attribute(const std::vector<Author>& authors, std::span<const Token> text,
                      const AttributionOptions& options = {});

}  // namespace maxorder
