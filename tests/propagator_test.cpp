#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "harness.hpp"

namespace maxorder::test {
namespace {

TEST(Propagator, KeepsEverySolutionAndNoOther) {
  for (int seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    for (const auto level : {Gecode::IPL_DEF, Gecode::IPL_DOM, Gecode::IPL_DEF, Gecode::IPL_DOM}) {
      const int length = dice.between(1, 7);
      auto row = std::make_unique<Row>(length, model.tokens());
      max_order(*row, row->x, Automaton(model.corpus, model.options), level);
      ASSERT_NO_FATAL_FAILURE(prune_at_random(dice, std::move(row), keys(model.accepted(length, length)),
                                              level == Gecode::IPL_DOM ? length : 0));
    }
  }
}

TEST(Propagator, EnumeratesInAnyOrderWithRecomputationThreadsAndRepeats) {
  for (int seed = 0; seed < 600; ++seed) {
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const int length = dice.between(2, 7);
    Weights wanted = model.accepted(length, length);
    Row row(length, model.tokens());
    if (dice.one_in(3)) {
      const Sequence twice = dice.phrase(2, 2, length);
      row.x[twice[0]] = row.x[twice[1]];
      std::erase_if(wanted, [&](const auto& entry) {
        return entry.first[static_cast<std::size_t>(twice[0])] != entry.first[static_cast<std::size_t>(twice[1])];
      });
    }
    max_order(row, row.x, automaton, dice.one_in(2) ? Gecode::IPL_DOM : Gecode::IPL_DEF);
    const Gecode::Rnd random(static_cast<unsigned>(seed));
    if (dice.one_in(2))
      Gecode::branch(row, row.x.slice(length / 2), Gecode::INT_VAR_RND(random), Gecode::INT_VAL_SPLIT_MIN());
    if (dice.one_in(2)) Gecode::branch(row, row.x, Gecode::INT_VAR_SIZE_MAX(), Gecode::INT_VAL_MAX());
    branch(row, row.x, automaton, 1);
    Gecode::Search::Options options;
    options.c_d = static_cast<unsigned>(dice.between(1, 20));
    options.threads = dice.one_in(10) ? 2 : 1;
    ASSERT_EQ(drain(Gecode::DFS<Row>(&row, options)), keys(wanted)) << "seed " << seed;
  }
}

TEST(Propagator, FindsTheSolutionsOfExtensionalWhereSearchThrashes) {
  std::size_t solutions = 0;
  for (int seed = 0; seed < 12; ++seed) {
    Dice dice(seed);
    const int order = 1 + seed % 2;
    const Automaton automaton = larger_automaton(dice, order);
    const int least = static_cast<int>(automaton.vocabulary().size()) * dice.between(15, 25) / 100;
    const auto solve = [&](const auto& post) {
      Row row(order == 1 ? 8 : 5, 400);
      post(row);
      Gecode::rel(row, row.x[0], Gecode::IRT_GQ, least);
      Gecode::rel(row, row.x, Gecode::IRT_LE);
      const std::array picks{Gecode::INT_VAR_NONE(), Gecode::INT_VAR_MAX_MAX(), Gecode::INT_VAR_SIZE_MIN()};
      Gecode::branch(row, row.x, picks[static_cast<std::size_t>(seed % 3)], Gecode::INT_VAL_MIN());
      Gecode::Search::Options options;
      options.threads = seed % 4 == 3 ? 2 : 1;
      return drain(Gecode::DFS<Row>(&row, options));
    };
    const auto wanted = solve([&](Row& row) { Gecode::extensional(row, row.x, to_dfa(automaton)); });
    for (const auto level : {Gecode::IPL_DEF, Gecode::IPL_DOM})
      ASSERT_EQ(solve([&](Row& row) { max_order(row, row.x, automaton, level); }), wanted) << "seed " << seed;
    solutions += wanted.size();
  }
  EXPECT_GT(solutions, 100U);
}

TEST(Propagator, LeavesTheDomainsOfExtensionalOnALargerVocabulary) {
  Dice dice(3);
  const Automaton automaton = larger_automaton(dice, 1);
  const Gecode::DFA dfa = to_dfa(automaton);
  for (int round = 0; round < 10; ++round) {
    std::array<Row, 3> rows{Row(14, 400), Row(14, 400), Row(14, 400)};
    Gecode::extensional(rows[0], rows[0].x, dfa);
    max_order(rows[1], rows[1].x, automaton, Gecode::IPL_DOM);
    max_order(rows[2], rows[2].x, automaton);
    while (rows[0].status() != Gecode::SS_FAILED && !rows[0].x.assigned()) {
      ASSERT_NE(rows[1].status(), Gecode::SS_FAILED);
      ASSERT_NE(rows[2].status(), Gecode::SS_FAILED);
      ASSERT_EQ(rows[1].domains(), rows[0].domains());
      const int at = dice.between(0, 13);
      const int middle = rows[0].x[at].med();
      const auto relation = dice.one_in(2) || rows[0].x[at].size() < 3 ? Gecode::IRT_EQ : Gecode::IRT_GR;
      for (Row& row : rows) Gecode::rel(row, row.x[at], relation, middle);
    }
    ASSERT_NE(rows[2].status(), Gecode::SS_FAILED);
    EXPECT_TRUE(std::ranges::equal(rows[2].domains(), rows[0].domains(), std::ranges::includes));
  }
}

TEST(Propagator, LeavesTheDomainsOfExtensionalWhereSetsComeRoundInTurn) {
  Dice dice(5);
  std::string text;
  for (int i = 1; i <= 3000; ++i)
    (text += std::to_string(i % 3 * 20 + dice.between(0, 19))) += i % 30 == 0 ? '\n' : ' ';
  const Automaton automaton(Corpus::from_text(text, {.tokens = Tokens::raw}),
                            {.order = 1, .max_order = 3, .start = Anchor::anywhere});
  std::array<Row, 2> rows{Row(40, 60), Row(40, 60)};
  Gecode::extensional(rows[0], rows[0].x, to_dfa(automaton));
  max_order(rows[1], rows[1].x, automaton, Gecode::IPL_DOM);
  for (const int at : {20, 39, 0, 7}) {
    for (Row& row : rows) ASSERT_NE(row.status(), Gecode::SS_FAILED);
    ASSERT_EQ(rows[1].domains(), rows[0].domains());
    EXPECT_LE(rows[1].x[at].size(), 20U);
    const int value = rows[0].x[at].med();
    for (Row& row : rows) Gecode::rel(row, row.x[at], Gecode::IRT_EQ, value);
  }
}

TEST(Regular, PostsTheSameLanguage) {
  int expressions = 0;
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const int length = dice.between(1, 6);
    const auto solutions = [&](const Gecode::DFA& dfa) {
      Row row(length, model.tokens());
      Gecode::dom(row, row.x, 0, model.tokens());
      Gecode::extensional(row, row.x, dfa);
      Gecode::branch(row, row.x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
      return drain(Gecode::DFS<Row>(&row));
    };
    const auto wanted = keys(model.accepted(length, length));
    ASSERT_EQ(solutions(to_dfa(automaton)), wanted);
    if (analyse(automaton).useful > 20) continue;
    ASSERT_EQ(solutions(to_reg(automaton)), wanted);
    ++expressions;
  }
  EXPECT_GT(expressions, 50);
}

TEST(Regular, RefusesWhatGecodeCannotHold) {
  Dice dice(1);
  std::string text;
  for (const Token token : dice.phrase(5000, 5000, 50)) (text += std::to_string(token)) += ' ';
  const Automaton automaton(Corpus::from_text(text), {.order = 1, .max_order = 4});
  EXPECT_THROW(to_reg(automaton), LimitError);
  EXPECT_THROW(to_dfa(automaton, 1'000'000), LimitError);
}

TEST(Regular, LetsAUsersExpressionConstrainTheSampler) {
  const Corpus corpus = Corpus::from_text("ABRACADABRA", {.tokens = Tokens::chars});
  const Automaton automaton(corpus, {.order = 1, .max_order = 4, .start = Anchor::anywhere, .end = Anchor::anywhere});
  const Vocabulary& letters = corpus.vocabulary();
  Gecode::REG pair = Gecode::REG(letters.at("A")) + Gecode::REG({letters.at("C"), letters.at("D")});
  Constraints constraints(Unary(4));
  constraints.acceptors.push_back(to_acceptor(*pair));
  const Weights wanted{
      {letters.parse("ACAC"), 1}, {letters.parse("ADAC"), 1}, {letters.parse("ADAD"), 1}};  // ACAD copies
  EXPECT_LT(misfit(Sampler(automaton, constraints).samples(1, 3000), wanted), 4);
}

TEST(Brancher, FindsAnExactSampleFirstOnEveryRestart) {
  for (int seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    Weights wanted = model.accepted(5, 5);
    std::erase_if(wanted, [](const auto& entry) { return entry.first[3] == 0; });
    if (wanted.empty()) continue;
    const auto root = std::make_unique<Row>(5, model.tokens());
    Row& row = *root;
    max_order(row, row.x, automaton);
    Gecode::rel(row, row.x[3], Gecode::IRT_NQ, 0);
    branch(row, row.x, automaton, 11);
    if (wanted.size() == 1) continue;  // restarts end once the root is a solution
    Gecode::Search::Options options;
    options.cutoff = Gecode::Search::Cutoff::constant(100);
    const std::multiset<Sequence> found = drain(Gecode::RBS<Row, Gecode::DFS>(&row, options), 2000);
    ASSERT_EQ(found.size(), 2000U);
    EXPECT_LT(misfit({found.begin(), found.end()}, wanted), 4.5) << "seed " << seed;
  }
}

TEST(Brancher, RecordsNoGoodsSoThatRestartsFinishAProof) {
  const Corpus corpus = Corpus::from_text("a b c d e a c e b d a d b e c a e d c b a", {.tokens = Tokens::raw});
  const Automaton automaton(corpus, {1, std::nullopt, Anchor::anywhere, Anchor::anywhere});
  const auto row = std::make_unique<Row>(6, 5);
  max_order(*row, row->x, automaton);
  Gecode::distinct(*row, row->x);  // six of five tokens, which takes over a hundred failures to rule out
  branch(*row, row->x, automaton, 1);
  Gecode::Search::FailStop patience(10'000);
  Gecode::Search::Options options;
  options.cutoff = Gecode::Search::Cutoff::constant(10);
  options.nogoods_limit = 64;
  options.stop = &patience;
  Gecode::RBS<Row, Gecode::DFS> engine(row.get(), options);
  EXPECT_TRUE(drain(engine).empty());
  EXPECT_FALSE(engine.stopped());
  EXPECT_GT(engine.statistics().restart, 1U);
}

TEST(Solve, FindsEverySolutionOnce) {
  for (int seed = 0; seed < 1000; ++seed) {
    Case mixed(seed, Case::Kinds::search);
    const SolveOptions options{.count = mixed.dice.one_in(2) ? SolveOptions::all : 100'000,
                               .propagator = static_cast<Propagator>(mixed.dice.between(0, 3)),
                               .branching = static_cast<Branching>(mixed.dice.between(0, 2))};
    std::multiset<Sequence> found;
    solve(mixed.request.build(), options, [&](const Sequence& solution) { found.insert(solution); });
    ASSERT_EQ(found, keys(mixed.solutions)) << "seed " << seed;
  }
}

TEST(Solve, FindsTheBestInOrderWithSideConstraints) {
  for (int seed = 0; seed < 600; ++seed) {
    const Case mixed(seed, Case::Kinds::search);
    std::multiset<double, std::greater<>> weights;
    for (const auto& [sequence, weight] : mixed.solutions)
      if (sequence.front() <= sequence.back()) weights.insert(weight);
    const auto post = [](Gecode::Space& home, const Gecode::IntVarArgs& x) {
      Gecode::rel(home, x[0], Gecode::IRT_LQ, x[x.size() - 1]);
    };
    auto next = weights.begin();
    const SolveReport report =
        solve(mixed.request.build(), {.count = 4, .best = true, .post = post}, [&](const Sequence& solution) {
          EXPECT_NEAR(mixed.solutions.at(solution) / *next++, 1, 1e-8) << "seed " << seed;
        });
    ASSERT_EQ(report.solutions, std::min<std::size_t>(4, weights.size())) << "seed " << seed;
  }
}

TEST(Solve, RefusesToGuessAboutVariablesWithoutABrancher) {
  const Problem problem{Automaton(Corpus::from_text("a b a a b b a"), {.order = 1}), Unary(4)};
  for (const bool best : {false, true})
    for (const bool branches : {false, true}) {
      const auto post = [&](Gecode::Space& home, const Gecode::IntVarArgs& /*x*/) {
        const Gecode::IntVarArgs three(home, 3, 0, 1);
        Gecode::distinct(home, three);
        if (branches) Gecode::branch(home, three, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
      };
      const auto run = [&] { return solve(problem, {.best = best, .post = post}, [](const Sequence&) {}); };
      if (branches)
        EXPECT_EQ(run().solutions, 0U);
      else
        EXPECT_THROW(run(), InputError);
    }
}

TEST(Solve, TakesAPropagatorThatOutlivesItsVariables) {
  const Corpus corpus = Corpus::from_text("a b a a b b a");
  const auto post = [](Gecode::Space& home, const Gecode::IntVarArgs& x) {
    Gecode::sequence(home, x, Gecode::IntSet(0, 0), 2, 1, 1);
  };
  std::vector<std::string> found;
  solve({Automaton(corpus, {.order = 1}), Unary(5)}, {.count = 9, .post = post},
        [&](const Sequence& solution) { found.push_back(corpus.vocabulary().join(solution)); });
  EXPECT_EQ(found, std::vector<std::string>{"a b a b a"});
}

TEST(Solve, GivesEachSequenceOnceWhateverItsOwnVariablesCanBe) {
  for (int seed = 0; seed < 300; ++seed) {
    Case mixed(seed, Case::Kinds::search);
    // Some of 40 flags add up to the first token and one more, in too many ways to try them all.
    const auto post = [](Gecode::Space& home, const Gecode::IntVarArgs& x) {
      const Gecode::BoolVarArgs flags(home, 40, 0, 1);
      Gecode::linear(home, flags, Gecode::IRT_GR, x[0]);
      Gecode::branch(home, flags, Gecode::BOOL_VAR_NONE(), Gecode::BOOL_VAL_MAX());
    };
    std::multiset<Sequence> found;
    solve(mixed.request.build(),
          {.count = mixed.dice.one_in(2) ? SolveOptions::all : 100'000,
           .branching = static_cast<Branching>(seed % 3),
           .post = post},
          [&](const Sequence& solution) { found.insert(solution); });
    ASSERT_EQ(found, keys(mixed.solutions)) << "seed " << seed;
  }
}

TEST(Propagator, FindsTheSameInGecodesThreadsWhenMemoryRunsOut) {
  Dice dice(1);
  const Automaton automaton = larger_automaton(dice, 2);
  const auto search = [&](std::size_t bytes) {
    Row row(4, static_cast<int>(automaton.vocabulary().size()));
    max_order(row, row.x, automaton, Gecode::IPL_DOM);
    Gecode::dom(row, row.x, 0, 4);
    Gecode::branch(row, row.x, Gecode::INT_VAR_DEGREE_MIN(), Gecode::INT_VAL_SPLIT_MIN());
    row.status();
    const std::size_t usual = memory_limit();
    set_memory_limit(bytes);  // Gecode's threads are in no context
    Gecode::Search::Options options;
    options.threads = 2;
    std::multiset<Sequence> found = drain(Gecode::DFS<Row>(&row, options));
    set_memory_limit(usual);
    return found;
  };
  const std::multiset<Sequence> roomy = search(memory_limit());
  EXPECT_GT(roomy.size(), 10U);
  EXPECT_EQ(search(0), roomy);
}

TEST(Solve, FindsTheSameOnAnyNumberOfThreads) {
  Dice dice(1);
  Constraints constraints(Unary(12, 13));
  constraints.all_different = true;
  const Problem problem{larger_automaton(dice, 2), constraints};
  for (const Branching branching : {Branching::bp, Branching::random}) {
    const auto find = [&](std::uint64_t count, int threads) {
      std::vector<Sequence> found;
      const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
      tbb::task_arena(threads).execute([&] {
        solve(problem, {.count = count, .branching = branching},
              [&](const Sequence& solution) { found.push_back(solution); });
      });
      return found;
    };
    // Enough for more searchers to join, which takes longer where each root has `max_order`.
    const std::size_t count = branching == Branching::bp ? 300 : 3000;
    std::vector<Sequence> found = find(count, 1);
    EXPECT_EQ(std::set(found.begin(), found.end()).size(), count);
    EXPECT_EQ(find(count, 3), found);
    found.resize(count / 2);
    EXPECT_EQ(find(count / 2, 2), found);
  }
}

TEST(Solve, VariesTheWholeSequence) {
  Dice dice(1);
  std::string text;
  for (const Token token : dice.phrase(5000, 5000, 30)) (text += std::to_string(token)) += ' ';
  const Automaton automaton(Corpus::from_text(text), {.order = 1, .start = Anchor::anywhere, .end = Anchor::anywhere});
  std::set<Sequence> openings;
  solve({automaton, Unary(20)}, {.count = 100},
        [&](const Sequence& solution) { openings.emplace(solution.begin(), solution.begin() + 4); });
  EXPECT_GT(openings.size(), 95U);
}

}  // namespace
}  // namespace maxorder::test
