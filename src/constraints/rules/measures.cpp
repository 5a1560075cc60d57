// The measures that options name: three of our own, and files with a token and a number on each line.

#include <map>

#include "src/constraints/rules/rules.hpp"
#include "src/corpus/files.hpp"
#include "src/support/job.hpp"

namespace maxorder::rules {
namespace {

/// A word that the dictionary cannot say would make the sum a guess.
NamedMeasure syllables(const Reader& reader, Given name) {
  if (reader.model.notation().lookup || reader.model.vocabulary().kind() == Tokens::chars)
    name.refuse(": only words have syllables");
  const auto lexicon = reader.model.lexicon(reader.dictionary);
  NamedMeasure measure{syllables_of(*lexicon)};
  for (const auto& [token, count] : measure.values.listed)
    if (count == 0) measure.unmeasured.push_back(token);
  if (const Lexicon::Coverage known = lexicon->coverage(reader.model); known.distinct < 1)
    note(fmt::format("syllables leave out the words that the dictionary cannot say: {:.1f}% of the corpus",
                     100 * (1 - known.tokens)));
  return measure;
}

struct Entry {
  std::string_view token;
  int value;
  std::size_t line;
};

/// Spreadsheets may write 3 as +3, 3.0 or "3".
std::optional<int> whole_number(std::string_view text) {
  if (text.size() > 2 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.ends_with(".0") || text.ends_with(".00")) text = text.substr(0, text.rfind('.'));
  return parse_number<int>(text);
}

/// The first line may be a heading, and an editor may have turned the tab into spaces.
std::vector<Entry> entries_of(std::string_view text, const std::string& file) {
  std::vector<Entry> entries;
  bool is_first = true;
  for (std::size_t number = 0; std::string_view line : lines_of(text)) {
    checkpoint_at(++number);
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (line.empty()) continue;
    const std::size_t gap = line.find('\t') == std::string_view::npos ? line.rfind(' ') : line.find('\t');
    if (gap == std::string_view::npos) refuse("{}:{}: a line has a token, a tab and a number", file, number);
    const std::string_view figure = trimmed(line.substr(gap + 1));
    const bool is_heading = std::exchange(is_first, false) && figure.find_first_of("0123456789") == std::string::npos;
    if (const std::optional<int> value = whole_number(figure))
      entries.push_back({line.substr(0, gap), *value, number});
    else if (!is_heading)
      refuse("{}:{}: '{}' is not a whole number of up to nine digits", file, number, figure);
  }
  return entries;
}

/// By entry, the tokens that it stands for: none if the corpus lacks it, or if it is a phrase.
std::vector<Sequence> tokens_of(const Reader& reader, const std::vector<Entry>& entries) {
  if (reader.model.notation().lookup)
    return mapped(entries, [&](const Entry& entry) {
      try {
        return reader.named(trimmed(entry.token));
      } catch (const UnknownToken&) {
        return Sequence();
      }
    });
  const Vocabulary& vocabulary = reader.model.vocabulary();
  const std::vector<Reading> readings = vocabulary.read(mapped(entries, &Entry::token));
  std::vector<Sequence> tokens;
  for (const Reading& reading : readings) {
    const Token exact = vocabulary.find(entries[tokens.size()].token);
    const Token token = exact == unknown_token && reading.tokens.size() == 1 ? reading.tokens[0] : exact;
    tokens.push_back(token == unknown_token ? Sequence() : Sequence{token});
  }
  return tokens;
}

Measure from_file(const Reader& reader, const std::string& path) {
  const std::string file = display_name(path);
  const std::string text = read_text(path, reader.model.files().reading.encoding);
  const std::vector<Entry> entries = entries_of(text, file);
  std::map<Token, Entry> by_token;
  for (std::size_t i = 0; const Sequence& tokens : tokens_of(reader, entries)) {
    const Entry& entry = entries[i++];
    for (const Token token : tokens)
      if (const Entry& first = by_token.try_emplace(token, entry).first->second; first.value != entry.value)
        refuse("{}:{}: '{}' has {}, but line {} gives the same token {}", file, entry.line, entry.token, entry.value,
               first.line, first.value);
  }
  if (by_token.empty()) note(fmt::format("{} has no token of the corpus, so each counts 0", file));
  return {0, mapped(by_token, [](const auto& entry) { return std::pair(entry.first, entry.second.value); })};
}

}  // namespace

bool is_measure_file(std::string_view name) { return name != "letters" && name != "syllables" && name != "rank"; }

NamedMeasure measure_named(const Reader& reader, Given name) {
  if (name.text == "letters") return {letters_of(reader.model.vocabulary())};
  if (name.text == "rank") return {ranks_in(reader.model)};
  if (name.text == "syllables") return syllables(reader, name);
  const std::string path(name.text);
  if (!file_id(path)) name.refuse(" takes letters, syllables, rank or a file, and there is no file '{}'", path);
  return {from_file(reader, path)};
}

}  // namespace maxorder::rules
