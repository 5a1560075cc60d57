#include "maxorder/corpus/tokenizer.hpp"

#include <algorithm>
#include <unicode/utext.h>

#include "maxorder/corpus/unicode.hpp"

namespace maxorder {
namespace {

Extent extent(std::size_t begin, std::size_t end) {
  return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

}  // namespace

Tokenizer::Tokenizer(Tokens kind) : kind_(kind) {
  UErrorCode status = U_ZERO_ERROR;
  if (kind == Tokens::words) breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  if (kind == Tokens::chars) breaks_.reset(icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  unicode::check(status);
}

template <class Visit>
void Tokenizer::for_each_segment(std::string_view text, const Visit& visit) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer view(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  breaks_->setText(view.getAlias(), status);
  unicode::check(status);
  for (std::int32_t begin = breaks_->first(), end = 0; (end = breaks_->next()) != icu::BreakIterator::DONE; begin = end)
    visit(static_cast<std::size_t>(begin), static_cast<std::size_t>(end));
}

Tokenized Tokenizer::split(std::string_view text) {
  Tokenized result;
  const std::size_t expected = kind_ == Tokens::chars ? text.size() : text.size() / 5;
  make_room(result.tokens, expected);
  make_room(result.extents, expected);
  if (kind_ == Tokens::chars)
    split_characters(text, result);
  else
    split_at_space(text, result);
  return result;
}

void Tokenizer::split_at_space(std::string_view text, Tokenized& result) {
  for (std::size_t begin = 0, end = 0; (begin = unicode::skip_space(text, end)) < text.size();) {
    end = unicode::find_space(text, begin);
    append(text.substr(begin, end - begin), begin, result);
  }
}

/// A line end, with the blanks before it and the blank lines after it, is one space.
void Tokenizer::split_characters(std::string_view text, Tokenized& result) {
  for_each_segment(text, [&](std::size_t begin, std::size_t end) {
    if (text[begin] != '\n') return append(text.substr(begin, end - begin), begin, result);
    while (!result.tokens.empty() && unicode::skip_space(text.substr(0, begin), result.extents.back().begin) == begin) {
      begin = result.extents.back().begin;
      result.tokens.pop_back();
      result.extents.pop_back();
    }
    if (result.tokens.empty()) return;
    append(" ", begin, result);
    result.extents.back() = extent(begin, end);
  });
}

void Tokenizer::append(std::string_view chunk, std::size_t offset, Tokenized& result) {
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

void Tokenizer::find_words(std::string_view chunk) {
  // ICU keeps the italic `_very_` whole, and a copy could hide behind it.
  std::string plain(chunk);
  std::ranges::replace(plain, '_', ' ');
  for_each_segment(plain, [&](std::size_t begin, std::size_t end) {
    if (breaks_->getRuleStatus() < UBRK_WORD_NONE_LIMIT) return;
    const std::string word = unicode::fold(chunk.substr(begin, end - begin));
    if (!word.empty()) pieces_.push_back({static_cast<Token>(spellings_.add(word)), extent(begin, end)});
  });
}

}  // namespace maxorder
