#include "maxorder/automaton/no_goods.hpp"

#include <algorithm>
#include <utility>

#include "src/automaton/trie.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr int longest_anti_pattern = 12;
constexpr std::size_t most_anti_patterns = 5'000'000;
/// What a token of a no-good costs to build into the automaton, in steps of the search for it.
constexpr std::uint64_t steps_a_token = 8;

/// The same Markov model, for phrases that may stand anywhere.
AutomatonOptions unanchored(AutomatonOptions options) {
  options.start = options.end = Anchor::anywhere;
  options.forbidden.clear();
  options.tracked_copy = 0;
  return options;
}

std::span<const Trie::Node> children(const Trie::Level& level, std::uint32_t parent) {
  const auto [first, end] = std::ranges::equal_range(level.parents, parent);
  return {level.nodes.begin() + (first - level.parents.begin()), static_cast<std::size_t>(end - first)};
}

Sequence spell(const Trie& trie, std::size_t depth, std::uint32_t node) {
  Sequence tokens(depth);
  for (; depth > 0; node = trie.levels[depth--].parents[node])
    tokens[depth - 1] = trie.levels[depth].nodes[node].symbol;
  return tokens;
}

}  // namespace

std::vector<AntiPattern> anti_patterns(const Corpus& corpus, const AutomatonOptions& options, double threshold) {
  if (!(threshold > 0)) refuse("the threshold for anti-patterns must be above 0");
  AutomatonOptions model = unanchored(options);
  model.max_order = options.max_order.value_or(longest_anti_pattern);
  check(model, corpus.vocabulary());
  Trie trie(corpus, model);
  trie.levels.resize(std::max(trie.levels.size(), trie.depth + 1));

  std::vector<AntiPattern> found;
  std::vector<double> probabilities{1};  // by node of the level, of its last token
  std::vector<double> expected{0};
  for (const Corpus::File& file : corpus.files())
    expected[0] += file.weight * static_cast<double>(file.end - file.begin);
  for (std::size_t depth = 1; depth < trie.depth; ++depth) {
    const Trie::Level& level = trie.levels[depth];
    const std::vector<double> probabilities_above = std::exchange(probabilities, {});
    const std::vector<double> expected_above = std::exchange(expected, {});
    for (std::size_t i = 0; i < level.nodes.size(); ++i) {
      probabilities.push_back(level.steps.empty() ? probabilities_above[level.nodes[i].link]
                                                  : trie.steps[level.steps[i]].probability);
      expected.push_back(expected_above[level.parents[i]] * probabilities[i]);
    }
    for (std::uint32_t i = 0; i < level.nodes.size(); ++i) {
      if (level.nodes[i].is_context || expected[i] < threshold) continue;
      const auto own = children(trie.levels[depth + 1], i);
      for (const Trie::Node& next : children(level, level.nodes[i].link)) {
        const double count = expected[i] * probabilities[static_cast<std::size_t>(&next - level.nodes.data())];
        const auto symbol_of = [](const Trie::Node& node) { return node.symbol; };
        if (count < threshold || std::ranges::binary_search(own, symbol_of(next), {}, symbol_of)) continue;
        found.push_back({spell(trie, depth, i), count});
        found.back().tokens.push_back(next.symbol);
      }
      if (found.size() > most_anti_patterns)
        refuse<LimitError>("there are more than {} anti-patterns; raise the threshold", most_anti_patterns);
    }
  }
  std::ranges::stable_sort(found, std::greater(), &AntiPattern::expected);
  return found;
}

std::optional<std::vector<Sequence>> cycles(const Corpus& corpus, const AutomatonOptions& options, int period,
                                            std::uint64_t effort) {
  if (period < 1) refuse("the period of a cycle must be at least 1");
  if (period > longest_run / 2) return std::nullopt;
  AutomatonOptions model = unanchored(options);
  if (model.max_order > 2 * period) model.max_order.reset();
  const Automaton automaton(corpus, model);
  std::vector<Sequence> found;
  Sequence phrase;
  std::uint64_t steps = 0;
  const std::function<void(State)> lengthen = [&](State state) {
    for (const State target : automaton.successors(state)) {
      if (++steps > effort) return;
      phrase.push_back(automaton.symbol(target));
      std::optional<State> again = target;
      for (std::size_t i = 0; again && i < phrase.size(); ++i) again = automaton.next(*again, phrase[i]);
      if (again) {
        extend(found.emplace_back(phrase), phrase);
        steps += steps_a_token * found.back().size();
      }
      if (std::ssize(phrase) < period) lengthen(target);
      phrase.pop_back();
    }
  };
  lengthen(automaton.start());
  return steps <= effort ? std::optional(std::move(found)) : std::nullopt;
}

}  // namespace maxorder
