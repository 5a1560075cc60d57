#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <fmt/format.h>
#include <map>

#include "maxorder/applications/grammar.hpp"
#include "maxorder/support/error.hpp"
#include "src/corpus/files.hpp"

namespace maxorder {
namespace {

enum Column : std::size_t { id, form, lemma, universal_tag, own_tag, misc = 9, columns };

/// Puts the running text back together, so that it is split into words as any other.
class Reader {
 public:
  explicit Reader(const std::string& name) : name_(name) {}

  void read(std::string_view line) {
    ++line_;
    if (line.empty()) text += "\n\n", last_part_ = 0;
    if (line.empty() || line.starts_with('#')) return;
    std::vector<std::string> fields;
    if (boost::split(fields, line, [](char sign) { return sign == '\t'; }).size() != columns)
      fail(fmt::format("{} columns, where CoNLL-U has 10 between tabs", fields.size()));
    if (fields[id].find('.') != std::string::npos) return;  // an empty node
    const std::size_t dash = fields[id].find('-');
    const int number = whole(dash == std::string::npos ? fields[id] : fields[id].substr(dash + 1));
    if (dash != std::string::npos || number > last_part_) {
      starts.push_back(text.size());
      const bool has_space = fmt::format("|{}|", fields[misc]).find("|SpaceAfter=No|") == std::string::npos;
      (text += fields[form]) += has_space ? " " : "";
    }
    if (dash != std::string::npos) return void(last_part_ = number);
    const std::string& tag = fields[fields[universal_tag] == "_" ? own_tag : universal_tag];
    if (tag == "_" || tag.empty()) fail("a word without a part of speech");
    tags.resize(starts.size(), numbers.try_emplace(tag, numbers.size()).first->second);
  }

  std::string text;
  std::vector<std::size_t> starts;  // of each token in `text`
  std::vector<int> tags;
  std::map<std::string, int> numbers;

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", name_, line_, cause));
  }

  int whole(const std::string& digits) const {
    int number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc() || number < 1)
      fail("the first column is no word's number");
    return number;
  }

  const std::string& name_;
  std::size_t line_ = 0;
  int last_part_ = 0;  // of the multi-word token under way
};

}  // namespace

Tagged Tagged::from_conllu(std::string_view text, const std::string& name) {
  Reader reader(name);
  for (const std::string_view line : lines_of(text)) reader.read(trimmed(line));
  if (reader.tags.size() < reader.starts.size())
    throw InputError(fmt::format("{} ends in a multi-word token without its words", name));
  Tagged tagged{Corpus::from_sources({{name, reader.text}}, {.split = Split::paragraph}),
                std::vector<std::string>(reader.numbers.size()),
                {},
                true};
  for (const auto& [tag, number] : reader.numbers) tagged.tag_names[static_cast<std::size_t>(number)] = tag;
  std::size_t offset = 0;
  for (const Corpus::File& file : tagged.corpus.files()) {
    offset = std::min(reader.text.find(file.text, offset), reader.text.size());
    for (const Extent& word : file.extents) {
      const auto later = std::ranges::upper_bound(reader.starts, offset + word.begin) - reader.starts.begin();
      tagged.tags.push_back(reader.tags[static_cast<std::size_t>(later) - 1]);
    }
  }
  return tagged;
}

std::vector<std::size_t> Tagged::sentence_bounds() const {
  std::vector<std::size_t> bounds;
  for (std::size_t i = 0; i < corpus.marks().size(); ++i)
    if ((corpus.marks()[i] & (has_given_sentences ? Mark::opens_sequence : Mark::start_boundary)) != 0)
      bounds.push_back(i);
  bounds.push_back(corpus.marks().size());
  return bounds;
}

}  // namespace maxorder
