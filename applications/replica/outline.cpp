#include "applications/replica/outline.hpp"

#include <algorithm>
#include <map>

#include "src/corpus/files.hpp"
#include "src/corpus/sentences.hpp"
#include "src/corpus/unicode.hpp"

namespace maxorder {
namespace {

using Kind = Paragraph::Kind;

constexpr std::size_t longest_heading = 32;
constexpr std::size_t longest_title = 70;
constexpr int speeches_of_a_speaker = 3;

bool has_lower_case(std::string_view text) {
  return std::ranges::any_of(unicode::code_points(text),
                             [](char32_t sign) { return u_isULowercase(static_cast<UChar32>(sign)) != 0; });
}

std::string_view indent_of(std::string_view line) { return line.substr(0, unicode::skip_space(line, 0)); }

/// What would be a speaker's heading if it came often: a short first line, or "NAME." or "Name:" at the start of one.
std::string_view candidate_heading(std::string_view text) {
  const std::size_t line_end = text.find('\n');
  const std::size_t sign = text.find_first_of(".:");
  std::size_t end = 0;
  if (sign < std::min(line_end, longest_heading) &&
      (text[sign] == ':' || (sign > 2 && !has_lower_case(text.substr(0, sign)))))
    end = sign + 1;
  if (const std::string_view line = trimmed(text.substr(0, line_end));
      line.size() <= longest_heading && !line.empty() && (line.ends_with('.') || !has_lower_case(line)))
    end = line.size();
  const std::size_t body = unicode::skip_space(text, end);
  return end > 0 && body > end && body < text.size() && u_isalnum(unicode::first(text)) != 0 ? text.substr(0, body)
                                                                                             : "";
}

Kind kind_of(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) return Kind::direction;
  const std::string_view first_word = text.substr(0, unicode::find_space(text, 0));
  const bool is_headline =
      u_isalnum(unicode::first(text)) != 0 &&
      ((first_word.size() > 2 && !has_lower_case(first_word) && text.find_first_of("!?,") == std::string_view::npos) ||
       first_word == "Scene" || first_word == "Chapter" || u_isalnum(unicode::last(text)) != 0);
  return is_headline && text.size() <= longest_title && text.find('\n') == std::string_view::npos ? Kind::title
                                                                                                  : Kind::plain;
}

/// A short paragraph shows neither its width nor whether it is verse, so it goes by the rest of the file.
void measure_lines(std::vector<Paragraph>& paragraphs) {
  constexpr std::size_t enough_lines = 3;
  std::vector<std::size_t> prose_widths;
  std::vector<std::size_t> verse_widths;
  for (Paragraph& paragraph : paragraphs) {
    const std::vector<std::string_view> lines = lines_of(paragraph.text);
    paragraph.later_indent = lines.size() > 1 ? indent_of(lines[1]) : "";
    paragraph.is_verse = paragraph.kind == Kind::plain && std::ranges::all_of(lines, unicode::is_capitalised);
    if (lines.size() < (paragraph.is_verse ? enough_lines : 2)) continue;
    for (const std::string_view line : lines) paragraph.width = std::max(paragraph.width, unicode::length(line));
    (paragraph.is_verse ? verse_widths : prose_widths).push_back(paragraph.width);
  }
  const auto usual = [&](std::vector<std::size_t>& widths) {
    std::ranges::sort(widths);
    return 20 * widths.size() > paragraphs.size() ? widths[widths.size() * 3 / 4] : 0;
  };
  const std::size_t prose_width = usual(prose_widths);
  const std::size_t verse_width = verse_widths.size() > prose_widths.size() ? usual(verse_widths) : 0;
  for (Paragraph& paragraph : paragraphs) {
    if (paragraph.is_verse && paragraph.width == 0) paragraph.is_verse = verse_width > 0;
    paragraph.width = paragraph.is_verse ? std::max(paragraph.width, verse_width) : prose_width;
  }
}

}  // namespace

std::vector<Paragraph> outline(const Corpus& corpus, const Corpus::File& file) {
  std::vector<Paragraph> paragraphs;
  if (file.text.empty()) {
    for (Sequence& sequence : corpus.sentences(file.begin, file.end))
      paragraphs.emplace_back().sentences.push_back(std::move(sequence));
    return paragraphs;
  }
  const std::string_view text = file.text;
  std::vector<std::string_view> texts;
  std::map<std::string_view, int> headings;
  for (std::size_t at = 0; (at = unicode::skip_space(text, at)) < text.size(); at += texts.back().size())
    ++headings[trimmed(candidate_heading(texts.emplace_back(trimmed(text.substr(at, paragraph_end(text, at) - at)))))];

  const auto position = [&](const char* byte) {
    const auto offset = static_cast<std::uint32_t>(byte - text.data());
    return file.begin + static_cast<std::size_t>(std::ranges::lower_bound(file.extents, offset, {}, &Extent::begin) -
                                                 file.extents.begin());
  };
  for (const std::string_view whole : texts) {
    Paragraph paragraph;
    if (const std::string_view heading = candidate_heading(whole); headings[trimmed(heading)] >= speeches_of_a_speaker)
      paragraph.heading = heading;
    paragraph.text = whole.substr(paragraph.heading.size());
    const std::size_t body = position(paragraph.text.data());
    paragraph.heading_tokens.assign(corpus.tokens().data() + position(whole.data()), corpus.tokens().data() + body);
    paragraph.sentences = corpus.sentences(body, position(whole.data() + whole.size()));
    if (paragraph.sentences.empty()) continue;
    if (paragraph.heading.empty()) paragraph.kind = kind_of(paragraph.text);
    const std::string_view before(text.data(), whole.data());
    paragraph.indent = before.substr(before.rfind('\n') + 1);
    paragraphs.push_back(std::move(paragraph));
  }
  measure_lines(paragraphs);
  return paragraphs;
}

std::string Paragraph::lay_out(std::string_view heading_used, std::string_view words) const {
  std::string set = std::string(indent).append(heading_used);
  if (width == 0) return set.append(words);
  std::size_t column = unicode::length(std::string_view(set).substr(set.rfind('\n') + 1));
  bool pauses = false;
  for (const std::string_view word : split(words, " ")) {
    const bool follows = word.data() > words.data();
    const bool breaks =
        follows && (column + 1 + unicode::length(word) > width || (is_verse && pauses && 4 * column >= 3 * width));
    if (breaks) (set += '\n') += later_indent;
    if (!breaks && follows) set += ' ';
    set += breaks && is_verse ? unicode::capitalise(word) : word;
    column = (breaks ? later_indent.size() : column + (follows ? 1 : 0)) + unicode::length(word);
    pauses = word.find_last_of(",.;:!?") == word.size() - 1;
  }
  return set;
}

}  // namespace maxorder
