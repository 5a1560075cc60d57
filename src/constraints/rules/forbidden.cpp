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
    return std::ranges::none_of(phrases_, [&](const Sequence& phrase) {
      return std::search(sequence.begin(), sequence.end(), phrase.begin(), phrase.end()) != sequence.end();
    });
  }

  bool plan(Blueprint& blueprint) const override {
    std::ranges::copy(phrases_, std::back_inserter(blueprint.options.forbidden));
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
    AutomatonOptions options = blueprint.options;
    options.forbidden.clear();
    const auto found = blueprint.model.kept(
        std::pair(options, threshold_), [&] { return maxorder::anti_patterns(blueprint.model, options, threshold_); });
    for (const AntiPattern& pattern : *found) blueprint.options.forbidden.push_back(pattern.tokens);
    return true;
  }

 private:
  double threshold_;
};

/// A phrase with a token that the corpus lacks cannot occur anyway.
void add_phrase(Reader& reader, std::string_view text, Forbidden& forbidden) try {
  if (reader.model.notation().lookup) return forbidden.add(reader.lookup(text));
  if (!reader.phrases) reader.phrases.emplace(reader.model);
  std::ranges::move(reader.phrases->ways_to_write(text), std::back_inserter(forbidden.no_goods));
} catch (const UnknownToken&) {
}

void add_all(Forbidden forbidden, Constraints& into) {
  into.acceptors = std::move(forbidden.acceptors);
  into.others.push_back(std::make_shared<NoGoods>(std::move(forbidden.no_goods)));
}

}  // namespace

void forbid(Reader& reader, std::span<const Given> values, Constraints& into) {
  const auto [option, text] = values[0];
  Forbidden forbidden;
  if (const Token exact = reader.model.vocabulary().find(text); exact != unknown_token)
    forbidden.no_goods.push_back({exact});
  add_phrase(reader, text, forbidden);
  try {
    if (forbidden.no_goods.empty()) reader.phrase(text);
  } catch (const UnknownToken& error) {
    note({Setting{std::string(option), std::string(text)}, " changes nothing: ", error.what()});
  }
  add_all(std::move(forbidden), into);
}

void forbid_file(Reader& reader, std::span<const Given> values, Constraints& into) {
  const std::string text = read_text(std::string(values[0].text), reader.model.files().reading.encoding);
  Forbidden forbidden;
  for (const std::string_view line : lines_of(text)) add_phrase(reader, trimmed(line), forbidden);
  add_all(std::move(forbidden), into);
}

void anti_patterns(Reader& /*reader*/, std::span<const Given> values, Constraints& into) {
  into.others.push_back(std::make_shared<AntiPatterns>(values[0].number(1e-9)));
}

}  // namespace maxorder::rules
