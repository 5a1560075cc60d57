// Phrases that must not occur, which become no-goods of the automaton.

#include "maxorder/automaton/no_goods.hpp"
#include "maxorder/constraints/patterns.hpp"
#include "src/constraints/rules/rules.hpp"
#include "src/corpus/files.hpp"
#include "src/support/job.hpp"

namespace maxorder::rules {
namespace {

class NoGoods : public Condition {
 public:
  explicit NoGoods(std::vector<Sequence> phrases) : phrases_(std::move(phrases)) {}

  Wording::Part name() const override { return Setting{"forbid"}; }

  bool holds(std::span<const Token> sequence) const override {
    return std::ranges::none_of(
        phrases_, [&](const Sequence& phrase) { return std::ranges::contains_subrange(sequence, phrase); });
  }

  bool plan(Blueprint& blueprint) const override {
    extend(blueprint.no_goods, phrases_);
    return true;
  }

 private:
  std::vector<Sequence> phrases_;
};

/// They depend on the order and the max order, which advice may change. So there are none before they are planned.
class AntiPatterns : public NoGoods {
 public:
  explicit AntiPatterns(double threshold) : NoGoods({}), threshold_(threshold) {}

  bool plan(Blueprint& blueprint) const override {
    const auto find = [&] { return maxorder::anti_patterns(blueprint.model, blueprint.options, threshold_); };
    const auto found = blueprint.model.kept(std::pair(blueprint.options, threshold_), find);
    for (const AntiPattern& pattern : *found) blueprint.no_goods.push_back(pattern.tokens);
    return true;
  }

 private:
  double threshold_;
};

/// As no-goods if its choices combine in few ways, and else as an acceptor.
std::vector<Sequence> ways_to_choose(const Choices& phrase, Constraints& into) {
  constexpr std::size_t most_ways = 10'000;
  std::vector<Sequence> ways(phrase.empty() ? 0 : 1);
  for (const Sequence& choice : phrase) {
    if (ways.size() * choice.size() > most_ways) {
      for (Acceptor::Node& node : into.acceptors.emplace_back(containing_any({phrase})).nodes)
        node.is_final = !node.is_final;
      return {};
    }
    for (const Sequence& way : std::exchange(ways, {}))
      for (const Token token : choice) ways.emplace_back(way).push_back(token);
  }
  return ways;
}

std::vector<Sequence> no_goods_for(Reader& reader, std::string_view text, Constraints& into) try {
  if (reader.model.notation().lookup) return ways_to_choose(reader.lookup(text), into);
  if (!reader.phrases) reader.phrases.emplace(reader.model);
  return reader.phrases->ways_to_write(text);
} catch (const UnknownToken&) {
  return {};  // a phrase with a token that the corpus lacks cannot occur anyway
}

}  // namespace

void forbid(Reader& reader, Constraints& into) {
  const auto [option, text] = reader.given();
  std::vector<Sequence> no_goods = no_goods_for(reader, text, into);
  if (const Token exact = reader.model.vocabulary().find(text); exact != unknown_token) no_goods.push_back({exact});
  try {
    if (no_goods.empty()) reader.phrase(text);
  } catch (const UnknownToken& error) {
    note({Setting{std::string(option), std::string(text)}, " changes nothing: ", error.what()});
  }
  into.others.push_back(std::make_shared<NoGoods>(std::move(no_goods)));
}

void forbid_file(Reader& reader, Constraints& into) {
  const std::string text = read_text(std::string(reader.given().text), reader.model.files().reading.encoding);
  std::vector<Sequence> no_goods;
  for (const std::string_view line : lines_of(text)) extend(no_goods, no_goods_for(reader, trimmed(line), into));
  into.others.push_back(std::make_shared<NoGoods>(std::move(no_goods)));
}

void anti_patterns(Reader& reader, Constraints& into) {
  into.others.push_back(std::make_shared<AntiPatterns>(reader.given().number(1e-9)));
}

}  // namespace maxorder::rules
