#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "maxorder/corpus/corpus.hpp"
#include "maxorder/request/request.hpp"

namespace maxorder {

/// A corpus of words with a part of speech for each.
struct Tagged {
  Corpus corpus;
  std::vector<std::string> tag_names;
  std::vector<int> tags;  ///< By position in the corpus.

  /// Takes the universal tags, or the language's own where those are left out. Each sentence is a sequence. A
  /// contraction has the tag of its first part, and punctuation is no token. Throws InputError, with `name` and the
  /// line.
  static Tagged from_conllu(std::string_view text, const std::string& name);

  /// Where each sentence begins, and the end of the last.
  std::vector<std::size_t> sentence_bounds() const;

  bool has_given_sentences = false;  ///< Its sequences are its sentences, whatever their punctuation.
};

/// A small part-of-speech tagger: an averaged perceptron (Collins, 2002) that reads from the left.
class Tagger {
 public:
  /// Learns from nine sentences in ten.
  explicit Tagger(const Tagged& examples);

  /// The share of the words of the other sentences that it tags right; nothing if there are fewer than ten sentences.
  std::optional<double> accuracy() const { return accuracy_; }
  Tagged tag(const Corpus& corpus) const;

 private:
  class Perceptron;
  std::vector<std::string> tag_names_;
  std::shared_ptr<const Perceptron> perceptron_;
  std::optional<double> accuracy_;
};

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
