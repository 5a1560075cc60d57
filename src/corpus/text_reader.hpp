#pragma once

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <string_view>
#include <utility>

#include "maxorder/corpus/vocabulary.hpp"
#include "src/corpus/compounds.hpp"
#include "src/corpus/tokenizer.hpp"
#include "src/corpus/unicode.hpp"

namespace maxorder {

/// Reads texts as the tokens of a corpus. It remembers the words that it has met, so it serves one thread.
class TextReader {
 public:
  explicit TextReader(Vocabulary vocabulary) : vocabulary_(std::move(vocabulary)), tokenizer_(vocabulary_.kind()) {}

  Reading read(std::string_view text) {
    const bool are_words = vocabulary_.kind() == Tokens::words;
    Tokenized split = are_words ? split_words(text) : tokenizer_.split(text);
    const std::vector<Hyphen> hyphens = are_words ? join_hyphenated(text, split) : std::vector<Hyphen>();
    const auto& [words, extents] = split;
    Reading reading;
    reading.tokens.reserve(words.size());
    reading.extents.reserve(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (reading.hyphenated.size() < hyphens.size() && hyphens[reading.hyphenated.size()].word == i)
        reading.hyphenated.push_back(static_cast<std::uint32_t>(reading.tokens.size()));
      const Token token = known(words[i]);
      if (are_words && token == unknown_token) {
        const std::string_view letters = tokenizer_.spellings()[words[i]];
        if (add_parts(letters, extents[i], reading)) continue;
        reading.unknown_words.emplace_back(letters);
      }
      reading.tokens.push_back(token);
      reading.extents.push_back(extents[i]);
    }
    return reading;
  }

 private:
  /// From the tokenizer's number for a word to the vocabulary's.
  Token known(Token word) {
    for (auto id = static_cast<std::uint32_t>(known_.size()); id < tokenizer_.spellings().size(); ++id)
      known_.push_back(vocabulary_.find(tokenizer_.spellings()[id]));
    return known_[static_cast<std::size_t>(word)];
  }

  Tokenized split_words(std::string_view text) {
    Tokenized words = tokenizer_.split(text);
    if (text.find(unicode::zero_width_space) == std::string_view::npos) return words;
    // A zero-width space is nothing inside a word of the corpus. Elsewhere it stands for spaces of as many bytes.
    std::string spaced(text);
    for (std::size_t i = 0; i < words.tokens.size(); ++i) {
      if (known(words.tokens[i]) != unknown_token) continue;
      const std::string word(words.extents[i].in(text));
      spaced.replace(words.extents[i].begin, word.size(),
                     boost::replace_all_copy(word, unicode::zero_width_space, "   "));
    }
    return tokenizer_.split(spaced);
  }

  /// Returns the hyphens that are left.
  std::vector<Hyphen> join_hyphenated(std::string_view text, Tokenized& words) {
    Draft draft(text, words);
    draft.join([&](std::span<const Token> parts) {
      const std::string letters = letters_of(parts, tokenizer_.spellings());
      if (vocabulary_.find(letters) == unknown_token) return unknown_token;
      return static_cast<Token>(tokenizer_.spellings().add(letters));
    });
    return std::move(draft.hyphens);
  }

  /// Reads "today" as two words, if the corpus only has "to-day". The first of them stands for all the bytes.
  bool add_parts(std::string_view letters, Extent extent, Reading& reading) const {
    const auto breaks = vocabulary_.compounds().breaks(letters);
    if (breaks.empty()) return false;
    Sequence parts;
    std::size_t begin = 0;
    for (const std::size_t end : breaks)
      parts.push_back(vocabulary_.find(letters.substr(0, end).substr(std::exchange(begin, end))));
    parts.push_back(vocabulary_.find(letters.substr(begin)));
    if (std::ranges::count(parts, unknown_token) > 0) return false;
    for (const Token part : parts) {
      reading.tokens.push_back(part);
      reading.extents.push_back(extent);
      extent.begin = extent.end;
    }
    return true;
  }

  Vocabulary vocabulary_;
  Tokenizer tokenizer_;
  Sequence known_;
};

}  // namespace maxorder
