// Constraints that only Gecode knows: what the brancher learns of them, restarts, and sampling under them.

#include "harness.hpp"
#include "propagators/branching/tried.hpp"
#include "propagators/learning/needs.hpp"

namespace maxorder::test {
namespace {

/// A constraint as Gecode has it, and as plain code.
struct Side {
  Post post;
  std::function<bool(const Sequence&)> holds;
};

int sum_of(const Sequence& sequence) { return std::ranges::fold_left(sequence, 0, std::plus()); }

Side side_at_random(Dice& dice, int tokens) {
  const int token = dice.between(0, tokens - 1);
  const int sum = dice.between(1, 6);
  const std::vector<Side> sides{
      {[=](auto& home, auto& x) { Gecode::count(home, x, token, Gecode::IRT_GQ, 2); },
       [=](auto& all) { return std::ranges::count(all, token) >= 2; }},
      {[=](auto& home, auto& x) { Gecode::linear(home, x, Gecode::IRT_EQ, sum); },
       [=](auto& all) { return sum_of(all) == sum; }},
      {[](auto& home, auto& x) { Gecode::rel(home, x[0], Gecode::IRT_EQ, x[x.size() - 1]); },
       [](auto& all) { return all.front() == all.back(); }},
      {[=](auto& home, auto& x) { Gecode::rel(home, x[x.size() - 1] + 1 != token + 1 && x[1] <= token); },
       [=](auto& all) { return all.back() != token && all[1] <= token; }},
      // Twice some of the tokens add up to all of them, which takes search to tell.
      {[](auto& home, auto& x) {
         Gecode::LinIntExpr half = 0;
         const Gecode::BoolVarArgs taken(home, x.size(), 0, 1);
         for (int i = 0; i < x.size(); ++i) half = half + Gecode::ite(taken[i], x[i], 0);
         Gecode::rel(home, 2 * half == Gecode::sum(x));
         Gecode::branch(home, taken, Gecode::BOOL_VAR_NONE(), Gecode::BOOL_VAL_MIN());
       },
       [](auto& all) {
         std::set<int> sums{0};
         for (const int each : all)
           for (const int so_far : std::set(sums)) sums.insert(so_far + 2 * each);
         return sums.contains(sum_of(all));
       }}};
  return sides[static_cast<std::size_t>(dice.between(0, 4))];
}

/// A toy model under such a constraint.
struct Sided {
  Sided(int seed, bool has_range) : dice(seed), shortest(has_range ? dice.between(2, longest) : longest) {
    std::erase_if(solutions, [&](const auto& entry) { return !side.holds(entry.first); });
  }

