#pragma once

// A hyphen may stand for a space or for nothing: "well-known" is "well known", and "to-day" is "today". The corpus
// decides. Two words with a hyphen between them are one token if it has that word in one piece anywhere.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/corpus/tokenizer.hpp"
#include "src/corpus/unicode.hpp"

namespace maxorder {

/// A hyphen between two words.
struct Hyphen {
  enum class Kind {
    plain,  ///< Alone, or before a space that was once a line end.
    line_end,
    obscured,  ///< Among other signs, such as quotes, which printing may drop.
  };
  std::size_t word;  ///< The index of the word after it.
  Kind kind;
};

/// A text of words that is being read.
struct Draft {
  Draft(std::string_view source, Tokenized& split) : text(source), words(&split) {
    const Buffer<Extent>& extents = split.extents;
    for (std::size_t i = 1; i < extents.size(); ++i)
      if (text[extents[i - 1].end] != ' ')
        if (const auto kind = hyphen_between(text, extents[i - 1], extents[i])) hyphens.push_back({i, *kind});
  }

  /// Makes one token of two with a hyphen between them, from the left, wherever `solid` gives a known one for them.
  void join(const auto& solid) {
    Buffer<Token>& tokens = words->tokens;
    Buffer<Extent>& extents = words->extents;
    std::size_t kept = 0;
    std::size_t next = 0;
    const auto keep_until = [&](std::size_t end) {
      if (kept == next) kept = next = end;
      for (; next < end; ++next, ++kept) {
        tokens[kept] = tokens[next];
        extents[kept] = extents[next];
      }
    };
    for (const auto& [word, kind] : std::exchange(hyphens, {})) {
      keep_until(word);
      const Token whole =
          kind == Hyphen::Kind::obscured ? unknown_token : solid(std::array{tokens[kept - 1], tokens[word]});
      if (whole == unknown_token) {
        hyphens.push_back({kept, kind});
        continue;
      }
      tokens[kept - 1] = whole;
      extents[kept - 1].end = extents[next++].end;
    }
    keep_until(tokens.size());
    tokens.resize(kept);
    extents.resize(kept);
  }

  std::string_view text;
  Tokenized* words;
  std::vector<Hyphen> hyphens;  ///< In order. Those that have joined two words are gone.

 private:
  static std::optional<Hyphen::Kind> hyphen_between(std::string_view text, Extent left, Extent right) {
    const std::string_view gap = Extent{left.end, right.begin}.in(text);
    bool has_signs = gap == unicode::zero_width_space;  // as good as a hyphen that may be dropped
    int hyphens = has_signs ? 1 : 0;
    for (std::size_t at = 0; at < gap.size();) {
      const UChar32 sign = unicode::next(gap, at);
      if (unicode::is_space(sign) && hyphens == 0) return std::nullopt;
      // A soft hyphen shows only at the end of a line.
      const bool shows = !unicode::is_invisible(sign);
      if (unicode::is_hyphen(sign) && (shows || (hyphens == 0 && unicode::skip_space(gap, at) > at)))
        ++hyphens;
      else if (shows && !unicode::is_space(sign))
        has_signs = true;
    }
    if (hyphens != 1) return std::nullopt;
    const UChar32 last = unicode::last(left.in(text));
    const UChar32 first = unicode::first(right.in(text));
    const bool is_range = u_isdigit(last) != 0 && u_isdigit(first) != 0;
    if (is_range || unicode::is_unspaced(last) || unicode::is_unspaced(first)) return std::nullopt;
    if (has_signs) return Hyphen::Kind::obscured;
    return gap.find('\n') == std::string_view::npos ? Hyphen::Kind::plain : Hyphen::Kind::line_end;
  }
};

/// The letters of some tokens, with nothing between them.
inline std::string letters_of(std::span<const Token> parts, const Interner& spellings) {
  std::string letters;
  for (const Token part : parts) letters += spellings[part];
  return letters;
}

/// The hyphenated words of a corpus.
class Compounds {
 public:
  Compounds() = default;

