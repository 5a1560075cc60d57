#include <cmath>

#include "maxorder/applications/grammar.hpp"
#include "maxorder/inference/ranking.hpp"
#include "maxorder/support/error.hpp"
#include "src/inference/countable.hpp"
#include "src/inference/guide.hpp"
#include "src/printing/proofreader.hpp"

namespace maxorder {
namespace {

/// Draws until the text is no copy in print either, and says whether any is not.
bool fill(const Guide& guide, const Constraints& constraints, Walk& walk) {
  constexpr int patience = 100;
  for (int tries = 0; tries < patience; ++tries) {
    guide.sample({&walk, 1});
    if (guide.automaton().proofreader().passes(walk.tokens)) return true;
  }
  const std::optional<Sequence> found = Ranking::at_random(guide.automaton(), constraints, walk.random.bits()).next();
  walk.tokens = found.value_or(Sequence());
  return found.has_value();
}

}  // namespace

Templates::Templates(const Tagged& grammar, const Tagged& words, Problem problem) : problem_(std::move(problem)) {
  std::vector<std::map<int, std::size_t>> counts(words.corpus.vocabulary().size());  // by token and tag
  for (const Corpus::File& file : words.corpus.files())
    for (std::size_t i = file.begin; i < file.end && file.weight > 0; ++i)
      ++counts[static_cast<std::size_t>(words.corpus.tokens()[i])][words.tags[i]];
  const std::vector<std::size_t> totals = words.corpus.counts();
  for (std::size_t i = 0; i < counts.size(); ++i)
    for (const auto& [tag, count] : counts[i])
      if (4 * count >= totals[i])
        words_[words.tag_names[static_cast<std::size_t>(tag)]].push_back(static_cast<Token>(i));

  const Unary& unary = problem_.constraints.unary;
  const std::vector<std::size_t> bounds = grammar.sentence_bounds();
  std::map<std::vector<std::string>, std::size_t> numbers;
  for (std::size_t sentence = 0; sentence + 1 < bounds.size(); ++sentence) {
    if (grammar.corpus.file_at(bounds[sentence]).weight == 0) continue;
    std::vector<std::string> tags;
    for (std::size_t i = bounds[sentence]; i < bounds[sentence + 1]; ++i)
      tags.push_back(grammar.tag_names[static_cast<std::size_t>(grammar.tags[i])]);
    if (std::ssize(tags) < unary.min_length() || std::ssize(tags) > unary.max_length()) continue;
    const auto [entry, added] = numbers.try_emplace(tags, templates_.size());
    if (added) templates_.push_back({tags, 0});
    ++templates_[sentences_.emplace_back(entry->second)].count;
  }
}

Templates::Sample Templates::sample(std::uint64_t seed, std::uint64_t index) {
  for (Walk walk{Random(seed, index)}; failing_ < templates_.size();) {
    Template& chosen = templates_[sentences_[walk.random.bits() % sentences_.size()]];
    if (chosen.fails) continue;
    Constraints constraints = problem_.constraints;
    constraints.unary.narrow(static_cast<int>(chosen.tags.size()));
    for (int position = 0; const std::string& tag : chosen.tags) constraints.unary.restrict(position++, words_[tag]);
    const auto guide =
        Guide::make(problem_.automaton, whole_plan(problem_.automaton, constraints), Guide::Use::sampling);
    const std::vector<Wide> masses = guide->masses();
    chosen.fails = masses.empty() || masses[0] == 0 || !fill(*guide, constraints, walk);
    failing_ += chosen.fails ? 1 : 0;
    if (chosen.fails) continue;
    return {walk.tokens, chosen.tags, std::log(chosen.count / static_cast<double>(sentences_.size())),
            problem_.log_weight(walk.tokens) - masses[0].log()};
  }
  if (templates_.empty()) throw NoSolution("no solution: the grammar has no sentence of that length");
  throw NoSolution("no solution: no sentence of the grammar can be filled",
                   {Remedy::lower("order"), Remedy::lower("length")});
}

}  // namespace maxorder
