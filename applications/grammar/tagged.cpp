#include <map>

#include "maxorder/applications/grammar.hpp"
#include "src/corpus/files.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"
#include "src/support/values.hpp"

namespace maxorder {
namespace {

enum Column : std::size_t { id, form, lemma, universal_tag, own_tag, misc = 9, columns };

}  // namespace

Tagged Tagged::from_conllu(std::string_view text, const std::string& name) {
  // The running text is put back together, so that it is split into words as any other.
  std::string running;
  std::vector<std::size_t> starts;  // of each token in it
  std::vector<int> tags;
  std::map<std::string_view, int> numbers;
  int last_part = 0;  // of the multi-word token under way
  for (std::size_t place = 0; std::string_view line : lines_of(text)) {
    ++place;
    line = trimmed(line);
    if (line.empty()) running += "\n\n", last_part = 0;
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string_view> fields = split(line, "\t");
    if (fields.size() != columns)
      refuse("{}:{}: {} columns, where CoNLL-U has 10 between tabs", name, place, fields.size());
    if (contains(fields[id], '.')) continue;  // an empty node
    const bool has_parts = contains(fields[id], '-');
    const int number = parse_number<int>(fields[id].substr(fields[id].find('-') + 1)).value_or(0);
    if (number < 1) refuse("{}:{}: the first column is no word's number", name, place);
    if (has_parts || number > last_part) {
      starts.push_back(running.size());
      (running += fields[form]) += contains(split(fields[misc], "|"), "SpaceAfter=No") ? "" : " ";
    }
    if (has_parts) {
      last_part = number;
      continue;
    }
    const std::string_view tag = fields[fields[universal_tag] == "_" ? own_tag : universal_tag];
    if (tag == "_" || tag.empty()) refuse("{}:{}: a word without a part of speech", name, place);
    tags.resize(starts.size(), numbers.try_emplace(tag, numbers.size()).first->second);
  }
  if (tags.size() < starts.size()) refuse("{} ends in a multi-word token without its words", name);
  const Corpus corpus = Corpus::from_sources({{name, running}}, {.split = Split::paragraph});
  Tagged tagged{corpus, std::vector<std::string>(numbers.size()), {}, true};
  for (const auto& [tag, number] : numbers) tagged.tag_names[static_cast<std::size_t>(number)] = tag;
  std::size_t offset = 0;
  for (const Corpus::File& file : tagged.corpus.files()) {
    offset = std::min(running.find(file.text, offset), running.size());
    for (const Extent& word : file.extents) tagged.tags.push_back(tags[count_up_to(starts, offset + word.begin) - 1]);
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
