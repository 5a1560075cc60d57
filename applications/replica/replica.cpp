// Each paragraph of the source lends its shape to one of the replica: its speaker, its layout and its number of
// sentences. A sentence's length and its first word are drawn from those of the corpus, and the rest by messages. A
// sentence that would complete a copy with the words before it is drawn again.

#include "maxorder/applications/replica.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <locale>
#include <map>

#include "applications/replica/outline.hpp"
#include "applications/replica/seams.hpp"
#include "maxorder/support/error.hpp"
#include "src/inference/cursor.hpp"
#include "src/inference/sweep.hpp"

namespace maxorder {
namespace {

using Kind = Paragraph::Kind;

/// Several works take turns of this many paragraphs.
constexpr std::size_t paragraphs_a_turn = 16;
constexpr int tries_a_length = 20;
constexpr int tries_a_kind = 400;
constexpr int most_tries = 100'000;

/// Sentences to take lengths and first words from, each by the weight of its file.
class Pool {
 public:
  void add(const Sequence& sentence, double weight) {
    sentences_.push_back(&sentence);
    sums_.push_back((sums_.empty() ? 0 : sums_.back()) + weight);
  }
  const Sequence& draw(Random& random) const { return *sentences_[draw_by_sums<double>(sums_, random)]; }

 private:
  std::vector<const Sequence*> sentences_;
  std::vector<double> sums_;
};

class Writer {
 public:
  Writer(const Model& model, const ReplicaOptions& options)
      : model_(model), options_(options), seams_(model, options.model.max_order), walk_{Random(options.seed, 0)} {
    std::vector<Sequences> sentences;
    std::size_t longest = 1;
    outlines_.reserve(corpus_.files().size());
    for (const Corpus::File& file : corpus_.files()) {
      auto& lines = sentences.emplace_back(Sequences{file.name, {}, file.weight}).lines;
      for (const Paragraph& paragraph : outlines_.emplace_back(outline(corpus_, file)))
        for (const Sequence& sentence : paragraph.sentences) {
          lines.push_back(sentence);
          if (file.weight == 0) continue;
          longest = std::max(longest, sentence.size());
          pools_[paragraph.kind].add(sentence, file.weight);
          all_.add(sentence, file.weight);
        }
      if (file.weight == 0) outlines_.pop_back();
    }
    const auto key = std::pair(options.model, options.chain);
    const auto of_chains = [&] {
      return Chains(model.vocabulary(), sentences, options.chain, options.model.max_order);
    };
    if (options.chain != 0) chains_ = model.kept(key, of_chains);
    const auto of_sentences = [&] {
      return Automaton(Corpus::from_sequences(model.vocabulary(), sentences), options.model);
    };
    const Automaton automaton = chains_ ? chains_->automaton() : *model.kept(key, of_sentences);
    const Unary lengths(1, static_cast<int>(std::min<std::size_t>(longest, ReplicaOptions::longest_sentence)));
    guide_ = Guide::make(automaton, Plan(automaton.vocabulary(), lengths, Plan::Lengths::apart), Guide::Use::search);
    if (!can_start(sentences))
      throw NoSolution("the corpus allows no sentence of any of its own lengths",
                       {Remedy::raise("max-order"), Remedy::lower(chains_ ? "chain" : "order")});
  }

  void write(const std::function<void(const Passage&, double)>& receive) {
    const std::vector<const Paragraph*> shapes = interleaved();
    std::uint64_t total = 0;
    for (const Paragraph* shape : shapes) total += shape->sentences.size();
    total = options_.sentences.value_or(total);
    if (!guide_->is_whole() && sums_in(guide_->automaton(), guide_->plan()) * static_cast<double>(total) > most_sums)
      throw LimitError("the messages do not fit in memory, and would be worked out again for each sentence",
                       {Remedy::raise("memory")});
    for (std::uint64_t done = 0, i = 0; done < total; ++i) {
      checkpoint("writing", done, total);
      const Paragraph& shape = *shapes[i % shapes.size()];
      const Passage passage = write(shape, *shapes[(i + 1) % shapes.size()],
                                    std::min<std::uint64_t>(shape.sentences.size(), total - done), shapes);
      done += passage.sentences.size();
      receive(passage, static_cast<double>(done) / static_cast<double>(total));
    }
  }

 private:
  std::vector<const Paragraph*> interleaved() const {
    std::multimap<double, const Paragraph*> by_place;
    for (const std::vector<Paragraph>& paragraphs : outlines_)
      for (std::size_t i = 0; i < paragraphs.size(); ++i)
        by_place.emplace(static_cast<double>(i - i % paragraphs_a_turn) / static_cast<double>(paragraphs.size()),
                         &paragraphs[i]);
    return mapped(by_place, [](const auto& entry) { return entry.second; });
  }

  bool can_start(const std::vector<Sequences>& files) const {
    const std::vector<Wide> masses = guide_->masses();
    for (const Sequences& file : files)
      for (const Sequence& sentence : file.lines)
        if (file.weight > 0 && sentence.size() <= masses.size() && masses[sentence.size() - 1] > 0) return true;
    return false;
  }

  /// Takes a piece into the work, unless it would make a copy, or would once `then` follows.
  bool admit(std::span<const Token> tokens, std::string_view text, std::span<const Token> then = {}) {
    return seams_.allows(tokens, then) && seams_.add(tokens, std::string(text));
  }

