#include "src/printing/habits.hpp"

#include <bit>
#include <numeric>

#include "src/corpus/unicode.hpp"

namespace maxorder {
namespace {

/// Stands before the first word of a sentence and after its last.
constexpr Token edge = -1;
constexpr std::uint32_t space = 0;
constexpr std::size_t joints_a_shelf = 2048;

Token token_at(std::span<const Token> tokens, std::size_t index) {
  return index < tokens.size() ? tokens[index] : edge;
}

/// A word as it is printed: without a line end and the hyphen before that, and without unseen places to break.
std::string unwrapped(std::string_view word) {
  std::string kept;
  for (std::size_t end = 0; end < word.size();) {
    const std::size_t begin = end;
    const UChar32 sign = unicode::next(word, end);
    const bool is_break = sign == U'\u00ad' || sign == U'\u200b' || unicode::is_space(sign) ||
                          (unicode::is_hyphen(sign) && unicode::skip_space(word, end) > end);
    if (!is_break) kept += word.substr(begin, end - begin);
  }
  return kept;
}

}  // namespace

/// The number of a form that the corpus writes so.
std::uint32_t Habits::add_form(std::string_view written) {
  const std::uint32_t known = forms_.size();
  const std::uint32_t form = forms_.add(written);
  if (form < known) return printed_[form];
  const std::uint32_t printed = forms_.add(unwrapped(written));
  printed_.resize(forms_.size(), printed);
  if (written.find("ı") != std::string_view::npos || written.starts_with("İ")) ++turkish_forms_;
  return printed;
}

void Habits::Ballot::vote(Choice choice) {
  if (lead > 0 && choice != leader) {
    contested = true;
    --lead;
  } else {
    leader = choice;
    ++lead;
  }
}

/// The choice that the file made at each of its words, and at its end.
std::vector<Habits::Choice> Habits::read(const Corpus& corpus, const Corpus::File& file, std::string_view full_stop) {
  const auto tokens = corpus.tokens().subspan(file.begin, file.end - file.begin);
  const auto marks = corpus.marks().subspan(file.begin, tokens.size());
  const std::vector<Extent> extents = with_apostrophes(file, tokens);
  const std::string_view text = file.text;
  std::vector<Choice> choices(tokens.size() + 1);
  struct Opener {
    std::size_t word;
    bool has_capital;
    bool goes_on;  // with the sentence of the line before
  };
  std::vector<Opener> lines;
  for (std::size_t i = 0; i <= tokens.size(); ++i) {
    const std::size_t begin = i == 0 ? 0 : extents[i - 1].end;
    const std::size_t end = i == tokens.size() ? text.size() : extents[i].begin;
    std::string_view gap = text.substr(begin, end - begin);
    if (gap == "\n" && unicode::ends_unspaced(text.substr(0, begin)) && unicode::starts_unspaced(text.substr(end)))
      gap = "";
    const bool boundary = i == tokens.size() || (marks[i] & Mark::start_boundary) != 0;
    const std::uint32_t id = gap == " " ? space : gaps_.add(gap);
    if (2 * std::size_t{id} == joints_.size())
      for (const bool ends_sentence : {false, true}) joints_.push_back(Joint::parse(gap, ends_sentence, full_stop));
    choices[i].joint = 2 * id + (boundary ? 1 : 0);
    if (i == tokens.size()) break;
    touching_ += i > 0 && gap.empty() ? 1U : 0U;
    has_unspaced_ = has_unspaced_ || (i > 0 && gap != " " && unicode::ends_unspaced(extents[i - 1].in(text)));

    const auto token = static_cast<std::uint32_t>(tokens[i]);
    const std::string_view form = text.substr(extents[i].begin, extents[i].end - extents[i].begin);
    choices[i].form = form == forms_[token] ? token : add_form(form);
    has_capitals_ = has_capitals_ || (choices[i].form != token && unicode::is_capitalised(form));
    if (usual_[token].lead == 0) usual_[token].leader = {space, choices[i].form};
    const bool opens_line = i == 0 || gap.find('\n') != std::string_view::npos;
    if (opens_line)
      lines.push_back(
          {i, unicode::is_capitalised(form), !boundary && gap.find_first_of(".!?\"“‘[") == std::string_view::npos});
    if (!boundary && id == space) usual_[token].vote({space, choices[i].form});
  }
  // Each line of verse opens with a capital, which the word loses in mid-line.
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    if (!lines[line].goes_on || !lines[line - 1].has_capital || !lines[line + 1].has_capital) continue;
    Choice& choice = choices[lines[line].word];
    const auto token = static_cast<std::uint32_t>(tokens[lines[line].word]);
    const bool is_seen_inside = usual_[token].lead > 0 || usual_[token].contested;
    const std::uint32_t usual = is_seen_inside ? usual_[token].leader.form : token;
    if (forms_[choice.form] == unicode::capitalise(forms_[usual], is_turkish())) choice.form = usual;
  }
  return choices;
}

