#include "src/corpus/phrases.hpp"

#include <algorithm>
#include <utility>

#include "maxorder/support/error.hpp"
#include "src/corpus/unicode.hpp"

namespace maxorder {
namespace {

constexpr std::size_t most_steps = 1'000'000;
/// Each level of the search is a call.
constexpr std::size_t longest_path = 2000;

std::uint64_t key_of(Token left, Token right) {
  return std::uint64_t{static_cast<std::uint32_t>(left)} << 32 | static_cast<std::uint32_t>(right);
}

}  // namespace

std::vector<Sequence> Phrases::ways_to_write(std::string_view phrase) {
  Reading reading = reader_.read(phrase);
  if (reading.tokens.empty()) return {};
  if (corpus_.vocabulary().kind() == Tokens::words) {
    Lattice lattice(corpus_.vocabulary(), reading, Lattice::Unknown::whole);
    add_overhangs(lattice);
    if (!lattice.is_plain()) {
      std::vector<Sequence> paths;
      Sequence path;
      steps_ = 0;
      add_paths(lattice, 0, path, paths);
      return paths;
    }
  }
  if (std::ranges::count(reading.tokens, unknown_token) > 0) return {};
  return {std::move(reading.tokens)};
}

/// Adds arcs for the tokens that begin before the phrase does, or end after it.
void Phrases::add_overhangs(Lattice& lattice) {
  const std::string_view letters = lattice.letters;
  const bool opens = unicode::starts_unspaced(letters);
  const bool closes = unicode::ends_unspaced(letters);
  if (!opens && !closes) return;
  const Vocabulary& vocabulary = corpus_.vocabulary();
  if (suffixes_.empty()) {
    for (Token token = 0; std::cmp_less(token, vocabulary.size()); ++token) {
      const std::string_view word = vocabulary.spelling(token);
      for (std::size_t at = 0; at < word.size() && unicode::starts_unspaced(word); unicode::next(word, at))
        suffixes_.push_back({word.substr(at), token, at == 0});
    }
    std::ranges::sort(suffixes_, {}, [](const Suffix& suffix) { return std::pair(suffix.letters, suffix.token); });
  }

  const auto end = static_cast<std::uint32_t>(letters.size());
  for (std::size_t next = 0; next < end;) {
    const auto at = static_cast<std::uint32_t>(next);
    unicode::next(letters, next);
    const std::string_view head = letters.substr(0, next);
    for (auto suffix = std::ranges::lower_bound(suffixes_, head, {}, &Suffix::letters);
         suffix != suffixes_.end() && suffix->letters == head; ++suffix)
      if (!suffix->is_whole) lattice.arcs.push_back({0, static_cast<std::uint32_t>(next), suffix->token});
    const std::string_view rest = letters.substr(at);
    for (auto suffix = std::ranges::upper_bound(suffixes_, rest, {}, &Suffix::letters);
         suffix != suffixes_.end() && suffix->letters.starts_with(rest); ++suffix)
      if (suffix->is_whole || at == 0) lattice.arcs.push_back({at, end, suffix->token});
  }
  std::ranges::stable_sort(lattice.arcs, {}, &Lattice::Arc::from);
}

bool Phrases::can_follow(Token left, Token right) {
  const std::span<const Token> tokens = corpus_.tokens();
  if (pairs_.empty())
    for (std::size_t i = 1; i < tokens.size(); ++i) pairs_.emplace(key_of(tokens[i - 1], tokens[i]), true);
  return pairs_.contains(key_of(left, right));
}

void Phrases::add_paths(const Lattice& lattice, std::uint32_t offset, Sequence& path, std::vector<Sequence>& paths) {
  if (++steps_ > most_steps || path.size() > longest_path)
    throw LimitError("a forbidden phrase is too long, or splits into words in too many ways; shorten it");
  if (offset == lattice.letters.size()) return paths.push_back(path);
  for (auto arc = std::ranges::lower_bound(lattice.arcs, offset, {}, &Lattice::Arc::from);
       arc != lattice.arcs.end() && arc->from == offset; ++arc) {
    if (arc->token == unknown_token || (!path.empty() && !can_follow(path.back(), arc->token))) continue;
    path.push_back(arc->token);
    add_paths(lattice, arc->to, path, paths);
    path.pop_back();
  }
}

}  // namespace maxorder
