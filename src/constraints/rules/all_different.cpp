// No token comes twice.

#include <set>

#include "src/constraints/rules/rules.hpp"

namespace maxorder::rules {
namespace {

class AllDifferent : public Condition {
 public:
  Wording::Part name() const override { return Setting{"all-different"}; }
  bool needs_search() const override { return true; }

  bool holds(std::span<const Token> sequence) const override {
    return std::set(sequence.begin(), sequence.end()).size() == sequence.size();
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
