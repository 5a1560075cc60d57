#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <initializer_list>
#include <string>

#include "src/corpus/sentences.hpp"
#include "src/corpus/unicode.hpp"

namespace maxorder {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::size_t longest_credit = 600;
constexpr int paragraphs_with_credits = 6;

/// Lower case without white space, since the markers' spacing and wrapping vary from book to book.
std::string squeeze(std::string_view text) {
  std::string squeezed(text.substr(0, longest_credit));
  std::erase_if(squeezed, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  return boost::algorithm::to_lower_copy(squeezed, std::locale::classic());
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

enum class Kind { start, small_print, end };

struct Marker {
  Kind kind;
  std::size_t offset;
};

std::vector<Marker> find_markers(std::string_view text) {
  constexpr std::size_t longest_marker = 80;
  std::vector<Marker> markers;
  for (std::size_t line = 0; line < text.size(); line = line_end(text, line) + 1) {
    line = unicode::skip_space(text, line);
    // Files that were joined keep their byte-order marks.
    if (const std::string_view mark = "\ufeff"; text.substr(line).starts_with(mark)) line += mark.size();
    const std::string_view start = text.substr(line, longest_marker);
    if (!starts_with_any(start, {"*", "End", "END", "The End", "THE END"})) continue;
    const std::string squeezed = squeeze(start);
    if (starts_with_any(squeezed, {"***startoftheprojectgutenberg", "***startofthisprojectgutenberg"}))
      markers.push_back({Kind::start, line});
    if (starts_with_any(squeezed, {"*end*thesmallprint", "*endthesmallprint"}))
      markers.push_back({Kind::small_print, line});
    if (starts_with_any(squeezed, {"***endoftheprojectgutenberg", "***endofthisprojectgutenberg",
                                   "endofprojectgutenberg", "endoftheprojectgutenberg", "endofthisprojectgutenberg",
                                   "theendofprojectgutenberg", "theendoftheprojectgutenberg"}))
      markers.push_back({Kind::end, line});
  }
  return markers;
}

bool is_credit(std::string_view paragraph) {
  const std::string squeezed = squeeze(paragraph);
  return paragraph.size() <= longest_credit &&
         (squeezed.find("projectgutenberg") != none ||
          starts_with_any(squeezed, {"producedby", "preparedby", "transcribedby", "transcribedfrom", "e-textprepared",
                                     "etextprepared", "thisetextwas", "thise-textwas", "thisebookwas"}));
}

/// A long title wraps the marker onto a second line.
std::size_t marker_end(std::string_view text, const Marker& marker) {
  const std::size_t closing = text.substr(0, paragraph_end(text, marker.offset)).find("***", marker.offset + 3);
  return line_end(text, marker.kind == Kind::start && closing != none ? closing : marker.offset);
}

std::string_view without_credits(std::string_view book) {
  std::size_t credits_end = 0;
  std::size_t start = unicode::skip_space(book, 0);
  for (int i = 0; i < paragraphs_with_credits && start < book.size(); ++i) {
    const std::size_t end = paragraph_end(book, start);
    if (is_credit(book.substr(start, end - start))) credits_end = end;
    start = unicode::skip_space(book, end);
  }
  return book.substr(credits_end);
}

}  // namespace

std::vector<std::string_view> books_in(std::string_view text) {
  const std::vector<Marker> markers = find_markers(text);
  if (markers.empty()) return {text};
  const bool has_starts = std::ranges::count(markers, Kind::start, &Marker::kind) > 0;
  std::vector<std::string_view> books;
  if (markers.front().kind == Kind::end) books.push_back(text.substr(0, markers.front().offset));
  for (auto marker = markers.begin(); marker != markers.end(); ++marker) {
    const Marker next = marker + 1 == markers.end() ? Marker{Kind::end, text.size()} : marker[1];
    // The small print heads the oldest books. In later ones it is part of the licence, and no book's end follows it.
    const bool is_header = !has_starts || (marker + 1 != markers.end() && next.kind == Kind::end);
    const bool opens = marker->kind == Kind::start || (marker->kind == Kind::small_print && is_header);
    const std::size_t begin = std::min(marker_end(text, *marker), next.offset);
    if (opens) books.push_back(without_credits(text.substr(begin, next.offset - begin)));
  }
  return books;
}

}  // namespace maxorder
