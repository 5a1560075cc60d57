// The constraints that users model with beside `max_order`: a cost, a length, totals and shared runs.

#include "harness.hpp"

namespace maxorder::test {
namespace {

int cost_of(const Automaton& automaton, const Sequence& sequence) {
  const auto rounded = [](double probability) { return static_cast<int>(std::lround(-1000 * std::log(probability))); };
  int cost = 0;
  State state = automaton.start();
  for (const Token token : sequence)
    cost += rounded(automaton.probability(state = automaton.next(state, token).value()));
  return cost + rounded(automaton.ending(state));
}

/// Each sequence, padded to a size, and then what `more` gives for it.
Solutions rows_of(const Weights& weights, int size, const std::function<Sequence(const Sequence&)>& more) {
  Solutions rows;
  for (const auto& [sequence, weight] : weights) {
    Sequence row = sequence;
    row.resize(static_cast<std::size_t>(size), -1);
    row.append_range(more(sequence));
    rows.insert(row);
  }
  return rows;
}

/// Through both halves of the harness.
void hold_against(Dice& dice, const Solutions& wanted, const std::function<std::unique_ptr<Row>()>& make) {
  for (int round = 0; round < 3; ++round) ASSERT_NO_FATAL_FAILURE(prune_at_random(dice, make(), wanted));
  ASSERT_EQ(enumerate_at_random(dice, *make()), wanted);
}

Gecode::IntPropLevel some_level(Dice& dice) { return dice.one_in(2) ? Gecode::IPL_DOM : Gecode::IPL_DEF; }

TEST(Cost, KeepsEverySolutionAndNoOther) {
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const int length = dice.between(1, 6);
    const Weights weights = model.accepted(length, length);
    for (const auto& [sequence, weight] : weights)
      ASSERT_NEAR(cost_of(automaton, sequence), -1000 * std::log(weight), (length + 1) / 2.0);
    const Solutions wanted = rows_of(weights, length, [&](auto& some) { return Sequence{cost_of(automaton, some)}; });
    ASSERT_NO_FATAL_FAILURE(hold_against(dice, wanted, [&] {
      auto row = std::make_unique<Row>(length, model.tokens(), 1);
      max_order(*row, row->first(length), automaton, row->x[length], some_level(dice));
      return row;
    }));
  }
}

TEST(Cost, PrunesBothWaysExactlyUnderAnUpperBound) {
  int pruned = 0;
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const int length = dice.between(2, 6);
    Solutions left =
        rows_of(model.accepted(length, length), length, [&](auto& some) { return Sequence{cost_of(automaton, some)}; });
    Row row(length, model.tokens(), 1);
    const Gecode::IntVar cost = row.x[length];
    const Gecode::IntPropLevel level = some_level(dice);
    max_order(row, row.first(length), automaton, cost, level);
    const int at = dice.between(0, length - 1);
    row.status();
    Gecode::rel(row, row.x[at], Gecode::IRT_NQ, 0);
    std::erase_if(left, [&](const Sequence& some) { return some[static_cast<std::size_t>(at)] == 0; });
    if (left.empty()) continue;
    ASSERT_NE(row.status(), Gecode::SS_FAILED);
    const std::set<int> costs = support(left, length + 1).back();
    ASSERT_EQ(std::pair(cost.min(), cost.max()), std::pair(*costs.begin(), *costs.rbegin()));

    const int bound = dice.between(cost.min(), cost.med());
    const Domains before = support(left, length);
    Gecode::rel(row, cost, Gecode::IRT_LQ, bound);
    std::erase_if(left, [&](const Sequence& some) { return some.back() > bound; });
    ASSERT_NE(row.status(), Gecode::SS_FAILED);
    const int exact = level == Gecode::IPL_DOM ? length : 1;
    const Domains after = support(left, length);
    for (int i = 0; i < exact; ++i) ASSERT_EQ(row.x[i].size(), after.begin()[i].size()) << "at " << i;
    pruned += level == Gecode::IPL_DOM && after != before ? 1 : 0;
  }
  EXPECT_GT(pruned, 40);
}

TEST(Cost, KeepsEverySolutionAndNoOtherUnderAllDifferent) {
  int raised = 0;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const int length = dice.between(2, 4);
    Weights weights = model.accepted(length, length);
    std::erase_if(weights, [](const auto& entry) {
      return std::set(entry.first.begin(), entry.first.end()).size() < entry.first.size();
    });
    const auto make = [&](bool knows) {
      auto row = std::make_unique<Row>(length, model.tokens(), 1);
      max_order(*row, row->first(length), automaton, row->x[length]);
      knows ? all_different(*row, row->first(length), automaton, row->x[length]) : distinct(*row, row->first(length));
      row->status();
      return row;
    };
    const Solutions wanted = rows_of(weights, length, [&](auto& some) { return Sequence{cost_of(automaton, some)}; });
    ASSERT_NO_FATAL_FAILURE(hold_against(dice, wanted, [&] { return make(true); }));
    raised += !wanted.empty() && make(true)->x[length].min() > make(false)->x[length].min() ? 1 : 0;
  }
  EXPECT_GT(raised, 10);
}

