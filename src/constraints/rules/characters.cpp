// The length of the printed text.

#include "src/constraints/rules/rules.hpp"

namespace maxorder::rules {
namespace {

class PrintedLength : public Condition {
 public:
  explicit PrintedLength(Constraints::Characters limits) : limits_(std::move(limits)) {}

  Wording::Part name() const override { return Setting{"characters", fmt::format("{}..{}", limits_.min, limits_.max)}; }

  bool holds(std::span<const Token> sequence) const override {
    // Far quicker than printing.
    const Typesetter::Widths& widths = limits_.typesetter.widths();
    std::int64_t least = -widths.space;
    for (const Token token : sequence) least += widths.least.at(static_cast<std::size_t>(token));
    if (std::cmp_greater(least, limits_.max)) return false;
    const std::size_t size = limits_.typesetter.characters(sequence);
    return size >= limits_.min && size <= limits_.max;
  }

  bool may_go_on(std::span<const Token> prefix, std::size_t length) const override {
    return limits_.typesetter.least_characters(prefix, std::max(length, prefix.size())) <= limits_.max;
  }

  /// Where punctuation depends on a word's company, totals can only come near the length.
  Implied implies(const Vocabulary& /*vocabulary*/, int /*longest*/) const override {
    const Typesetter::Widths& widths = limits_.typesetter.widths();
    const auto bound = [&](std::size_t characters) {
      return static_cast<std::int64_t>(std::min<std::size_t>(characters, Total::unbounded)) + widths.space;
    };
    Measure measure{0};
    for (Token token = 0; const int width : widths.least) measure.listed.emplace_back(token++, width);
    Total total{std::move(measure), bound(limits_.min), bound(limits_.max)};
    total.name = {name()};
    if (limits_.typesetter.is_plain()) return {{total}, /*is_all=*/true};
    Total likely = total;
    likely.min = std::llround(static_cast<double>(total.min) * widths.share);
    likely.max = std::llround(static_cast<double>(total.max) * widths.share);
    total.min = 0;
    return {.totals = {total}, .likely = {likely}};
  }

  bool plan(Blueprint& blueprint) const override {
    if (!limits_.typesetter.is_plain()) return false;
    extend(blueprint.constraints.totals, implies(blueprint.model.vocabulary(), 0).totals);
    return true;
  }

 private:
  Constraints::Characters limits_;
};

}  // namespace

std::shared_ptr<const Condition> condition_on(const Constraints::Characters& limits) {
  return std::make_shared<PrintedLength>(limits);
}

void characters(Reader& reader, Constraints& into) {
  const auto [least, most] = reader.given().range_or_most();
  into.characters = {reader.model.typesetter(), static_cast<std::size_t>(least), static_cast<std::size_t>(most)};
}

}  // namespace maxorder::rules
