#pragma once

#include <bit>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

#include "maxorder/corpus/corpus.hpp"
#include "src/corpus/unicode.hpp"
#include "src/printing/punctuation.hpp"
#include "src/support/hash.hpp"
#include "src/support/interner.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {

/// How a corpus of words writes each word, and what it puts before it, in each company.
class Habits {
 public:
  struct Setting {
    const Joint& joint;
    std::string_view word;
  };

  explicit Habits(const Corpus& corpus)
      : usual_(corpus.vocabulary().size()), shelves_(std::bit_ceil(corpus.tokens().size() / joints_a_shelf + 1)) {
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
    const auto sight = [&](const auto& visit) {
      for (const auto& [file, choices] : readings) for_each_joint(corpus, *file, choices, visit);
    };
    sight([&](const Sighting& seen) { ++shelf_begins_[shelf_number(seen.pair) + 1]; });
    std::partial_sum(shelf_begins_.begin(), shelf_begins_.end(), shelf_begins_.begin());
    sightings_.resize(shelf_begins_.back());
    std::vector<std::size_t> ends = shelf_begins_;
    sight([&](const Sighting& seen) { sightings_[ends[shelf_number(seen.pair)]++] = seen; });
  }

  /// How to set `tokens[index]`. At `tokens.size()`, how to end.
  Setting at(std::span<const Token> tokens, std::size_t index) const {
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

  /// How to set a word after a mere space.
  Setting plain(Token token) const {
    return {joints_[plain_joint_], forms_[usual_[static_cast<std::size_t>(token)].leader.form]};
  }

  /// Calls `visit(token, word, joint)` with the printed lengths of each word of the corpus and of the signs before it,
  /// if it follows another. No word is printed in another form, but for its spelling and its capital.
  void for_each_length(const auto& visit) const {
    std::vector<int> words(forms_.size());
    for (std::size_t form = 0; form < words.size(); ++form)
      words[form] = static_cast<int>(unicode::length(forms_[form]));
    std::vector<int> joints(joints_.size());
    for (std::size_t i = 0; i < joints.size(); ++i)
      for (const Joint::Sign& sign : joints_[i].signs) joints[i] += static_cast<int>(unicode::length(sign.text));
    for (const auto& [before, pair, after, choice] : sightings_)
      if (pair.right != edge)
        visit(pair.right, words[choice.form], pair.left == edge ? std::nullopt : std::optional(joints[choice.joint]));
  }

  /// Whether something stands between any two words.
  bool always_parts_words() const { return touching_ == 0 && !has_unspaced_; }

  /// A word as it opens a sentence or a line of verse.
  std::string opening(std::string_view word) const {
    return has_capitals_ ? unicode::capitalise(word, is_turkish()) : std::string(word);
  }

 private:
  /// Stands before the first word of a sentence and after its last.
  static constexpr Token edge = -1;
  static constexpr std::uint32_t space = 0;
  static constexpr std::size_t joints_a_shelf = 2048;

  static Token token_at(std::span<const Token> tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index] : edge;
  }

  /// A word as it is printed: without a line end and the hyphen before that, and without unseen places to break.
  static std::string unwrapped(std::string_view word) {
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

  struct Choice {
    std::uint32_t joint;
    std::uint32_t form;
    bool operator==(const Choice&) const = default;
  };

  /// Boyer and Moore's majority vote, which needs no table of counts.
  struct Ballot {
    Choice leader{};
    std::uint32_t lead = 0;
    bool contested = false;

    void vote(Choice choice) {
      if (lead > 0 && choice != leader) {
        contested = true;
        --lead;
      } else {
        leader = choice;
        ++lead;
      }
    }
  };

  /// Two neighbours. Where they are set in several ways, the word before them or after them decides.
  struct Pair {
    Token left;
    Token right;
    bool operator==(const Pair&) const = default;
  };
  struct Triple {
    Pair pair;
    Token outer;
    std::uint32_t is_after;
    bool operator==(const Triple&) const = default;
  };

  /// The ballots of the pairs that hash alike. A few sentences need few shelves, so each is filled when it is asked
  /// for.
  struct Shelf {
    HashMap<Pair, Ballot> pairs;
    HashMap<Triple, Ballot> triples;
  };
  /// A joint of a file, as one of the pairs that it stands for.
  struct Sighting {
    Token before;
    Pair pair;
    Token after;
    Choice choice;
  };

  /// More than a few names have a dotless ı or a dotted İ.
  bool is_turkish() const { return 20 * turkish_forms_ > usual_.size(); }

  /// The number of a form that the corpus writes so.
  std::uint32_t add_form(std::string_view written) {
    const std::uint32_t known = forms_.size();
    const std::uint32_t form = forms_.add(written);
    if (form < known) return printed_[form];
    const std::uint32_t printed = forms_.add(unwrapped(written));
    printed_.resize(forms_.size(), printed);
    if (written.find("ı") != std::string_view::npos || written.starts_with("İ")) ++turkish_forms_;
    return printed;
  }

  /// The choice that the file made at each of its words, and at its end.
  std::vector<Choice> read(const Corpus& corpus, const Corpus::File& file, std::string_view full_stop) {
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

  static void for_each_joint(const Corpus& corpus, const Corpus::File& file, std::span<const Choice> choices,
                             const auto& visit) {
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

  /// By the high bits of the hash, as the shelf's own tables go by the low ones.
  std::size_t shelf_number(Pair pair) const { return Hash()(pair) >> 32 & (shelves_.size() - 1); }

  const Shelf& shelf(Pair pair) const {
    const std::size_t number = shelf_number(pair);
    return shelves_[number].get([&] {
      const auto sightings = std::span(sightings_).first(shelf_begins_[number + 1]).subspan(shelf_begins_[number]);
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

  Interner forms_;
  std::vector<std::uint32_t> printed_;  // by form, the form that is printed for it
  Interner gaps_;
  std::vector<Joint> joints_;  // two for each gap: inside a sentence, and at its end
  std::vector<Ballot> usual_;  // by token: its form where no capital is owed to its place
  std::vector<Lazy<Shelf>> shelves_;
  Buffer<Sighting> sightings_;  // by shelf, and then in the order of the corpus
  std::vector<std::size_t> shelf_begins_ = std::vector<std::size_t>(shelves_.size() + 1);  // in `sightings_`
  bool has_capitals_ = false;
  std::size_t turkish_forms_ = 0;
  bool has_unspaced_ = false;      // a word after which a dropped sign leaves no space
  std::size_t touching_ = 0;       // words that follow the last with nothing between
  std::uint32_t plain_joint_ = 0;  // a space, or nothing in a script without spaces
};

}  // namespace maxorder
