#include "maxorder/models/verse/verse.hpp"

#include <fmt/ranges.h>
#include <map>

#include "models/verse/endings.hpp"
#include "src/constraints/placement.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

using Stress = Pronunciation::Stress;

constexpr std::size_t most_syllables_a_word = 7;

/// By token, how well it ends a line: by the share of its occurrences that punctuation follows.
std::vector<double> ending_weights(const Corpus& corpus) {
  std::vector<double> pauses(corpus.vocabulary().size());
  std::vector<double> counts(pauses.size());
  for (const Corpus::File& file : corpus.files())
    for (std::size_t i = 0; i + 1 < file.extents.size() && file.weight > 0; ++i) {
      const auto token = static_cast<std::size_t>(corpus.tokens()[file.begin + i]);
      const std::string_view gap = Extent{file.extents[i].end, file.extents[i + 1].begin}.in(file.text);
      ++counts[token];
      if (gap.find_first_of(",.;:!?") != std::string_view::npos) ++pauses[token];
    }
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double share = (pauses[i] + 0.25) / (counts[i] + 1);
    pauses[i] = std::clamp(16 * share * share, 1e-5, 1.0);
  }
  return pauses;
}

class GridMaker {
 public:
  GridMaker(const Corpus& corpus, const Lexicon& lexicon, const Form& form, Constraints& constraints)
      : corpus_(corpus), lexicon_(lexicon), form_(form), constraints_(constraints) {
    for (Token token = 0; token < lexicon.size(); ++token)
      for (const Pronunciation& said : lexicon[token].pronunciations) by_stresses_[said.stresses()].push_back(token);
  }

  void run() {
    std::map<char, std::vector<std::size_t>> groups;
    for (std::size_t i = 0; i < form_.lines.size(); ++i) groups[form_.lines[i].rhyme].push_back(i);
    std::vector<const Endings::Words*> endings(form_.lines.size(), nullptr);
    for (const auto& [letter, lines] : groups) {
      if (letter == Form::unrhymed || lines.size() < 2) continue;
      const Endings::Group& group = group_of(lines);
      std::vector<int>& positions = constraints_.rhymes.emplace_back(group.rhyme).positions;
      for (const std::size_t line : lines) {
        endings[line] = &group.words[positions.size()];
        positions.push_back(form_.last_slot(line));
      }
    }
    for (std::size_t i = 0; i < form_.lines.size(); ++i) add_line(form_.lines[i], endings[i]);
  }

 private:
  Token last_word_of(const Form::Line& line) const {
    const Token word = line.last_word.empty() ? unknown_token : corpus_.vocabulary().at(line.last_word);
    if (word != unknown_token && lexicon_[word].origin == Lexicon::Origin::unknown)
      refuse("the dictionary cannot say '{}'", line.last_word);
    return word;
  }

  const Endings::Group& group_of(const std::vector<std::size_t>& lines) {
    std::vector<Endings::Line> members;
    std::vector<std::string_view> fixed;
    for (const std::size_t index : lines) {
      const Form::Line& line = form_.lines[index];
      members.push_back({line.meter, last_word_of(line)});
      if (!line.last_word.empty()) fixed.emplace_back(line.last_word);
    }
    const Endings::Group& group = endings_.of(members);
    if (!group.words.front().empty() || fixed.empty()) return group;
    const std::string named = fmt::to_string(fmt::join(fixed, "' and '"));
    if (fixed.size() == lines.size())
      refuse<NoSolution>("no solution: '{}' cannot rhyme at the ends of those lines", named);
    refuse<NoSolution>("no solution: too few words of the corpus rhyme with '{}' in this meter", named);
  }

  void add_line(const Form::Line& line, const Endings::Words* ending) {
    const Token last_word = last_word_of(line);
    if (constraints_.grid.size() > 0) constraints_.grid.breaks.push_back({constraints_.grid.size(), line.opens_stanza});
    for (std::size_t slot = 0; slot < line.meter.size(); ++slot) {
      std::vector<Grid::Span>& spans = constraints_.grid.spans.emplace_back();
      for (std::size_t width = 1; width <= std::min(line.meter.size() - slot, most_syllables_a_word); ++width) {
        const bool is_last = slot + width == line.meter.size();
        const Place place{line.meter.substr(slot, width), slot == 0 ? line.initial : "", is_last,
                          is_last ? ending : nullptr, is_last ? last_word : unknown_token};
        const auto [entry, added] = places_.try_emplace(place, constraints_.grid.weights.size());
        if (added) constraints_.grid.weights.push_back(weights_at(place));
        spans.push_back({static_cast<int>(width), entry->second});
      }
    }
  }

  struct Place {
    std::string beats;
    std::string initial;
    bool is_last;
    const Endings::Words* ending;
    Token word;
    auto operator<=>(const Place&) const = default;
  };

  TokenWeights weights_at(const Place& place) const {
    Sequence tokens;
    for (const auto& [stresses, words] : by_stresses_)
      if (scans(stresses, place.beats)) tokens.insert(tokens.end(), words.begin(), words.end());
    std::erase_if(tokens, [&](Token token) {
      return !corpus_.vocabulary().spelling(token).starts_with(place.initial) ||
             (place.word != unknown_token && token != place.word) ||
             (place.ending != nullptr && !place.ending->contains({token, place.beats.size()}));
    });
    TokenWeights weights = only(std::move(tokens));
    if (place.is_last)
      for (auto& [token, weight] : weights.listed) weight = pauses_[static_cast<std::size_t>(token)];
    return weights;
  }

  const Corpus& corpus_;
  const Lexicon& lexicon_;
  const Form& form_;
  Constraints& constraints_;
  std::vector<double> pauses_ = ending_weights(corpus_);
  Endings endings_{lexicon_};
  std::map<std::vector<Stress>, Sequence> by_stresses_;
  std::map<Place, std::size_t> places_;
};

}  // namespace

bool scans(const std::vector<Stress>& stresses, std::string_view meter) {
  if (stresses.size() != meter.size()) return false;
  for (std::size_t weak = 0; weak < meter.size() && meter.size() > 1; ++weak) {
    if (meter[weak] != '0') continue;
    if (stresses[weak] == Stress::primary) return false;
    for (std::size_t strong = 0; strong < meter.size(); ++strong)
      if (meter[strong] == '1' && stresses[strong] < stresses[weak]) return false;
  }
  return true;
}

Verse::Verse(const Model& corpus, const Lexicon& lexicon, Form form)
    : form_(std::move(form)), typesetter_(corpus.typesetter()), constraints_(Unary(1, form_.syllables())) {
  if (corpus.vocabulary().kind() != Tokens::words) refuse("verse needs words as tokens");
  GridMaker(corpus, lexicon, form_, constraints_).run();
}

std::vector<Sequence> Verse::lines(const Sequence& poem) const {
  const std::vector<int> widths = widths_of(constraints_, poem);
  if (widths.empty()) refuse("these words do not fit the form");
  std::vector<Sequence> lines;
  for (std::size_t i = 0; const Form::Line& line : form_.lines) {
    lines.emplace_back();
    for (int left = static_cast<int>(line.meter.size()); left > 0; left -= widths[i++]) lines.back().push_back(poem[i]);
  }
  return lines;
}

std::string Verse::text(const Sequence& poem) const {
  lines(poem);  // throws if it is none
  return typesetter_.text(poem, line_breaks(constraints_, poem));
}

}  // namespace maxorder
