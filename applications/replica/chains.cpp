#include <cmath>
#include <fmt/format.h>
#include <utility>

#include "maxorder/applications/replica.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {

Chains::Chains(const Vocabulary& vocabulary, const std::vector<Sequences>& sentences, int size,
               std::optional<int> max_order)
    : places_(size - 1), automaton_(build(vocabulary, sentences, max_order)) {}

Automaton Chains::build(const Vocabulary& vocabulary, const std::vector<Sequences>& sentences,
                        std::optional<int> max_order) const {
  if (places_ < 1 || places_ >= longest) refuse("a chain has from 2 to {} words", longest);
  AutomatonOptions options{.order = 1, .max_order = max_order, .highest_order = places_, .min_count = 1e-12};
  std::vector<std::string> names;
  for (Token token = 0; std::cmp_less(token, vocabulary.size() * static_cast<std::size_t>(places_)); ++token) {
    names.push_back(fmt::format("{}/{}", vocabulary.spelling(word(token)), token % places_));
    options.keys.push_back(token % places_ == 0);
  }
  // Any word of the corpus may be a key, so each sentence is learnt in every alignment.
  std::vector<Sequences> files;
  for (const Sequences& file : sentences) {
    files.push_back({file.name, {}, file.weight});
    for (const Sequence& sentence : file.lines)
      for (std::size_t shift = 0; std::cmp_less(shift, places_); ++shift)
        for (std::size_t index = shift; Token& token : files.back().lines.emplace_back(sentence))
          token = placed(token, index++);
  }
  return Automaton(
      Corpus::from_sequences({Tokens::raw, std::vector<std::string_view>(names.begin(), names.end())}, files), options);
}

double Chains::log_probability(std::span<const Token> sentence) const {
  Sequence tokens;
  for (const Token token : sentence) tokens.push_back(placed(token, tokens.size()));
  return automaton_.log_weight(tokens) + std::log(places_);  // one alignment of them all starts on a key
}

std::vector<Sequences> sentences_of(const Corpus& corpus) {
  return mapped(corpus.files(), [&](const Corpus::File& file) {
    return Sequences{file.name, corpus.sentences(file.begin, file.end), file.weight};
  });
}

}  // namespace maxorder