  /// Learns them, and joins those of the texts that are one token.
  Compounds(std::span<Draft> drafts, Interner& spellings) {
    add_broken_words(drafts, spellings);
    for (Draft& draft : drafts) {
      draft.join([&](std::span<const Token> parts) {
        const auto whole = spellings.find(letters_of(parts, spellings));
        if (whole) add(parts, spellings);
        return whole ? static_cast<Token>(*whole) : unknown_token;
      });
      std::size_t in_a_row = 1;
      for (std::size_t last = 0; const Hyphen& hyphen : draft.hyphens) {
        in_a_row = std::exchange(last, hyphen.word) + 1 == hyphen.word ? in_a_row + 1 : 2;
        for (std::size_t parts = 2; parts <= std::min(in_a_row, most_parts); ++parts)
          add(std::span(draft.words->tokens).subspan(hyphen.word + 1 - parts, parts), spellings);
      }
    }
  }

  /// The offsets at which the corpus hyphenates a word with these letters, in order.
  std::span<const std::uint32_t> breaks(std::string_view letters) const {
    const auto word = letters_.find(letters);
    return word ? breaks_[*word] : std::span<const std::uint32_t>();
  }

  /// If the corpus puts a hyphen between these words: whether they are parts of a word that it has in one piece too.
  std::optional<bool> is_solid(std::string_view left, std::string_view right) const {
    const auto pair = pairs_.find(pair_of(left, right));
    return pair ? std::optional<bool>(is_solid_[*pair]) : std::nullopt;
  }

  /// Calls `visit(left, right)` for each two words of which that is true.
  void for_each_solid(const auto& visit) const {
    for (std::uint32_t pair = 0; pair < pairs_.size(); ++pair) {
      const std::size_t space = pairs_[pair].find(' ');
      if (is_solid_[pair]) visit(pairs_[pair].substr(0, space), pairs_[pair].substr(space + 1));
    }
  }

 private:
  /// As in "jack-in-the-box".
  static constexpr std::size_t most_parts = 4;

  static std::string pair_of(std::string_view left, std::string_view right) {
    return (std::string(left) += ' ') += right;
  }

  /// A word that only a line end breaks may be nowhere in one piece. It is one word all the same if the corpus never
  /// hyphenates it inside a line, and one of its halves is found nowhere else.
  static void add_broken_words(std::span<const Draft> drafts, Interner& spellings) {
    std::vector<std::span<const Token>> broken;
    Interner hyphenated;
    for (const Draft& draft : drafts)
      for (const auto& [word, kind] : draft.hyphens) {
        const auto halves = std::span(draft.words->tokens).subspan(word - 1, 2);
        if (kind == Hyphen::Kind::line_end && !unicode::is_capitalised(draft.words->extents[word].in(draft.text)))
          broken.emplace_back(halves);
        else
          hyphenated.add(letters_of(halves, spellings));
      }
    if (broken.empty()) return;
    std::vector<std::int64_t> elsewhere(spellings.size());
    for (const Draft& draft : drafts)
      for (const Token token : draft.words->tokens) ++elsewhere[static_cast<std::size_t>(token)];
    for (const auto halves : broken)
      for (const Token half : halves) --elsewhere[static_cast<std::size_t>(half)];
    const auto is_fragment = [&](Token half) { return elsewhere[static_cast<std::size_t>(half)] <= 0; };
    for (const auto halves : broken)
      if (const std::string letters = letters_of(halves, spellings);
          !hyphenated.find(letters) && std::ranges::any_of(halves, is_fragment))
        spellings.add(letters);
  }

  void add(std::span<const Token> parts, const Interner& spellings) {
    const std::string letters = letters_of(parts, spellings);
    const bool is_solid = spellings.find(letters).has_value();
    const std::uint32_t word = letters_.add(letters);
    breaks_.resize(letters_.size());
    std::vector<std::uint32_t>& breaks = breaks_[word];
    std::uint32_t offset = 0;
    for (std::size_t i = 1; i < parts.size(); ++i) {
      const std::string_view left = spellings[parts[i - 1]];
      offset += static_cast<std::uint32_t>(left.size());
      if (!std::ranges::binary_search(breaks, offset)) breaks.insert(std::ranges::lower_bound(breaks, offset), offset);
      const std::uint32_t pair = pairs_.add(pair_of(left, spellings[parts[i]]));
      is_solid_.resize(pairs_.size());
      if (is_solid) is_solid_[pair] = true;
    }
  }

  Interner letters_;
  std::vector<std::vector<std::uint32_t>> breaks_;  // by letters
  Interner pairs_;                                  // with a space between them
  std::vector<bool> is_solid_;                      // by pair
};

}  // namespace maxorder