template <class Visit>
void Habits::for_each_joint(const Corpus& corpus, const Corpus::File& file, std::span<const Choice> choices,
                            const Visit& visit) {
  const auto tokens = corpus.tokens().subspan(file.begin, file.end - file.begin);
  for (std::size_t i = 0; i <= tokens.size(); ++i) {
    const Token before = token_at(tokens, i - 2);
    const Token left = token_at(tokens, i - 1);
    const Token right = token_at(tokens, i);
    const Token after = token_at(tokens, i + 1);
    if (left != edge && right != edge) visit(Sighting{before, {left, right}, after, choices[i]});
    if (choices[i].joint % 2 == 0) continue;
    if (left != edge) visit(Sighting{before, {left, edge}, edge, {choices[i].joint, 0}});
    if (right != edge) visit(Sighting{edge, {edge, right}, after, choices[i]});
  }
}

Habits::Habits(const Corpus& corpus)
    : usual_(corpus.vocabulary().size()),
      shelves_(std::bit_ceil(corpus.tokens().size() / joints_a_shelf + 1)),
      shelf_begins_(shelves_.size() + 1) {
  for (std::uint32_t token = 0; token < usual_.size(); ++token) {
    forms_.add(corpus.vocabulary().spelling(static_cast<Token>(token)));
    printed_.push_back(token);
    usual_[token].leader = {space, token};
  }
  gaps_.add(" ");
  joints_ = {Joint::parse(" ", false, "."), Joint::parse(" ", true, ".")};

  std::vector<std::pair<const Corpus::File*, std::vector<Choice>>> readings;
  for (const Corpus::File& file : corpus.files())
    if (file.weight > 0)
      readings.emplace_back(&file, read(corpus, file, file.text.find("。") == std::string::npos ? "." : "。"));
  if (2 * touching_ > corpus.tokens().size()) plain_joint_ = 2 * gaps_.add("");
  for (const auto& [file, choices] : readings)
    for_each_joint(corpus, *file, choices, [&](const Sighting& seen) { ++shelf_begins_[shelf_number(seen.pair) + 1]; });
  std::partial_sum(shelf_begins_.begin(), shelf_begins_.end(), shelf_begins_.begin());
  sightings_.resize(shelf_begins_.back());
  std::vector<std::size_t> ends = shelf_begins_;
  for (const auto& [file, choices] : readings)
    for_each_joint(corpus, *file, choices,
                   [&](const Sighting& seen) { sightings_[ends[shelf_number(seen.pair)]++] = seen; });
}

/// By the high bits of the hash, as the shelf's own tables go by the low ones.
std::size_t Habits::shelf_number(Pair pair) const { return Hash()(pair) >> 32 & (shelves_.size() - 1); }

const Habits::Shelf& Habits::shelf(Pair pair) const {
  const std::size_t number = shelf_number(pair);
  return shelves_[number].get([&] {
    const std::span sightings(sightings_.data() + shelf_begins_[number], sightings_.data() + shelf_begins_[number + 1]);
    Shelf shelf;
    for (const Sighting& seen : sightings) shelf.pairs[seen.pair].vote(seen.choice);
    for (const Sighting& seen : sightings) {
      if (!shelf.pairs.at(seen.pair).contested) continue;
      if (seen.pair.left != edge) shelf.triples[{seen.pair, seen.before, 0}].vote(seen.choice);
      if (seen.pair.right != edge) shelf.triples[{seen.pair, seen.after, 1}].vote(seen.choice);
    }
    return shelf;
  });
}

std::string Habits::opening(std::string_view word) const {
  return has_capitals_ ? unicode::capitalise(word, is_turkish()) : std::string(word);
}

Habits::Setting Habits::plain(Token token) const {
  return {joints_[plain_joint_], forms_[usual_[static_cast<std::size_t>(token)].leader.form]};
}

Habits::Setting Habits::at(std::span<const Token> tokens, std::size_t index) const {
  const auto find = [](const auto& table, const auto& key) -> const Ballot* {
    const auto entry = table.find(key);
    return entry == table.end() ? nullptr : &entry->second;
  };
  const Pair pair{token_at(tokens, index - 1), token_at(tokens, index)};
  const auto& [pairs, triples] = shelf(pair);
  const Ballot* best = find(pairs, pair);
  if (best == nullptr) return pair.right == edge ? Setting{joints_[space], ""} : plain(pair.right);
  if (best->contested) {
    // The words before know whether a sentence is complete, so they have the first say.
    const Ballot* before = find(triples, Triple{pair, token_at(tokens, index - 2), 0});
    if (before != nullptr) best = before;
    if (best->contested) {
      const Ballot* after = find(triples, Triple{pair, token_at(tokens, index + 1), 1});
      if (after != nullptr && (before == nullptr || !after->contested)) best = after;
    }
  }
  return {joints_[best->leader.joint], forms_[best->leader.form]};
}

}  // namespace maxorder
