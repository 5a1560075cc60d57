// ICU's sentence iterator breaks at every line end and after the "!" of `"Oh!" said she`, so books need their own
// rules. They are built on ICU's character properties and so hold for any script.

#include "src/corpus/sentences.hpp"

#include <array>
#include <map>

#include "src/corpus/unicode.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {
namespace {

constexpr auto titles = std::to_array<std::string_view>(
    {"mr", "mrs", "ms",  "messrs", "dr",  "prof", "st",  "mt", "rev", "hon", "capt", "col", "gen",
     "lt", "sgt", "gov", "sen",    "mme", "mlle", "mgr", "mm", "sr",  "sra", "vs",   "cf",  "viz"});
constexpr std::size_t longest_heading = 24;
constexpr int speeches_of_a_speaker = 3;

int sentence_class(UChar32 character) { return u_getIntPropertyValue(character, UCHAR_SENTENCE_BREAK); }

std::string_view word_before(std::string_view text, std::size_t end) {
  std::size_t begin = end;
  for (std::size_t at = end; at > 0; begin = at) {
    const UChar32 character = unicode::previous(text, at);
    if (u_isalnum(character) == 0 && !unicode::is_apostrophe(character) && sentence_class(character) != U_SB_EXTEND)
      break;
  }
  return text.substr(begin, end - begin);
}

bool is_abbreviation(std::string_view word, UChar32 following) {
  if (word.empty() || word.size() > 6) return false;
  const std::string folded = unicode::fold(word);
  if (contains(titles, folded)) return true;
  if (!unicode::is_capitalised(word)) return false;
  const bool initial = unicode::code_points(folded).size() == 1 && word != "I";
  return initial || (u_isdigit(following) != 0 && (folded == "no" || folded == "vol" || folded == "fig"));
}

/// Whether a text starts with a capital and then a small letter.
bool is_title_case(std::string_view text) {
  std::size_t at = 0;
  return u_isUUppercase(unicode::next(text, at)) != 0 && u_isULowercase(unicode::first(text, at)) != 0;
}

/// The start of the next sentence, if the terminal at [begin, end) of a paragraph ends one and more follows. Else 0.
std::size_t next_sentence(std::string_view paragraph, std::size_t begin, std::size_t end) {
  std::size_t start = 0;  // past the closing quotes and the space
  UChar32 following = 0;
  for (std::size_t at = end; u_isalnum(following) == 0;) {
    if (at == paragraph.size()) return 0;
    const std::size_t here = at;
    following = unicode::next(paragraph, at);
    if (is_terminal(following) || following == ',' || following == ';') return 0;
    const bool closes = sentence_class(following) == U_SB_CLOSE && u_charType(following) != U_START_PUNCTUATION;
    if (start == 0 && !closes) start = unicode::skip_space(paragraph, here);
  }
  if (u_isULowercase(following) != 0 && unicode::is_capitalised(paragraph)) return 0;
  if (paragraph[begin] != '.') return start;
  // "3.14", "U.S" and "example.org" go on, whereas "swift.Nor" only lacks a space.
  const bool inside_word = start == end && u_isalnum(paragraph[end]) != 0 && !is_title_case(paragraph.substr(end));
  return inside_word || is_abbreviation(word_before(paragraph, begin), following) ? 0 : start;
}

/// Whether a paragraph runs on into the next, as one that introduces a quotation with a comma does.
bool runs_on(std::string_view paragraph, std::string_view rest) {
  for (std::size_t at = paragraph.size(); at > 0;) {
    const UChar32 character = unicode::previous(paragraph, at);
    if (is_terminal(character)) return false;
    if (u_isalnum(character) != 0) break;
    if (character == ',' || character == ';' || character == ':') return true;
  }
  return u_isULowercase(unicode::first(rest)) != 0 && unicode::is_capitalised(paragraph);
}

bool could_be_heading(std::string_view sentence) {
  return sentence.size() <= longest_heading && sentence.ends_with('.') && u_isalnum(unicode::first(sentence)) != 0 &&
         std::ranges::count(sentence, ' ') <= 2;
}

}  // namespace

bool is_terminal(UChar32 character) {
  if (character < 0x80) return character == '.' || character == '!' || character == '?';
  return character == U'…' || u_hasBinaryProperty(character, UCHAR_S_TERM) != 0;
}

Offsets line_starts(std::string_view text) {
  Offsets starts;
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;)
    starts.push_back(static_cast<std::uint32_t>(++at));
  return starts;
}

std::size_t paragraph_end(std::string_view text, std::size_t offset) {
  while ((offset = text.find('\n', offset)) != std::string_view::npos) {
    const std::size_t next = unicode::skip_space(text, offset);
    if (text.substr(0, next).rfind('\n') != offset) return offset;
    offset = next;
  }
  return text.size();
}

Offsets paragraph_starts(std::string_view text) {
  Offsets starts;
  for (std::size_t at = 0; (at = unicode::skip_space(text, paragraph_end(text, at))) < text.size();)
    starts.push_back(static_cast<std::uint32_t>(at));
  return starts;
}

Offsets sentence_starts(std::string_view text) {
  Offsets starts;
  std::map<std::string_view, std::vector<std::size_t>> headings;  // short first sentences, and the starts after them
  for (std::size_t begin = unicode::skip_space(text, 0); begin < text.size();) {
    const std::string_view paragraph = text.substr(begin, paragraph_end(text, begin) - begin);
    const std::size_t before = starts.size();
    for (std::size_t at = 0; at < paragraph.size();) {
      const std::size_t here = at;
      if (!is_terminal(unicode::next(paragraph, at))) continue;
      const std::size_t start = next_sentence(paragraph, here, at);
      if (start == 0) continue;
      if (starts.size() == before && could_be_heading(paragraph.substr(0, at)))
        headings[paragraph.substr(0, at)].push_back(starts.size());
      starts.push_back(static_cast<std::uint32_t>(begin + start));
    }
    begin = unicode::skip_space(text, begin + paragraph.size());
    if (begin < text.size() && !runs_on(paragraph, text.substr(begin)))
      starts.push_back(static_cast<std::uint32_t>(begin));
  }
  for (const auto& [heading, indices] : headings)
    if (indices.size() >= speeches_of_a_speaker)
      for (const std::size_t index : indices) starts[index] = 0;
  std::erase(starts, 0);
  return starts;
}

}  // namespace maxorder
