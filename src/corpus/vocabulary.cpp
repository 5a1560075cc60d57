#include "maxorder/corpus/vocabulary.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>
#include <numeric>

#include "src/corpus/text_reader.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/lazy.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t typos(const std::u32string& a, const std::u32string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  auto above = row;
  auto two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

std::string suggestions(const Strings& spellings, std::string_view word) {
  constexpr std::size_t most = 3;
  const std::u32string wanted = unicode::code_points(unicode::fold(word));
  const std::size_t tolerance = std::min<std::size_t>((wanted.size() + 1) / 3, 3);
  std::vector<std::pair<std::size_t, std::uint32_t>> near;
  for (std::uint32_t id = 0; id < spellings.size(); ++id) {
    const std::u32string known = unicode::code_points(unicode::fold(spellings[id]));
    if (known.size() > wanted.size() + tolerance || wanted.size() > known.size() + tolerance) continue;
    if (const std::size_t distance = typos(wanted, known); distance <= tolerance) near.emplace_back(distance, id);
  }
  std::ranges::sort(near);
  std::string text;
  for (std::size_t i = 0; i < std::min(near.size(), most); ++i)
    text += fmt::format("{}'{}'", i == 0 ? "; the closest it has: " : ", ", spellings[near[i].second]);
  return text;
}

Strings distinct(std::span<const std::string_view> spellings) {
  Interner interner;
  for (const std::string_view spelling : spellings) interner.add(spelling);
  return std::move(interner).take_strings();
}

}  // namespace

struct Vocabulary::Data {
  Strings spellings;
  Compounds compounds;
  Lazy<HashMap<std::string_view, Token>> tokens = {};  // many jobs look no word up
  Lazy<HashMap<std::string_view, bool>> prefixes = {};
};

Vocabulary::Vocabulary(Tokens kind, Strings spellings, Compounds compounds)
    : kind_(kind), data_(new Data{std::move(spellings), std::move(compounds)}) {}

Vocabulary::Vocabulary(Tokens kind, std::span<const std::string_view> spellings)
    : Vocabulary(kind, distinct(spellings), Compounds()) {}

const Compounds& Vocabulary::compounds() const { return data_->compounds; }
std::size_t Vocabulary::size() const { return data_->spellings.size(); }

void Vocabulary::check(Token token) const {
  if (static_cast<std::uint32_t>(token) >= size()) refuse("there is no token {} in a vocabulary of {}", token, size());
}

std::string_view Vocabulary::spelling(Token token) const {
  check(token);
  return data_->spellings[token];
}

std::vector<std::string> Vocabulary::spellings(std::span<const Token> tokens) const {
  return mapped(tokens, [&](Token token) { return std::string(spelling(token)); });
}

std::string Vocabulary::join(std::span<const Token> tokens) const {
  std::string text;
  append(tokens, text);
  return text;
}

void Vocabulary::append(std::span<const Token> tokens, std::string& text) const {
  // Copying a fixed number of bytes is several times faster than copying a word.
  constexpr std::size_t stride = Strings::readable_bytes;
  const std::size_t gap = kind_ == Tokens::chars || tokens.empty() ? 0 : 1;
  std::size_t end = text.size();
  std::size_t size = end;
  for (const Token token : tokens) size += spelling(token).size() + gap;
  text.resize(size + stride);
  char* const out = text.data();
  for (const Token token : tokens) {
    const std::string_view word = data_->spellings[token];
    std::memcpy(out + end, word.data(), stride);
    if (word.size() > stride) std::memcpy(out + end, word.data(), word.size());
    out[end + word.size()] = ' ';
    end += word.size() + gap;
  }
  text.resize(size - gap);
}

Token Vocabulary::find(std::string_view spelling) const {
  const auto& tokens = data_->tokens.get([&] {
    HashMap<std::string_view, Token> all;
    all.reserve(size());
    for (std::uint32_t id = 0; id < size(); ++id) all.emplace(data_->spellings[id], static_cast<Token>(id));
    return all;
  });
  const auto entry = tokens.find(spelling);
  return entry == tokens.end() ? unknown_token : entry->second;
}

bool Vocabulary::has_prefix(std::string_view letters) const {
  const auto& prefixes = data_->prefixes.get([&] {
    HashMap<std::string_view, bool> all;
    for (std::uint32_t id = 0; id < size(); ++id) {
      const std::string_view word = data_->spellings[id].substr(0, longest_prefix);
      for (std::size_t end = 0; unicode::next(word, end), end < word.size();) all.emplace(word.substr(0, end), true);
    }
    return all;
  });
  return prefixes.contains(letters);
}

std::vector<Reading> Vocabulary::read(std::span<const std::string_view> texts) const {
  TextReader reader(*this);
  return mapped(texts, [&](std::string_view text) { return reader.read(text); });
}

Sequence Vocabulary::parse(std::string_view phrase) const {
  const Reading reading = read(phrase);
  if (reading.tokens.empty()) refuse("'{}' holds no token", phrase);
  const auto unknown = std::ranges::find(reading.tokens, unknown_token);
  if (unknown == reading.tokens.end()) return reading.tokens;
  const std::string_view word = reading.extents.begin()[unknown - reading.tokens.begin()].in(phrase);
  refuse<UnknownToken>("the corpus has no '{}'{}", word, suggestions(data_->spellings, word));
}

Token Vocabulary::at(std::string_view word) const {
  // A word of a script without spaces may split differently once it stands alone.
  if (const Token exact = find(word); exact != unknown_token) return exact;
  const Sequence tokens = parse(word);
  if (tokens.size() > 1) refuse("'{}' is {} tokens, where one is needed", word, tokens.size());
  return tokens.front();
}

}  // namespace maxorder
