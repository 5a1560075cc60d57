#pragma once

#include <memory>

#include "maxorder/models/grammar/tagged.hpp"

namespace maxorder {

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

}  // namespace maxorder