/// The last number is to be as small as can be.
class Cheapest : public Row {
 public:
  using Row::Row;
  Space* copy() override { return new Cheapest(*this); }
  void constrain(const Space& best) override {
    Gecode::rel(*this, x[x.size() - 1], Gecode::IRT_LE, dynamic_cast<const Row&>(best).values().back());
  }
};

TEST(Cost, FindsTheCheapestPairUnderBranchAndBoundOrRestarts) {
  int solved = 0;
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const int length = dice.between(2, 4);
    std::optional<int> wanted;
    const Solutions each = keys(model.accepted(length, length));
    for (const Sequence& a : each)
      for (const Sequence& b : each)
        if (const int sum = cost_of(automaton, a) + cost_of(automaton, b);
            a.front() != b.back() && a.back() != b.back())
          wanted = std::min(wanted.value_or(sum), sum);

    Cheapest row(2 * length, model.tokens(), 3);
    for (int voice = 0; voice < 2; ++voice) {
      max_order(row, row.x.slice(voice * length, 1, length), automaton, row.x[2 * length + voice], some_level(dice));
      branch_best(row, row.x.slice(voice * length, 1, length), automaton);
    }
    Gecode::rel(row, row.x[0] != row.x[2 * length - 1] && row.x[length - 1] != row.x[2 * length - 1]);
    Gecode::rel(row, row.x[2 * length] + row.x[2 * length + 1] == row.x[2 * length + 2]);
    Gecode::Search::Options options;
    options.c_d = static_cast<unsigned>(dice.between(1, 10));
    options.threads = dice.one_in(5) ? 2 : 1;
    const Solutions found =
        dice.one_in(2) ? drain(Gecode::BAB<Row>(&row, options)) : drain(Restarts<Row>(row, &Row::x, options));
    ASSERT_EQ(!found.empty(), wanted.has_value()) << "seed " << seed;
    if (!wanted) continue;
    ASSERT_EQ(*support(found, row.x.size()).back().begin(), *wanted) << "seed " << seed;
    ++solved;
  }
  EXPECT_GT(solved, 50);
}

TEST(Cost, StaysRightWhereItCannotPayForEveryPass) {
  Dice dice(2);
  const Automaton automaton = larger_automaton(dice, 2);
  const auto ordered = [](Gecode::Space& home, const Gecode::IntVarArgs& x) {
    Gecode::rel(home, x[2] + 10 < x[5] && x[1] == x[6] && x[7] > 15);
  };
  Sequence best;
  solve({automaton, Unary(9)}, {.best = true, .post = ordered}, [&](const Sequence& found) { best = found; });
  ASSERT_FALSE(best.empty());
  Cheapest row(9, 100, 1);
  max_order(row, row.first(9), automaton, row.x[9]);
  ordered(row, row.first(9));
  branch_best(row, row.first(9), automaton);
  EXPECT_NEAR(*support(drain(Gecode::BAB<Row>(&row)), 10).back().begin(), cost_of(automaton, best), 9);
}

TEST(Length, KeepsEverySolutionAndNoOther) {
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const int size = dice.between(1, 6);
    const int shortest = dice.between(1, size);
    const bool has_cost = dice.one_in(2);
    const Solutions wanted = rows_of(model.accepted(shortest, size), size, [&](const Sequence& some) {
      return Sequence{static_cast<int>(some.size()), has_cost ? cost_of(automaton, some) : 0};
    });
    ASSERT_NO_FATAL_FAILURE(hold_against(dice, wanted, [&] {
      auto row = std::make_unique<Row>(size, model.tokens(), 2);
      Gecode::rel(*row, row->x[size] >= shortest);
      if (has_cost) {
        max_order(*row, row->first(size), row->x[size], automaton, row->x[size + 1], some_level(dice));
      } else {
        max_order(*row, row->first(size), row->x[size], automaton, some_level(dice));
        Gecode::rel(*row, row->x[size + 1] == 0);
      }
      if (dice.one_in(3)) branch(*row, row->first(size), automaton, 1);
      if (dice.one_in(3)) branch_best(*row, row->first(size), automaton);
      return row;
    }));
  }
}