  Dice dice;
  Toy model{dice};
  int longest = dice.between(2, 6);
  int shortest;
  Problem problem{Automaton(model.corpus, model.options), Unary(shortest, longest)};
  Side side = side_at_random(dice, model.tokens());
  Weights solutions = model.accepted(shortest, longest);
};

TEST(Restarts, GiveEverySolutionOnce) {
  for (int seed = 0; seed < 300; ++seed) {
    Sided sided(seed, /*has_range=*/false);
    Row row(sided.longest, sided.model.tokens());
    max_order(row, row.x, sided.problem.automaton);
    branch(row, row.x, sided.problem.automaton, 1);
    sided.side.post(row, row.x);
    Gecode::Search::Options options;
    options.threads = sided.dice.one_in(10) ? 2 : 1;
    options.c_d = static_cast<unsigned>(sided.dice.between(1, 10));
    Restarts search(row, &Row::x, options);
    ASSERT_EQ(drain(search), keys(sided.solutions)) << "seed " << seed;
    EXPECT_FALSE(search.stopped());
    EXPECT_FALSE(search.next());
  }
}

TEST(Restarts, StopWhenTheyAreToldToAndRefuseOpenTokens) {
  Dice dice(1);
  const Automaton automaton = larger_automaton(dice, 1);
  Row row(10, 400);
  max_order(row, row.x, automaton);
  EXPECT_THROW(Restarts(row, &Row::x).next(), InputError);
  branch(row, row.x, automaton, 1);
  Gecode::Search::NodeStop stop(1500);  // which takes several runs
  Gecode::Search::Options options;
  options.stop = &stop;
  Restarts search(row, &Row::x, options);
  const Solutions found = drain(search);
  EXPECT_TRUE(search.stopped());
  EXPECT_GT(found.size(), 600U);
  EXPECT_EQ(std::set(found.begin(), found.end()).size(), found.size());
}

TEST(Brancher, FindsEverySolutionOfAnyModel) {
  for (int seed = 0; seed < 400; ++seed) {
    const Sided sided(seed, /*has_range=*/true);
    Solutions found;
    solve(sided.problem, {.count = 100'000, .post = sided.side.post},
          [&](const Sequence& some) { found.insert(some); });
    ASSERT_EQ(found, keys(sided.solutions)) << "seed " << seed;
  }
}

TEST(Brancher, KeepsWhatEachPathHasTriedApart) {
  Dice dice(1);
  std::vector<std::pair<Tried, std::set<Sequence>>> paths(1);
  for (int step = 0; step < 2000; ++step) {
    auto path = paths[static_cast<std::size_t>(dice.between(0, static_cast<int>(paths.size()) - 1))];
    const Sequence added = dice.phrase(2, 2, 3);
    path.first.add(added);
    path.second.insert(added);
    paths.push_back(path);
    const auto& [tried, wanted] = paths[static_cast<std::size_t>(dice.between(0, step))];
    const Sequence asked = dice.phrase(2, 2, 3);
    ASSERT_EQ(tried.contains(asked), wanted.contains(asked));
  }
}

TEST(Brancher, DrawsDifferentlyForTwoArraysWithOneSeed) {
  Dice dice(1);
  const Problem problem{larger_automaton(dice, 1), Unary(10)};
  for (const bool by_tokens : {false, true}) {
    Row row(20, 400);
    for (const auto& voice : {row.first(10), row.x.slice(10)}) {
      max_order(row, voice, problem.automaton);
      by_tokens ? branch(row, voice, Poster(problem).guide(), 1) : branch(row, voice, problem.automaton, 1);
    }
    const Sequence both = *drain(Gecode::DFS<Row>(&row), 1).begin();
    EXPECT_FALSE(std::equal(both.begin(), both.begin() + 10, both.begin() + 10));
  }
}

TEST(Brancher, DrawsALengthAsTheExactSamplerDoes) {
  for (int seed = 0; seed < 20; ++seed) {
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const Weights wanted = model.accepted(1, 4);
    if (wanted.size() < 2) continue;
    Row row(4, model.tokens(), 1);
    max_order(row, row.first(4), row.x[4], automaton);
    branch(row, row.first(4), automaton, 5);
    std::vector<Sequence> firsts;
    while (firsts.size() < 1000) {
      Sequence tokens = *drain(Gecode::DFS<Row>(&row), 1).begin();
      tokens.resize(static_cast<std::size_t>(tokens.back()));
      firsts.push_back(tokens);
    }
    EXPECT_LT(misfit(firsts, wanted), 4.5) << "seed " << seed;
  }
}

int digit_of(Token token) { return token * 7 % 10; }

/// Constraints that about one sample in a million meets, on `larger_automaton`.
std::vector<Side> rare_sides(int tokens) {
  const Sequence keys{200, 210, 220};
  const auto times = [](const Sequence& all, Token token) { return std::ranges::count(all, token); };
  std::vector<int> digits(static_cast<std::size_t>(tokens));
  std::ranges::generate(digits, [token = 0]() mutable { return digit_of(token++); });
  return {{[=](auto& home, auto& x) {
             for (const Token key : keys) Gecode::count(home, x, key, Gecode::IRT_GQ, 1);
           },
           [=](auto& all) { return std::ranges::all_of(keys, [&](Token key) { return times(all, key) > 0; }); }},
          {[=](auto& home, auto& x) {
             Gecode::IntSetArgs allowed(tokens);
             for (auto& range : allowed) range = Gecode::IntSet(0, 1);
             allowed[0] = Gecode::IntSet(3, 3);
             allowed[100] = Gecode::IntSet(2, 2);
             Gecode::count(home, x, allowed, Gecode::IntArgs::create(tokens, 0));
           },
           [=](auto& all) { return times(all, 0) == 3 && times(all, 100) == 2; }},
          {[=](auto& home, auto& x) {
             Gecode::IntVarArgs values;
             for (const auto& token : x) values << Gecode::expr(home, Gecode::element(Gecode::IntArgs(digits), token));
             Gecode::linear(home, values, Gecode::IRT_EQ, 105);
           },
           [=](auto& all) {
             return std::ranges::fold_left(all, 0, [&](int sum, Token token) { return sum + digit_of(token); }) == 105;
           }}};
}

TEST(Brancher, LearnsRareConstraintsAndVariesItsSolutionsInAnySearch) {
  Dice dice(1);
  const Automaton automaton = larger_automaton(dice, 1);
  for (int number = 0; const Side& side : rare_sides(static_cast<int>(automaton.vocabulary().size()))) {
    SCOPED_TRACE(number++);
    Row row(15, 400);
    max_order(row, row.x, automaton);
    branch(row, row.x, automaton, 1);
    side.post(row, row.x);
    Gecode::Search::FailStop patience(500);
    Gecode::Search::Options options;
    options.stop = &patience;
    std::set<Sequence> openings;
    for (const Sequence& solution : drain(Gecode::DFS<Row>(&row, options), 30)) {
      EXPECT_TRUE(side.holds(solution) && automaton.accepts(solution));
      openings.emplace(solution.begin(), solution.begin() + 4);
    }
    EXPECT_GE(openings.size(), 28U);
  }
}

TEST(Brancher, ProvesThatANeededTokenCannotCome) {
  Dice dice(1);
  std::string text;
  for (const Token token : dice.phrase(3000, 3000, 60)) (text += std::to_string(token)) += dice.one_in(12) ? '\n' : ' ';
  // The only way to this word is a copy.
  const Corpus corpus = Corpus::from_text(text + "\n1 a b c d locked e f g h 2", {.tokens = Tokens::raw});
  const Problem problem{Automaton(corpus, {.order = 1, .max_order = 4}), Unary(20)};
  const Post post = [&](auto& home, auto& x) {
    Gecode::count(home, x, corpus.vocabulary().at("locked"), Gecode::IRT_GQ, 1);
  };
  int asked = 0;
  const SolveReport report = solve(problem, {.post = post, .stop = [&] { return ++asked > 20'000; }}, [](auto&) {});
  EXPECT_EQ(report.solutions, 0U);
  EXPECT_FALSE(report.stopped);
  EXPECT_EQ(estimate_mass(problem, post).log_mass, -HUGE_VAL);
}

TEST(Needs, AreFoundWithTheirCounts) {
  constexpr int tokens = 300;
  const auto needs_under = [](const Post& post) {
    Row row(15, tokens - 1);
    Gecode::dom(row, row.x, 0, tokens - 1);
    post(row, row.x);
    row.status();
    std::vector<std::vector<View>> views;
    const Trials trials(row, [&](Gecode::Space& clone) {
      return std::span(views.emplace_back(dynamic_cast<Row&>(clone).x.begin(), dynamic_cast<Row&>(clone).x.end()));
    });
    std::set<std::tuple<Measure, std::int64_t, std::int64_t>> found;
    for (const Total& need : likely_needs(trials, tokens)) found.emplace(need.measure, need.min, need.max);
    return found;
  };
  using Wanted = decltype(needs_under({}));
  EXPECT_EQ(needs_under([](auto& home, auto& x) {
              Gecode::count(home, x, 151, Gecode::IRT_GQ, 2);  // which is among the first that are spared
              Gecode::count(home, x, Gecode::IntSet({3, 280}), Gecode::IRT_GQ, 1);
            }),
            (Wanted{{one_for({151}), 2, Total::unbounded}, {one_for({3, 280}), 1, Total::unbounded}}));
  EXPECT_EQ(needs_under(rare_sides(tokens)[1].post), (Wanted{{one_for({0}), 3, 3}, {one_for({100}), 2, 2}}));
  EXPECT_EQ(needs_under(rare_sides(tokens)[2].post), Wanted());
}

TEST(WithPost, SamplesExactlyAndEstimatesTheMass) {
  int solved = 0;
  double squared_errors = 0;  // in standard errors
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    const Sided sided(seed, /*has_range=*/true);
    const Problem whole = with_post(sided.problem, sided.side.post);
    for (const auto& [sequence, weight] : sided.model.accepted(sided.shortest, sided.longest))
      ASSERT_EQ(whole.accepts(sequence), sided.solutions.contains(sequence));
    double mass = 0;
    for (const auto& [sequence, weight] : sided.solutions) mass += weight;
    if (sided.solutions.size() < 2 || std::log(mass) < log_mass(whole.automaton, sided.problem.constraints) - 4)
      continue;
    EXPECT_LT(misfit(Sampler(whole.automaton, whole.constraints).samples(1, 400), sided.solutions), 4.5);
    const MassEstimate estimate = estimate_mass(sided.problem, sided.side.post, {.samples = 4000});
    const double error = std::exp(estimate.log_mass) / mass - 1;
    ASSERT_LE(std::abs(error), 5 * estimate.standard_error + 1e-3);
    if (estimate.standard_error < 1e-3) continue;
    squared_errors += std::pow(error / estimate.standard_error, 2);
    ++solved;
  }
  ASSERT_GT(solved, 25);
  EXPECT_NEAR(std::sqrt(squared_errors / solved), 1, 0.4) << "the standard error is neither too large nor too small";
}

TEST(WithPost, EstimatesTheMassOfWhatNoPlainSampleMeets) {
  Dice dice(1);
  const Problem problem{larger_automaton(dice, 1), Unary(15)};
  const auto tokens = static_cast<int>(problem.automaton.vocabulary().size());
  std::vector<Constraints> as_totals(2, problem.constraints);
  for (const Token key : {200, 210, 220}) as_totals[0].totals.push_back({one_for({key}), 1});
  Measure digits{0};
  for (Token token = 0; token < tokens; ++token) digits.listed.emplace_back(token, digit_of(token));
  as_totals[1].totals.push_back({digits, 105, 105});
  for (std::size_t i = 0; i < 2; ++i) {
    const MassEstimate estimate = estimate_mass(problem, rare_sides(tokens)[2 * i].post, {.samples = 20'000});
    EXPECT_LT(estimate.standard_error, 0.2);
    EXPECT_NEAR(estimate.log_mass, log_mass(problem.automaton, as_totals[i]), 4 * estimate.standard_error + 1e-3);
  }
}

TEST(WithPost, TellsNoSolutionFromNoSampleAndRefusesToGuess) {
  const Problem problem{Automaton(Corpus::from_text("a b a a b b a"), {.order = 1}), Unary(4)};
  const Post fails = [](auto& home, auto& x) { Gecode::rel(home, x[0] > 5); };
  EXPECT_EQ(estimate_mass(problem, fails).log_mass, -HUGE_VAL);
  const Problem none = with_post(problem, fails);
  EXPECT_THROW(Sampler(none.automaton, none.constraints).sample(1), NoSolution);
  EXPECT_THROW(estimate_mass(problem, [](auto& home, auto& x) { Gecode::distinct(home, x); }, {.samples = 100}),
               TooRare);
  const Post open = [](auto& home, auto& /*x*/) { Gecode::distinct(home, Gecode::IntVarArgs(home, 3, 0, 1)); };
  EXPECT_THROW(compare(problem, {.count = 5, .post = open}), InputError);
}

TEST(WithPost, ReadsTheSlotsOfAGrid) {
  // "a" fills one slot and "b" two, and the user wants a token to end in the second of four.
  const Corpus corpus = Corpus::from_text("a a b a b b a");
  Constraints constraints(Unary(2, 4));
  constraints.grid = {{only({0}), only({1})}, {{{1, 0}, {2, 1}}, {{1, 0}, {2, 1}}, {{1, 0}, {2, 1}}, {{1, 0}}}};
  const Problem whole =
      with_post({Automaton(corpus, {1, std::nullopt, Anchor::anywhere, Anchor::anywhere}), constraints},
                [](auto& home, auto& slots) { Gecode::rel(home, slots[1] >= 0); });
  std::set<std::string> found;
  for (const Sequence& sample : Sampler(whole.automaton, whole.constraints).samples(1, 300))
    found.insert(corpus.vocabulary().join(sample));
  EXPECT_EQ(found, (std::set<std::string>{"a a a a", "a a b", "b a a", "b b"}));
}

TEST(Compare, TakesTheUsersConstraintsAndAdvises) {
  Dice dice(1);
  const Problem problem{larger_automaton(dice, 2), Unary(4)};
  const Post post = [](auto& home, auto& x) { Gecode::linear(home, x, Gecode::IRT_EQ, 40); };
  const auto results = compare(problem, {.count = 300, .seconds = 200, .seed = 1, .post = post});
  for (const MethodResult& result : results) {
    SCOPED_TRACE(result.method);
    ASSERT_EQ(result.failure, "");
    const double bias = result.marginal_distance.value() - result.noise_distance.value();
    EXPECT_TRUE((result.method != "bp" && result.method != "reject") || std::abs(bias) < 0.05) << bias;
    EXPECT_TRUE(result.method != "native-lex" || bias > 0.1) << bias;
  }

  const std::vector<MethodResult> made_up{{.method = "bp", .sequences = 9, .setup_seconds = 1, .per_second = 1000},
                                          {.method = "reject", .sequences = 9, .per_second = 100},
                                          {.method = "native-lex", .sequences = 9}};
  EXPECT_EQ(advice_on(made_up),
            "For exact samples, use reject for up to about 111 and bp for more. "
            "Of the searches, native-lex finds solutions, with no regard to their probability.");
}

TEST(Compare, GivesEveryRowThoughNothingFitsItsMemory) {
  Dice dice(1);
  const auto results = compare({larger_automaton(dice, 2), Unary(6)}, {.count = 50, .seconds = 200, .megabytes = 0.1});
  ASSERT_EQ(results.size(), 7U);
  EXPECT_NE(results[0].failure, "");
  EXPECT_EQ(results[1].sequences, 50U);
  EXPECT_TRUE(results[1].noise_distance) << "rejection stands in for the messages in the reference";
}

}  // namespace
}  // namespace maxorder::test
