// No phrase of up to `period` tokens comes straight after itself.

#include "maxorder/automaton/no_goods.hpp"
#include "src/constraints/rules/rules.hpp"

namespace maxorder::rules {
namespace {

/// Whether `token` would complete the second of two equal phrases of `period` tokens.
bool closes_cycle(std::span<const Token> prefix, Token token, std::size_t period) {
  const auto both = prefix.last(2 * period - 1);
  return both[period - 1] == token && std::equal(both.rbegin(), both.rend() - static_cast<std::ptrdiff_t>(period),
                                                 both.rbegin() + static_cast<std::ptrdiff_t>(period));
}

class NoCycles : public Condition {
 public:
  explicit NoCycles(int period) : period_(period) {}

  Wording::Part name() const override { return Setting{"no-cycles", std::to_string(period_)}; }

  bool holds(std::span<const Token> sequence) const override {
    for (std::size_t size = 1; size <= sequence.size(); ++size)
      if (!may_go_on(sequence.first(size), 0)) return false;
    return true;
  }

  bool may_go_on(std::span<const Token> prefix, std::size_t /*length*/) const override {
    for (std::size_t period = 1; period <= longest_in(prefix.size()); ++period)
      if (closes_cycle(prefix.first(prefix.size() - 1), prefix.back(), period)) return false;
    return true;
  }

  Sequence rules_out(std::span<const Token> prefix) const override {
    Sequence tokens;
    for (std::size_t period = 1; period <= longest_in(prefix.size() + 1); ++period)
      if (const Token token = prefix[prefix.size() - period]; closes_cycle(prefix, token, period))
        tokens.push_back(token);
    return tokens;
  }

  /// As no-goods, if the model can write few enough.
  bool plan(Blueprint& blueprint) const override {
    const int period = std::min(period_, blueprint.constraints.unary.max_length() / 2);
    if (period == 0) return true;
    const auto find = [&] { return cycles(blueprint.model, blueprint.options, period, blueprint.effort); };
    const auto found = blueprint.model.kept(std::tuple(blueprint.options, period, blueprint.effort), find);
    if (*found) extend(blueprint.no_goods, **found);
    return found->has_value();
  }

 private:
  std::size_t longest_in(std::size_t tokens) const { return std::min(static_cast<std::size_t>(period_), tokens / 2); }

  int period_;
};

}  // namespace

std::shared_ptr<const Condition> condition_on_cycles(int period) { return std::make_shared<NoCycles>(period); }

void no_cycles(Reader& reader, Constraints& into) { into.cycle_period = reader.given().number(1); }

}  // namespace maxorder::rules
