// The words at some positions differ, and end on one sound.

#include <boost/algorithm/string/split.hpp>
#include <set>

#include "src/constraints/rules/rules.hpp"
#include "src/corpus/files.hpp"

namespace maxorder::rules {
namespace {

class Rhyming : public Condition {
 public:
  Rhyming(Constraints::Rhyme group, bool is_on_grid) : group_(std::move(group)), is_on_grid_(is_on_grid) {}

  Wording::Part name() const override { return Setting{"rhyme"}; }
  bool needs_search() const override { return true; }

  /// On a grid, the rhymes are part of how a sequence lies on it: see `placement.hpp`.
  bool holds(std::span<const Token> sequence) const override {
    if (is_on_grid_) return true;
    const auto size = std::ssize(sequence);
    std::set<Token> tokens;
    for (const int position : group_.positions)
      if (position >= size || position < -size ||
          !tokens.insert(sequence[static_cast<std::size_t>((position + size) % size)]).second)
        return false;
    return tokens.size() < 2 || std::ranges::any_of(group_.rhymes.sounds(*tokens.begin()), [&](int sound) {
             return std::ranges::includes(group_.rhymes.tokens(sound), tokens);
           });
  }

  /// Placing and search read the groups themselves.
  bool plan(Blueprint& blueprint) const override {
    blueprint.constraints.rhymes.push_back(group_);
    return true;
  }

  /// The propagator does not know which of its sounds a word has as it scans.
  bool post(Posting& posting) const override {
    posting.rhyme(group_.positions, group_.rhymes);
    return group_.sounds.empty();
  }

 private:
  Constraints::Rhyme group_;
  bool is_on_grid_;
};

}  // namespace

std::shared_ptr<const Condition> condition_on(const Constraints::Rhyme& group, const Grid& grid) {
  return std::make_shared<Rhyming>(group, grid.size() > 0);
}

void rhyme(Reader& reader, std::span<const Given> values, Constraints& into) {
  const Given given = values[0];
  std::vector<std::string> places;
  if (boost::split(places, given.text, [](char sign) { return sign == ','; }).size() < 2)
    given.refuse(fmt::format(" takes POS,POS, not '{}'", given.text));
  std::vector<int> positions;
  positions.reserve(places.size());
  for (const std::string& place : places) positions.push_back(reader.position({given.option, trimmed(place)}));
  const auto lexicon = reader.model.lexicon(reader.dictionary);
  into.rhymes.push_back({*reader.model.kept(lexicon, [&] { return lexicon->rhymes(); }), positions});
}

}  // namespace maxorder::rules
