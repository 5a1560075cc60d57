#include "maxorder/applications/attribution.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "src/support/hash.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr int highest_order = 5;
/// Of an author with far more text than the smallest, so many pieces are taken, evenly spread.
constexpr std::size_t most_pieces = 200;

/// By token, its frequency when every author counts the same. `unknown_token` stands for all but the commonest.
HashMap<Token, double> background(const std::vector<Sequence>& works, int common_tokens) {
  std::map<Token, double> shares;
  for (const Sequence& work : works)
    for (const Token token : work) shares[token] += 1 / static_cast<double>(work.size() * works.size());
  std::vector<std::pair<Token, double>> ranked(shares.upper_bound(unknown_token), shares.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<Token, double>::second);
  ranked.resize(std::min(ranked.size(), static_cast<std::size_t>(common_tokens)));
  HashMap<Token, double> common(ranked.begin(), ranked.end());
  double rest = 1;
  for (const auto& [token, share] : ranked) rest -= share;
  common[unknown_token] = std::max(rest, 1e-6);
  return common;
}

/// The distinct n-grams of the text, as a tree, so that a piece is counted with no table of its own.
class Grams {
 public:
  Grams(std::span<const Token> text, std::size_t longest) : longest_(longest) {
    for (std::size_t begin = 0; begin < text.size(); ++begin)
      for (std::uint32_t node = 0; const Token token : text.subspan(begin, std::min(longest, text.size() - begin)))
        node = children_.try_emplace({node, token}, children_.size() + 1).first->second;
  }

  /// By node; the root has the size.
  std::vector<double> count(std::span<const Token> piece) const {
    std::vector<double> counts(children_.size() + 1);
    counts[0] = static_cast<double>(piece.size());
    for (std::size_t begin = 0; begin < piece.size(); ++begin)
      for (std::uint32_t node = 0; const Token token : piece.subspan(begin, std::min(longest_, piece.size() - begin))) {
        const auto child = children_.find({node, token});
        if (child == children_.end()) break;
        ++counts[node = child->second];
      }
    return counts;
  }

  std::uint32_t node(std::span<const Token> gram) const {
    std::uint32_t at = 0;
    for (const Token token : gram) at = children_.at({at, token});
    return at;
  }

 private:
  std::size_t longest_;
  HashMap<std::pair<std::uint32_t, Token>, std::uint32_t> children_;  // by parent and token
};

}  // namespace

Attribution attribute(const std::vector<Author>& authors, std::span<const Token> given,
                      const AttributionOptions& options) {
  if (authors.size() < 2) refuse("attribution needs at least two authors");
  if (given.empty()) refuse("the text to attribute holds no tokens");
  if (options.order < 0 || options.order > highest_order || options.common_tokens < 1 || !(options.smoothing > 0))
    refuse("attribution takes an order from 0 to {}, some common tokens, and smoothing above 0", highest_order);
  std::vector<Sequence> works;
  for (const Author& author : authors) {
    Sequence& work = works.emplace_back();
    for (const Sequence& own : author.texts) work.insert(work.end(), own.begin(), own.end());
    if (work.empty()) refuse("there is no text by {}", author.name);
  }
  const HashMap<Token, double> common = background(works, options.common_tokens);
  Sequence text(given.begin(), given.end());
  const auto is_rare = [&](Token token) { return !common.contains(token); };
  const auto blur = [&](Sequence& tokens) { std::ranges::replace_if(tokens, is_rare, unknown_token); };
  blur(text);
  std::ranges::for_each(works, blur);

  const auto longest = static_cast<std::size_t>(options.order) + 1;
  const Grams grams(text, longest);
  struct Seen {
    int occurrences = 0;
    /// For each size of context, its node and that with the token.
    std::vector<std::array<std::uint32_t, 2>> steps;
    std::vector<double> log_likelihoods;  // by author
  };
  std::map<Sequence, Seen> seen;
  for (std::size_t end = 1; end <= text.size(); ++end) {
    const auto gram = std::span(text).first(end).last(std::min(end, longest));
    Seen& entry = seen[{gram.begin(), gram.end()}];
    if (entry.occurrences++ > 0) continue;
    entry.log_likelihoods.resize(authors.size());
    for (std::size_t size = 1; size <= gram.size(); ++size)
      entry.steps.push_back({grams.node(gram.last(size).first(size - 1)), grams.node(gram.last(size))});
  }

  const std::size_t size = std::ranges::min(works, {}, &Sequence::size).size();
  std::vector<double> scores(authors.size());
  for (std::size_t author = 0; author < authors.size(); ++author) {
    const std::size_t pieces = std::min((works[author].size() + size - 1) / size, most_pieces);
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      const std::size_t begin = (works[author].size() - size) * piece / std::max<std::size_t>(pieces - 1, 1);
      const std::vector<double> counts = grams.count(std::span(works[author]).subspan(begin, size));
      for (auto& [gram, entry] : seen) {
        double probability = common.at(gram.back());
        for (const auto& [context, whole] : entry.steps)
          probability = (counts[whole] + options.smoothing * probability) / (counts[context] + options.smoothing);
        const double share = entry.occurrences * std::log(probability) / static_cast<double>(pieces);
        entry.log_likelihoods[author] += share;
        scores[author] += share / static_cast<double>(text.size());
      }
    }
  }

  std::vector<std::size_t> order(authors.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t author) { return scores[author]; });
  Attribution result;
  for (const std::size_t author : order) result.ranking.push_back({authors[author].name, scores[author]});
  for (const auto& [gram, entry] : seen)
    result.phrases.push_back(
        {gram, entry.occurrences, entry.log_likelihoods[order[0]] - entry.log_likelihoods[order[1]]});
  std::ranges::stable_sort(result.phrases, std::greater(), &Attribution::Phrase::weight);
  return result;
}

}  // namespace maxorder