TEST(Total, KeepsEverySolutionAndNoOtherInAUsersSpace) {
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const int size = dice.between(2, 6);
    const bool is_padded = dice.one_in(2);
    Total wanted{.measure = {0}, .min = dice.between(-2, 5)};
    wanted.max = wanted.min + dice.between(0, 3);
    for (Token token = 0; token < model.tokens(); ++token)
      wanted.measure.listed.emplace_back(token, dice.between(-1, 3));
    if (dice.one_in(2)) wanted.stretch = is_padded ? Stretch{1, dice.between(1, 3)} : Stretch{-2, -1};
    Weights weights = model.accepted(is_padded ? 1 : size, size);
    std::erase_if(weights, [&](const auto& entry) { return !wanted.holds(entry.first); });
    const auto its_length = [](const Sequence& some) { return Sequence{static_cast<int>(some.size())}; };
    ASSERT_NO_FATAL_FAILURE(hold_against(dice, rows_of(weights, size, its_length), [&] {
      auto row = std::make_unique<Row>(size, model.tokens(), 1);
      if (is_padded) {
        max_order(*row, row->first(size), row->x[size], automaton);
      } else {
        max_order(*row, row->first(size), automaton);
        Gecode::rel(*row, row->x[size] == size);
      }
      if (dice.one_in(2)) branch(*row, row->first(size), automaton, 1);
      total(*row, row->first(size), automaton, wanted);
      return row;
    }));
  }
}

bool share_a_run(std::span<const Token> a, std::span<const Token> b, std::size_t size) {
  for (std::size_t i = 0; i + size <= a.size(); ++i)
    if (std::ranges::min(a.subspan(i, size)) >= 0 && contains(b, a.subspan(i, size))) return true;
  return false;
}

TEST(SharedRun, KeepsEverySolutionAndNoOther) {
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const int variables = dice.between(2, 6);
    // Two stretches of one row, which may overlap.
    const int first_size = dice.between(1, variables - 1);
    const int second_from = dice.one_in(3) ? dice.between(1, first_size) : first_size;
    const int size = dice.between(1, 3);
    Row free(variables, 1);
    Solutions wanted = enumerate_at_random(dice, free);
    std::erase_if(wanted, [&](std::span<const Token> all) {
      return share_a_run(all.first(static_cast<std::size_t>(first_size)),
                         all.subspan(static_cast<std::size_t>(second_from)), static_cast<std::size_t>(size));
    });
    ASSERT_NO_FATAL_FAILURE(hold_against(dice, wanted, [&] {
      auto row = std::make_unique<Row>(variables, 1);
      no_shared_run(*row, row->first(first_size), row->x.slice(second_from), size);
      return row;
    }));
  }
}

TEST(SharedRun, RemovesTheTokenThatWouldCompleteOne) {
  Row row(8, 9);
  no_shared_run(row, row.first(4), row.x.slice(4), 3);
  for (const auto& [at, token] : {std::pair(1, 5), {2, 6}, {3, 7}, {4, 5}, {6, 7}})
    Gecode::rel(row, row.x[at] == token);
  ASSERT_NE(row.status(), Gecode::SS_FAILED);
  EXPECT_FALSE(row.x[5].in(6));
  EXPECT_EQ(row.x[5].size(), 10U);
  EXPECT_THROW(no_shared_run(row, row.x, row.x, 0), InputError);
}

TEST(Same, RepeatsARunInEveryEngine) {
  int solved = 0;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    const int size = dice.between(1, 2);
    const int first = dice.between(1, 3);
    const int second = dice.one_in(2) ? dice.between(1, 5) : -dice.between(size, 4);
    Weights wanted = model.accepted(3, 6);
    std::erase_if(wanted, [&](const auto& entry) {
      const Sequence& all = entry.first;
      const auto from = second > 0 ? second - 1 : std::ssize(all) + second;
      return from < 0 || std::max<std::ptrdiff_t>(from, first - 1) + size > std::ssize(all) ||
             !std::equal(all.begin() + from, all.begin() + from + size, all.begin() + first - 1);
    });
    const std::string value = std::to_string(first) + "," + std::to_string(second) + (size > 1 ? ",2" : "");
    const Problem problem = Request{model.corpus, model.options, 3, 6, {{"same", value}}}.build();
    Solutions found;
    solve(problem, {.count = 100'000, .propagator = static_cast<Propagator>(seed % 4)},
          [&](const Sequence& solution) { found.insert(solution); });
    ASSERT_EQ(found, keys(wanted));
    if (wanted.size() < 2 || seed % 5 != 0) continue;
    EXPECT_LT(misfit(Sampler(problem.automaton, problem.constraints).samples(1, 1000), wanted), 4.5);
    ++solved;
  }
  EXPECT_GT(solved, 10);
  for (const char* value : {"1", "1,2,", "1,2,0", "0,2", "1,-1,2", "1,6,2", "1,2,3,4", "1,x"})
    EXPECT_THROW((Request{Corpus::from_text("a b a"), {}, 3, 6, {{"same", value}}}.build()), InputError) << value;
}

}  // namespace
}  // namespace maxorder::test
