#include <fmt/ranges.h>

#include "maxorder/models/verse/verse.hpp"
#include "src/corpus/files.hpp"
#include "src/corpus/unicode.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {

Form Form::parse(std::string_view scheme, std::string_view meters) {
  std::vector<std::string_view> patterns = split(meters, " ,/");
  std::erase(patterns, "");
  if (patterns.empty() || meters.find_first_not_of("01x ,/") != std::string_view::npos)
    refuse("the meter '{}' must be made of 1 (strong), 0 (weak) and x (either)", meters);
  Form form;
  std::size_t syllables = 0;
  for (bool after_space = false; const char sign : scheme) {
    if (sign != ' ' && sign != unrhymed && !std::isalpha(sign, std::locale::classic()))
      refuse("the scheme '{}' must be made of letters, dashes for unrhymed lines, and spaces", scheme);
    const bool opens_stanza = std::exchange(after_space, sign == ' ') && !form.lines.empty();
    if (sign == ' ') continue;
    form.lines.push_back({std::string(patterns[form.lines.size() % patterns.size()]), sign, opens_stanza});
    if ((syllables += form.lines.back().meter.size()) > most_syllables)
      refuse<LimitError>("a poem has at most {} syllables", most_syllables);
  }
  if (form.lines.empty()) refuse("the scheme has no lines");
  if (patterns.size() > form.lines.size())
    refuse("the meter has {} lines, and the scheme only {}", patterns.size(), form.lines.size());
  return form;
}

const std::vector<Form::Named>& Form::known() {
  static const std::vector<Named> forms{{"couplet", "AA", "0101010101"},
                                        {"quatrain", "ABAB", "0101010101"},
                                        {"limerick", "AABBA", "01001001 01001001 01001 01001 01001001"},
                                        {"haiku", "---", "xxxxx xxxxxxx xxxxx"},
                                        {"sonnet", "ABAB CDCD EFEF GG", "0101010101"},
                                        {"onegin", "aBaBccDDeFFeGG",
                                         "010101010 01010101 010101010 01010101 010101010 010101010 01010101 01010101 "
                                         "010101010 01010101 01010101 010101010 01010101 01010101"}};
  return forms;
}

const Form::Named& Form::find(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Named& form : known())
    if (names.emplace_back(form.name) == name) return form;
  refuse("there is no form '{}'; there are {}", name, fmt::join(names, ", "));
}

Form& Form::acrostic(std::string_view text) {
  std::u32string letters = unicode::code_points(unicode::fold(text));
  std::erase_if(letters, [](char32_t sign) { return u_isalnum(static_cast<UChar32>(sign)) == 0; });
  if (letters.size() != lines.size())
    refuse("the acrostic has {} letters, and the poem {} lines", letters.size(), lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i].initial = unicode::encode(static_cast<UChar32>(letters[i]));
  return *this;
}

int Form::syllables() const { return last_slot(lines.size() - 1) + 1; }

int Form::last_slot(std::size_t line) const {
  std::size_t syllables = 0;
  for (std::size_t i = 0; i <= line; ++i) syllables += lines.at(i).meter.size();
  return static_cast<int>(syllables) - 1;
}

}  // namespace maxorder
