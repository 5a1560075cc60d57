#pragma once

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "maxorder/corpus/corpus.hpp"
#include "maxorder/support/error.hpp"
#include "src/corpus/lattice.hpp"
#include "src/corpus/text_reader.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/hash.hpp"

namespace maxorder {

/// Finds the tokens that would show a reader a phrase, so that it can be forbidden. Serves one thread.
class Phrases {
 public:
  explicit Phrases(const Corpus& corpus) : corpus_(corpus), reader_(corpus.vocabulary()) {}

  /// Each way for the corpus's model to write the phrase. In a script without spaces, that is wherever its letters
  /// stand in a row, even if the first and the last token have more.
  std::vector<Sequence> ways_to_write(std::string_view phrase) {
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

 private:
  static constexpr std::size_t most_steps = 1'000'000;
  /// Each level of the search is a call.
  static constexpr std::size_t longest_path = 2000;

  /// The letters of a token from one of its characters on.
  struct Suffix {
    std::string_view letters;
    Token token;
    bool is_whole;
  };

  /// Adds arcs for the tokens that begin before the phrase does, or end after it.
  void add_overhangs(Lattice& lattice) {
    const std::string_view letters = lattice.letters;
    if (!unicode::starts_unspaced(letters) && !unicode::ends_unspaced(letters)) return;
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

  bool can_follow(Token left, Token right) {
    const std::span<const Token> tokens = corpus_.tokens();
    if (pairs_.empty())
      for (std::size_t i = 1; i < tokens.size(); ++i) pairs_.emplace(std::pair(tokens[i - 1], tokens[i]), true);
    return pairs_.contains({left, right});
  }

  void add_paths(const Lattice& lattice, std::uint32_t offset, Sequence& path, std::vector<Sequence>& paths) {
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

  Corpus corpus_;
  TextReader reader_;
  std::vector<Suffix> suffixes_;                  // sorted
  HashMap<std::pair<Token, Token>, bool> pairs_;  // of neighbours in the corpus
  std::size_t steps_ = 0;                         // for the phrase under way
};

}  // namespace maxorder
