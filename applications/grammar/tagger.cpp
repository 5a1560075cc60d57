#include <array>

#include "maxorder/applications/grammar.hpp"
#include "src/support/hash.hpp"
#include "src/support/parallel.hpp"
#include "src/support/random.hpp"

namespace maxorder {
namespace {

constexpr int rounds = 8;
constexpr std::size_t held_out = 10;

using Features = std::array<std::size_t, 15>;

/// Of the word at `index` of a sentence that spans [begin, end), where the tags before it are known.
Features features(const Corpus& corpus, std::size_t begin, std::size_t end, std::size_t index,
                  const std::vector<int>& tags) {
  const auto word = [&](std::size_t at) {
    return at >= begin && at < end ? corpus.vocabulary().spelling(corpus.tokens()[at]) : "";
  };
  const auto last = [&](std::size_t at, std::size_t size) {
    return Hash()(word(at).substr(word(at).size() - std::min(size, word(at).size())));
  };
  const auto tag = [&](std::size_t back) {
    return index >= begin + back ? static_cast<std::size_t>(tags[index - back]) + 1 : 0;
  };
  const auto whole = [&](std::size_t at) { return Hash()(word(at)); };
  // A capital inside a sentence marks a name.
  const Corpus::File& file = corpus.file_at(index);
  const bool is_name = index > begin && !file.text.empty() &&
                       !word(index).starts_with(file.text[file.extents[index - file.begin].begin]);
  const std::size_t own = whole(index);
  Features found{};
  std::size_t* next = found.data();
  const auto add = [&](std::initializer_list<std::size_t> group) { next = std::ranges::copy(group, next).out; };
  add({0, own, last(index, 1), last(index, 2), last(index, 3), last(index, 4), Hash()(word(index).substr(0, 2))});
  add({tag(1), 4099 * tag(2) + tag(1), own + tag(1)});
  add({whole(index - 1), whole(index + 1), last(index + 1, 3), whole(index + 2)});
  add({is_name ? 1U : 0U});
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = Hash()(std::array{i, found[i]});
  return found;
}

}  // namespace

class Tagger::Perceptron {
 public:
  explicit Perceptron(std::size_t tags) : tags_(tags) {}

  int guess(const Features& given) const {
    thread_local std::vector<float> scores;
    scores.assign(tags_, 0);
    for (const std::size_t feature : given)
      if (const auto row = rows_.find(feature); row != rows_.end())
        for (std::size_t tag = 0; tag < tags_; ++tag) scores[tag] += weights_[row->second + tag];
    return static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  }

  /// Returns its guess from before.
  int learn(const Features& given, int truth) {
    const int guessed = guess(given);
    ++time_;
    for (const std::size_t feature : std::span(given).first(guessed == truth ? 0 : given.size())) {
      const std::size_t row = rows_.try_emplace(feature, weights_.size()).first->second;
      weights_.resize(rows_.size() * tags_);
      timed_.resize(weights_.size());
      for (const auto& [tag, change] : {std::pair(truth, 1.0F), std::pair(guessed, -1.0F)}) {
        weights_[row + static_cast<std::size_t>(tag)] += change;
        timed_[row + static_cast<std::size_t>(tag)] += time_ * change;
      }
    }
    return guessed;
  }

  void average() {
    for (std::size_t i = 0; i < weights_.size(); ++i) weights_[i] -= static_cast<float>(timed_[i] / time_);
  }

 private:
  std::size_t tags_;
  HashMap<std::size_t, std::size_t> rows_;
  std::vector<float> weights_;
  std::vector<double> timed_;  // each change, times when it was made
  double time_ = 0;
};

Tagger::Tagger(const Tagged& examples) : tag_names_(examples.tag_names) {
  auto perceptron = std::make_shared<Perceptron>(tag_names_.size());
  const std::vector<std::size_t> bounds = examples.sentence_bounds();
  std::vector<std::size_t> training;
  std::vector<std::size_t> tests;
  for (std::size_t sentence = 0; sentence + 1 < bounds.size(); ++sentence)
    (sentence % held_out == held_out - 1 ? tests : training).push_back(sentence);
  std::vector<int> guesses(examples.tags.size());
  Random random(0, 0);
  for (int round = 0; round < rounds; ++round)
    for (std::size_t left = training.size(); left > 0; --left) {
      checkpoint("training the tagger", static_cast<std::uint64_t>(round), rounds);
      std::swap(training[left - 1], training[random.bits() % left]);
      const std::size_t begin = bounds[training[left - 1]];
      const std::size_t end = bounds[training[left - 1] + 1];
      for (std::size_t i = begin; i < end; ++i)
        guesses[i] = perceptron->learn(features(examples.corpus, begin, end, i, guesses), examples.tags[i]);
    }
  perceptron->average();
  perceptron_ = perceptron;

  double right = 0;
  double words = 0;
  for (const std::size_t sentence : tests)
    for (std::size_t i = bounds[sentence]; i < bounds[sentence + 1]; ++i, ++words) {
      guesses[i] = perceptron->guess(features(examples.corpus, bounds[sentence], bounds[sentence + 1], i, guesses));
      right += guesses[i] == examples.tags[i] ? 1 : 0;
    }
  if (words > 0) accuracy_ = right / words;
}

Tagged Tagger::tag(const Corpus& corpus) const {
  Tagged tagged{corpus, tag_names_, std::vector<int>(corpus.tokens().size())};
  const std::vector<std::size_t> bounds = tagged.sentence_bounds();
  in_parallel(bounds.size() - 1, 256, [&](std::size_t sentence) {
    for (std::size_t i = bounds[sentence]; i < bounds[sentence + 1]; ++i)
      tagged.tags[i] = perceptron_->guess(features(corpus, bounds[sentence], bounds[sentence + 1], i, tagged.tags));
  });
  return tagged;
}

}  // namespace maxorder
