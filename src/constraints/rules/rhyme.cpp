// The words at some positions differ, and end on one sound.

#include "src/constraints/placement.hpp"
#include "src/constraints/rules/rules.hpp"
#include "src/corpus/files.hpp"

namespace maxorder::rules {
namespace {

class Rhyming : public Condition {
 public:
  Rhyming(Constraints::Rhyme group, bool is_on_grid) : group_(std::move(group)), is_on_grid_(is_on_grid) {}

  Wording::Part name() const override { return Setting{"rhyme"}; }
  bool needs_search() const override { return true; }
  bool reaches_ahead() const override { return true; }

  /// On a grid, the rhymes are part of how a sequence lies on it: see `placement.hpp`.
  bool holds(std::span<const Token> sequence) const override {
    return is_on_grid_ || rhymes_in(sequence, static_cast<int>(sequence.size()));
  }

  /// Positions that count from the end have to wait for it.
  bool may_go_on(std::span<const Token> prefix, std::size_t /*length*/) const override {
    return is_on_grid_ || !contains(group_.positions, std::ssize(prefix) - 1) ||
           std::ranges::min(group_.positions) < 0 || rhymes_in(prefix, longest_sequence);
  }

  /// Placing and search read the groups themselves.
  bool plan(Blueprint& blueprint) const override {
    blueprint.constraints.rhymes.push_back(group_);
    return true;
  }

  /// The propagator does not know which of its sounds a word has as it scans.
  bool post(const Posting& posting) const override {
    posting.rhyme(group_.positions, group_.rhymes);
    return group_.sounds.empty();
  }

 private:
  bool rhymes_in(std::span<const Token> prefix, int length) const {
    return can_rhyme(group_, length, prefix, mapped(prefix, [end = 0](Token /*token*/) mutable { return ++end; }));
  }

  Constraints::Rhyme group_;
  bool is_on_grid_;
};

}  // namespace

std::shared_ptr<const Condition> condition_on(const Constraints::Rhyme& group, const Grid& grid) {
  return std::make_shared<Rhyming>(group, grid.size() > 0);
}

void rhyme(Reader& reader, Constraints& into) {
  const Given given = reader.given();
  const auto places = split(given.text, ",");
  if (places.size() < 2 || given.text.ends_with(',')) given.refuse(" takes POS,POS, not '{}'", given.text);
  const auto positions = mapped(places, [&](auto place) { return reader.position({given.option, trimmed(place)}); });
  const auto lexicon = reader.model.lexicon(reader.dictionary);
  into.rhymes.push_back({*reader.model.kept(lexicon, [&] { return lexicon->rhymes(); }), positions});
}

}  // namespace maxorder::rules
