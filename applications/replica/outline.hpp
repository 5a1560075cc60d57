#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maxorder/corpus/corpus.hpp"

namespace maxorder {

/// The shape of a paragraph of the source.
struct Paragraph {
  enum class Kind { plain, direction, title };

  Kind kind = Kind::plain;
  std::string_view text;     ///< As written, after the heading.
  std::string_view heading;  ///< A speaker's, with the white space after it.
  Sequence heading_tokens;
  std::vector<Sequence> sentences;

  std::string_view indent;        ///< Of its first line.
  std::string_view later_indent;  ///< Of the others.
  std::size_t width = 0;          ///< At which its lines wrap; 0 if they do not.
  bool is_verse = false;          ///< Each line opens with a capital.

  /// Lays other text out the same way.
  std::string lay_out(std::string_view heading_used, std::string_view words) const;
};

/// The paragraphs of a file. They refer to the corpus's text. Of raw tokens or characters, each sequence is one.
std::vector<Paragraph> outline(const Corpus& corpus, const Corpus::File& file);

}  // namespace maxorder
