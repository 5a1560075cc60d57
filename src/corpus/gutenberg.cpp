#include "maxorder/corpus/gutenberg.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <initializer_list>
#include <string>

#include "maxorder/corpus/sentences.hpp"
#include "maxorder/corpus/unicode.hpp"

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

/// The start of the first line that opens with one of the squeezed `markers`.
std::size_t find_marker(std::string_view text, std::initializer_list<std::string_view> markers) {
  for (std::size_t line = 0; line < text.size(); line = line_end(text, line) + 1) {
    const std::string_view start = text.substr(line = unicode::skip_space(text, line), 80);
    if (starts_with_any(start, {"*", "End", "END", "The End", "THE END"}) && starts_with_any(squeeze(start), markers))
      return line;
  }
  return none;
}

bool is_credit(std::string_view paragraph) {
  const std::string squeezed = squeeze(paragraph);
  return paragraph.size() <= longest_credit &&
         (squeezed.find("projectgutenberg") != none ||
          starts_with_any(squeezed, {"producedby", "preparedby", "transcribedby", "transcribedfrom", "e-textprepared",
                                     "etextprepared", "thisetextwas", "thise-textwas", "thisebookwas"}));
}

std::size_t header_end(std::string_view text) {
  const std::size_t start = find_marker(text, {"***startoftheprojectgutenberg", "***startofthisprojectgutenberg"});
  if (start != none) {
    // A long title wraps the marker onto a second line.
    const std::size_t closing = text.substr(0, paragraph_end(text, start)).find("***", start + 3);
    return line_end(text, closing == none ? start : closing);
  }
  const std::size_t small_print = find_marker(text, {"*end*thesmallprint", "*endthesmallprint"});
  return small_print == none ? none : line_end(text, small_print);
}

}  // namespace

std::string_view without_gutenberg_boilerplate(std::string_view text) {
  if (const std::size_t header = header_end(text); header != none) {
    text.remove_prefix(header);
    std::size_t credits_end = 0;
    std::size_t start = unicode::skip_space(text, 0);
    for (int i = 0; i < paragraphs_with_credits && start < text.size(); ++i) {
      const std::size_t end = paragraph_end(text, start);
      const std::string_view paragraph = text.substr(start, end - start);
      if (starts_with_any(squeeze(paragraph), {"endof", "theendof", "***endof"})) break;
      if (is_credit(paragraph)) credits_end = end;
      start = unicode::skip_space(text, end);
    }
    text.remove_prefix(credits_end);
  }
  return text.substr(
      0, find_marker(text, {"***endoftheprojectgutenberg", "***endofthisprojectgutenberg", "endofprojectgutenberg",
                            "endoftheprojectgutenberg", "endofthisprojectgutenberg", "theendofprojectgutenberg",
                            "theendoftheprojectgutenberg"}));
}

}  // namespace maxorder
