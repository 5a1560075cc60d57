#include "harness.hpp"

namespace maxorder::test {

Sequence Row::values() const {
  Sequence all;
  for (const Gecode::IntVar& variable : x) all.push_back(variable.val());
  return all;
}

Domains Row::domains() const {
  Domains all;
  for (const Gecode::IntVar& variable : x) {
    all.emplace_back();
    for (Gecode::IntVarValues value(variable); value(); ++value) all.back().insert(value.val());
  }
  return all;
}

Solutions keys(const Weights& weights) {
  Solutions all;
  for (const auto& [sequence, weight] : weights) all.insert(sequence);
  return all;
}

Domains support(const Solutions& solutions, int variables) {
  Domains domains(static_cast<std::size_t>(variables));
  for (const Sequence& solution : solutions)
    for (std::size_t i = 0; i < domains.size(); ++i) domains[i].insert(solution[i]);
  return domains;
}

namespace {

void change_at_random(Dice& dice, Row& row, Solutions& left) {
  const int at = dice.between(0, row.x.size() - 1);
  const auto own = [&](const Sequence& solution) { return solution[static_cast<std::size_t>(at)]; };
  const int value = !left.empty() && dice.one_in(2)
                        ? own(*std::next(left.begin(), dice.between(0, static_cast<int>(left.size()) - 1)))
                        : dice.between(row.x[at].min(), row.x[at].max());
  constexpr std::array relations{Gecode::IRT_EQ, Gecode::IRT_LQ, Gecode::IRT_GQ, Gecode::IRT_NQ, Gecode::IRT_NQ};
  const Gecode::IntRelType relation = relations.at(static_cast<std::size_t>(dice.between(0, 4)));
  Gecode::rel(row, row.x[at], relation, value);
  std::erase_if(left, [&](const Sequence& solution) {
    if (own(solution) == value) return relation == Gecode::IRT_NQ;
    return relation == Gecode::IRT_EQ || relation == (own(solution) < value ? Gecode::IRT_GQ : Gecode::IRT_LQ);
  });
}

}  // namespace

void prune_at_random(Dice& dice, std::unique_ptr<Row> row, Solutions left, int exact) {
  while (row->status() != Gecode::SS_FAILED) {
    for (int i = 0; const std::set<int>& supported : support(left, row->x.size())) {
      const Gecode::IntVar& variable = row->x[i];
      for (const int value : supported) ASSERT_TRUE(variable.in(value)) << "lost " << value << " at " << i;
      ASSERT_TRUE(i >= exact || variable.size() == supported.size()) << "too much at " << i;
      ++i;
    }
    if (row->x.assigned()) {
      ASSERT_EQ(left.size(), 1U);
      return;
    }
    if (dice.one_in(2)) row = row->cloned();
    for (int changes = dice.between(1, 2); changes > 0 && !row->failed(); --changes) change_at_random(dice, *row, left);
  }
  ASSERT_TRUE(left.empty());
}

Solutions enumerate_at_random(Dice& dice, Row& row) {
  const Gecode::Rnd random(static_cast<unsigned>(dice.between(1, 1'000'000)));
  const std::array variables{Gecode::INT_VAR_NONE(), Gecode::INT_VAR_RND(random), Gecode::INT_VAR_SIZE_MIN()};
  Gecode::branch(row, row.x, variables.at(static_cast<std::size_t>(dice.between(0, 2))),
                 dice.one_in(2) ? Gecode::INT_VAL_SPLIT_MIN() : Gecode::INT_VAL_SPLIT_MAX());
  Gecode::Search::Options options;
  options.c_d = static_cast<unsigned>(dice.between(1, 20));
  options.threads = dice.one_in(10) ? 2 : 1;
  return drain(Gecode::DFS<Row>(&row, options));
}

Automaton larger_automaton(Dice& dice, int order) {
  std::string text;
  for (int i = 0; i < 4000; ++i)
    (text += std::to_string(dice.between(0, dice.between(0, order == 1 ? 300 : 40)))) += i % 15 == 0 ? '\n' : ' ';
  return Automaton(Corpus::from_text(text, {.tokens = Tokens::raw}), {.order = order, .max_order = order + 2});
}

}  // namespace maxorder::test
