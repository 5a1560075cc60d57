#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include "maxorder/corpus/token.hpp"
#include "maxorder/support/memory.hpp"
#include "src/corpus/sentences.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/interner.hpp"
#include "src/support/job.hpp"

namespace maxorder {

/// A text as tokens, with the bytes that each came from.
struct Tokenized {
  Buffer<Token> tokens;
  Buffer<Extent> extents;
};

/// Splits texts into tokens, which it numbers in order of first appearance.
class Tokenizer {
 public:
  /// With `unwraps`, a word goes on in the next line after a soft hyphen, and between two letters of a script without
  /// spaces.
  explicit Tokenizer(Tokens kind, bool unwraps = false) : kind_(kind), unwraps_(unwraps && kind == Tokens::words) {
    UErrorCode status = U_ZERO_ERROR;
    if (kind == Tokens::words) breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    if (kind == Tokens::chars)
      breaks_.reset(icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
    unicode::check(status);
  }

  Tokenized split(std::string_view text) {
    Tokenized result;
    const std::size_t expected = kind_ == Tokens::chars ? text.size() : text.size() / 5;
    result.tokens.reserve(expected);
    result.extents.reserve(expected);
    if (kind_ == Tokens::chars)
      split_characters(text, result);
    else
      split_at_space(text, result);
    return result;
  }

  Interner& spellings() { return spellings_; }

 private:
  static Extent extent(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }

  /// Whether the white space at `end` is a line end inside a word.
  static bool wraps_word(std::string_view text, std::size_t end) {
    if (U8_IS_SINGLE(text[end - 1])) return false;
    const std::size_t next = unicode::skip_space(text, end);
    const std::string_view before = text.substr(0, end);
    const std::string_view space = text.substr(end, next - end);
    if (next == text.size() || std::ranges::count(space, '\n') != 1) return false;
    return before.ends_with("\u00ad") ||
           (space.ends_with('\n') && unicode::ends_unspaced(before) && unicode::starts_unspaced(text.substr(next)));
  }

  /// A chunk without the typography that would change where ICU finds its words.
  struct PlainChunk {
    explicit PlainChunk(std::string_view chunk) {
      sources.reserve(chunk.size());
      for (std::size_t end = 0; end < chunk.size();) {
        const std::size_t begin = end;
        const UChar32 character = unicode::next(chunk, end);
        if (unicode::is_invisible(character) || unicode::is_space(character)) continue;
        // ICU keeps the italic `_very_` whole, and also `swift.Nor`.
        if (character == '_' || (is_terminal(character) && !is_between_digits(chunk, begin, end)))
          text += ' ';
        else if (unicode::is_apostrophe(character))
          text += '\'';
        else
          text += chunk.substr(begin, end - begin);
        sources.resize(text.size(), extent(begin, end));
      }
    }

    static bool is_between_digits(std::string_view chunk, std::size_t begin, std::size_t end) {
      return u_isdigit(unicode::last(chunk.substr(0, begin))) != 0 && u_isdigit(unicode::first(chunk, end)) != 0;
    }

    std::string text;
    std::vector<Extent> sources;  // by byte, the character of the chunk that it stands for
  };

  /// "1,000", "1'000" and the Indian "1,00,000" lose their separators. "1,5" may be a fraction, and does not.
  static void ungroup_digits(std::string& word) {
    const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
    int digits = 0;  // from here to the next other sign
    bool is_grouped = false;
    for (std::size_t i = word.size(); i-- > 1;) {
      if (is_digit(word[i])) {
        ++digits;
        continue;
      }
      const bool is_separator = (word[i] == ',' || word[i] == '\'') && is_digit(word[i - 1]);
      is_grouped = is_separator && (digits == 3 || (digits == 2 && is_grouped));
      if (is_grouped) word[i] = '\0';
      digits = 0;
    }
    std::erase(word, '\0');
  }

  struct Piece {
    Token token;
    Extent extent;
  };

  void split_at_space(std::string_view text, Tokenized& result) {
    for (std::size_t begin = 0, end = 0; (begin = unicode::skip_space(text, end)) < text.size();) {
      end = unicode::find_space(text, begin);
      while (unwraps_ && wraps_word(text, end)) end = unicode::find_space(text, unicode::skip_space(text, end));
      append(text.substr(begin, end - begin), begin, result);
    }
  }

  /// A line end, with the blanks before it and the blank lines after it, is one space.
  void split_characters(std::string_view text, Tokenized& result) {
    for_each_segment(text, [&](std::size_t begin, std::size_t end) {
      if (text[begin] != '\n') return append(text.substr(begin, end - begin), begin, result);
      while (!result.tokens.empty() &&
             unicode::skip_space(text.substr(0, begin), result.extents.back().begin) == begin) {
        begin = result.extents.back().begin;
        result.tokens.pop_back();
        result.extents.pop_back();
      }
      if (result.tokens.empty()) return;
      append(" ", begin, result);
      result.extents.back() = extent(begin, end);
    });
  }

  void append(std::string_view chunk, std::size_t offset, Tokenized& result) {
    checkpoint_at(result.tokens.size());
    if (kind_ == Tokens::raw) {
      result.tokens.push_back(static_cast<Token>(spellings_.add(chunk)));
      result.extents.push_back(extent(offset, offset + chunk.size()));
      return;
    }
    const std::size_t id = chunks_.add(chunk);
    if (id + 1 == first_piece_.size()) {
      if (kind_ == Tokens::words)
        find_words(chunk);
      else
        pieces_.push_back({static_cast<Token>(spellings_.add(unicode::compose(chunk))), extent(0, chunk.size())});
      first_piece_.push_back(pieces_.size());
    }
    for (std::size_t i = first_piece_[id]; i < first_piece_[id + 1]; ++i) {
      result.tokens.push_back(pieces_[i].token);
      result.extents.push_back(extent(offset + pieces_[i].extent.begin, offset + pieces_[i].extent.end));
    }
  }

  void find_words(std::string_view chunk) {
    if (std::ranges::all_of(chunk, [](char byte) { return unicode::is_ascii_letter(byte); }))
      return pieces_.push_back({static_cast<Token>(spellings_.add(unicode::fold(chunk))), extent(0, chunk.size())});
    const PlainChunk plain(chunk);
    for_each_segment(plain.text, [&](std::size_t begin, std::size_t end) {
      if (breaks_->getRuleStatus() < UBRK_WORD_NONE_LIMIT) return;
      std::string word = unicode::fold(std::string_view(plain.text).substr(begin, end - begin));
      ungroup_digits(word);
      if (word.empty()) return;
      pieces_.push_back(
          {static_cast<Token>(spellings_.add(word)), {plain.sources[begin].begin, plain.sources[end - 1].end}});
    });
  }

  void for_each_segment(std::string_view text, const auto& visit) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUTextPointer view(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
    breaks_->setText(view.getAlias(), status);
    unicode::check(status);
    for (std::int32_t begin = breaks_->first(), end = 0; (end = breaks_->next()) != icu::BreakIterator::DONE;
         begin = end)
      visit(static_cast<std::size_t>(begin), static_cast<std::size_t>(end));
  }

  Tokens kind_;
  bool unwraps_;
  std::unique_ptr<icu::BreakIterator> breaks_;
  Interner spellings_;
  // A chunk is what stands between white space. No word spans two, so ICU needs to see each distinct chunk only once.
  Interner chunks_;
  Buffer<Piece> pieces_;
  Buffer<std::size_t> first_piece_{0};
};

}  // namespace maxorder
