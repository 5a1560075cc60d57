#pragma once

#include <cstdint>
#include <map>

#include "maxorder/models/grammar/tagged.hpp"
#include "maxorder/request/request.hpp"

namespace maxorder {

/// Grammar from one corpus, words from another: a sentence's parts of speech become unary constraints.
class Templates {
 public:
  struct Sample {
    Sequence tokens;
    std::vector<std::string> tags;
    double log_template;  ///< The template's share of the grammar's sentences of the lengths asked for.
    double log_words;     ///< The probability of the words, given the template.
  };

  /// `problem` is a request on the corpus of `words`. A word fits a tag that a quarter or more of its occurrences have.
  Templates(const Tagged& grammar, const Tagged& words, Problem problem);

  /// Draws again where a template has no solution. Throws NoSolution if none has.
  Sample sample(std::uint64_t seed, std::uint64_t index);

 private:
  struct Template {
    std::vector<std::string> tags;
    double count;
    bool fails = false;
  };

  Problem problem_;
  std::map<std::string, Sequence> words_;  // by tag
  std::vector<Template> templates_;
  std::vector<std::size_t> sentences_;  // the template of each
  std::size_t failing_ = 0;
};

}  // namespace maxorder
