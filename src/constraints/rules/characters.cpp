// The length of the printed text.

#include "src/constraints/rules/rules.hpp"

namespace maxorder::rules {
namespace {

class PrintedLength : public Condition {
 public:
  explicit PrintedLength(Constraints::Characters limits) : limits_(std::move(limits)) {}

  Wording::Part name() const override { return Setting{"characters", fmt::format("{}..{}", limits_.min, limits_.max)}; }

  bool holds(std::span<const Token> sequence) const override {
    const std::size_t size = limits_.typesetter.characters(sequence);
    return size >= limits_.min && size <= limits_.max;
  }

  bool may_go_on(std::span<const Token> prefix, std::size_t length) const override {
    return limits_.typesetter.least_characters(prefix, std::max(length, prefix.size())) <= limits_.max;
  }

 private:
  Constraints::Characters limits_;
};

/// A single number is the most.
std::pair<int, int> limits_of(Given given) { return given.is_range() ? given.range(0) : std::pair(0, given.number(0)); }

}  // namespace

std::shared_ptr<const Condition> condition_on(const Constraints::Characters& limits) {
  return std::make_shared<PrintedLength>(limits);
}

void characters(Reader& reader, Constraints& into) {
  const auto [least, most] = limits_of(reader.given());
  into.characters = {reader.model.typesetter(), static_cast<std::size_t>(least), static_cast<std::size_t>(most)};
}

std::pair<int, int> lengths_for_characters(Given given, Tokens kind, std::pair<int, int> usual) {
  const bool are_characters = kind == Tokens::chars;
  const auto [least, most] = limits_of(given);
  // A word and its space take at least two characters. A bound far above the least need not be reached.
  const int longest =
      std::clamp(are_characters ? most : most - most / 2, 1, 2 * std::clamp(least, 500, longest_sequence));
  if (least > 0) return {std::clamp(least / (are_characters ? 2 : 8), 1, longest), longest};
  return {std::clamp(longest / 4, 1, usual.first), std::min(longest, usual.second)};
}

}  // namespace maxorder::rules
