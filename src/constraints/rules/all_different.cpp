// No token comes twice.

#include "src/constraints/rules/rules.hpp"

namespace maxorder::rules {
namespace {

class AllDifferent : public Condition {
 public:
  Wording::Part name() const override { return Setting{"all-different"}; }
  bool needs_search() const override { return true; }

  bool holds(std::span<const Token> sequence) const override {
    Sequence sorted(sequence.begin(), sequence.end());
    std::ranges::sort(sorted);
    return std::ranges::adjacent_find(sorted) == sorted.end();
  }

  bool may_go_on(std::span<const Token> prefix, std::size_t /*length*/) const override {
    return prefix.empty() || !contains(prefix.first(prefix.size() - 1), prefix.back());
  }

  /// Each token comes at most once. Rare ones seldom come twice anyway, and are left out.
  Implied implies(const Vocabulary& vocabulary, int longest) const override {
    constexpr std::size_t tokens_a_position = 20;
    const std::size_t tokens = std::min(vocabulary.size(), tokens_a_position * static_cast<std::size_t>(longest));
    Implied implied{.is_all = tokens == vocabulary.size(), .uses_tokens_up = true};
    for (Token token = 0; std::cmp_less(token, tokens); ++token)
      implied.totals.push_back({.measure = one_for({token}), .max = 1, .name = {name()}});
    return implied;
  }

  bool post(const Posting& posting) const override {
    posting.distinct();
    return true;
  }
};

}  // namespace

std::shared_ptr<const Condition> condition_on_repeats() { return std::make_shared<AllDifferent>(); }

void all_different(Reader& /*reader*/, Constraints& into) { into.all_different = true; }

}  // namespace maxorder::rules