  std::string set(const Sequence& sentence, const Paragraph& shape) const {
    std::string text = model_.typesetter().sentence(sentence);
    if (shape.kind != Kind::direction) return text;
    // The whole direction gets brackets. Those that part two words leave a space.
    const auto is_bracket = [](char sign) { return sign == '[' || sign == ']'; };
    for (std::size_t i = 1; i + 1 < text.size(); ++i)
      if (is_bracket(text[i]) && !std::ispunct(text[i + 1], std::locale::classic()) && text[i - 1] != ' ' &&
          text[i + 1] != ' ')
        text[i] = ' ';
    std::erase_if(text, is_bracket);
    return text;
  }

  /// A heading and a first word, so that what comes before leaves a way to go on.
  Sequence opening(const Paragraph& next, bool with_heading) {
    Sequence tokens = with_heading ? next.heading_tokens : Sequence();
    tokens.push_back(pools_[next.kind].draw(walk_.random)[0]);
    return tokens;
  }

  std::optional<Sequence> draw(Token first, std::size_t length) {
    Cursor cursor(*guide_, static_cast<int>(length));
    walk_.tokens = {chains_ ? chains_->placed(first, 0) : first};
    cursor.advance(walk_.tokens[0]);
    if (!cursor.resume(walk_)) return std::nullopt;
    while (walk_.stage != Plan::end) guide_->step(walk_);
    if (chains_)
      for (Token& token : walk_.tokens) token = chains_->word(token);
    return walk_.tokens;
  }

  /// Adds a sentence to `words`. `next` is the next paragraph if this is the last sentence of its own.
  Passage::Sentence sentence(const Paragraph& shape, const Paragraph* next, std::string& words) {
    std::size_t length = 0;
    for (int tries = 0; tries < most_tries; ++tries) {
      const bool is_choosy = tries < most_tries / 10;
      const bool keeps_kind = tries < (shape.kind == Kind::plain ? most_tries / 2 : tries_a_kind);
      const Pool& pool = keeps_kind ? pools_[shape.kind] : all_;
      if (tries % tries_a_length == 0) length = pool.draw(walk_.random).size();
      const std::optional<Sequence> tokens = draw(pool.draw(walk_.random)[0], length);
      if (!tokens) continue;
      const Sequence then = is_choosy ? opening(next != nullptr ? *next : shape, next != nullptr) : Sequence();
      if (!seams_.allows(*tokens, then)) continue;
      const std::string text = set(*tokens, shape);
      if (!seams_.add(*tokens, text)) continue;
      words += text;
      return {*tokens, chains_ ? chains_->log_probability(*tokens) : guide_->automaton().log_weight(*tokens)};
    }
    throw LimitError("no sentence was found that can follow the last without copying", {Remedy::raise("max-order")});
  }

  /// A short title or direction is no copy, and holds the work together.
  bool keep(const Paragraph& shape, const Paragraph& next, Passage& passage) {
    Sequence tokens;
    for (const Sequence& own : shape.sentences) extend(tokens, own);
    const bool is_short = std::cmp_less(tokens.size(), options_.model.max_order.value_or(6));
    if (shape.kind == Kind::plain || !is_short || !admit(tokens, shape.text, opening(next, true))) return false;
    passage.text = std::string(shape.indent).append(shape.text);
    for (const Sequence& own : shape.sentences) passage.sentences.push_back({own, std::nullopt});
    return true;
  }

  Passage write(const Paragraph& shape, const Paragraph& next, std::size_t sentences,
                const std::vector<const Paragraph*>& shapes) {
    Passage passage;
    if (sentences == shape.sentences.size() && has_prose() && keep(shape, next, passage)) return passage;
    const Paragraph* speaker = &shape;
    for (int tries = 0; speaker != nullptr && !shape.heading.empty() &&
                        (speaker->heading.empty() || !admit(speaker->heading_tokens, speaker->heading));
         ++tries)
      speaker = tries < tries_a_kind ? shapes[walk_.random.bits() % shapes.size()] : nullptr;
    if (speaker != nullptr) passage.heading = speaker->heading_tokens;

    std::string words;
    while (passage.sentences.size() < sentences) {
      if (!words.empty() && !words.ends_with("。") && !words.ends_with("」")) words += ' ';
      const bool has_label = shape.kind == Kind::title && passage.sentences.empty() && has_prose() &&
                             shape.sentences.size() > 1 &&
                             admit(shape.sentences[0], set(shape.sentences[0], shape));  // "CHAPTER II."
      if (has_label) words = set(shape.sentences[0], shape);
      passage.sentences.push_back(
          has_label ? Passage::Sentence{shape.sentences[0], std::nullopt}
                    : sentence(shape, passage.sentences.size() + 1 == sentences ? &next : nullptr, words));
    }
    // One speaker goes on, so the quotation does too.
    for (const char* seam : {"” “", "’ ‘", "\" \"", "» «", "] ["})
      if (!corpus_.files().front().text.empty()) boost::replace_all(words, seam, " ");
    if (shape.kind == Kind::direction) words = fmt::format("[{}]", words);
    passage.text = shape.lay_out(speaker == nullptr ? "" : speaker->heading, words);
    return passage;
  }

  /// If every paragraph looks like a title, none is.
  bool has_prose() const { return pools_.contains(Kind::plain); }

  const Model& model_;
  const Corpus& corpus_ = model_;
  const ReplicaOptions& options_;
  Seams seams_;
  std::vector<std::vector<Paragraph>> outlines_;
  std::map<Kind, Pool> pools_;
  Pool all_;
  std::shared_ptr<const Chains> chains_;
  std::shared_ptr<const Guide> guide_;
  Walk walk_;
};

}  // namespace

void write_replica(const Model& corpus, const ReplicaOptions& options,
                   const std::function<void(const Passage&, double)>& receive) {
  Writer(corpus, options).write(receive);
}

}  // namespace maxorder
