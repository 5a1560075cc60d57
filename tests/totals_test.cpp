// Totals in each encoding, against brute force.

#include "maxorder/gecode.hpp"
#include "reference.hpp"
#include "src/inference/relaxation.hpp"

namespace maxorder::test {
namespace {

constexpr Anchor anywhere = Anchor::anywhere;
constexpr std::array encodings{Encoding::automaton, Encoding::weights, Encoding::search, Encoding::automatic};

std::int64_t slow_sum(const Total& total, const Sequence& sequence) {
  const int size = static_cast<int>(sequence.size());
  const auto [first, last] = total.stretch;
  std::int64_t sum = 0;
  for (int i = 0; i < size; ++i)
    if ((first < 0 ? i - size : i) >= first && (last < 0 ? i - size : i) <= last)
      sum += total.measure(sequence[static_cast<std::size_t>(i)]);
  return sum;
}

/// A problem with all its solutions.
struct Solved {
  /// Adds a total that is about as much as one solution has. With `extreme`, the rarest such sum is taken.
  void add_total(Dice& dice, bool extreme = false) {
    const int longest = problem.constraints.unary.max_length();
    const auto [least, most] = std::array{std::pair(0, 1), std::pair(0, 5), std::pair(-3, 3), std::pair(2, 9)}.at(
        static_cast<std::size_t>(dice.between(0, 3)));
    Total total{Measure{dice.between(least, most)}};
    for (Token token = 0; std::cmp_less(token, problem.automaton.vocabulary().size()); ++token)
      if (!dice.one_in(4)) total.measure.listed.emplace_back(token, dice.between(least, most));
    if (dice.one_in(3)) total.stretch.first = dice.between(-longest, longest / 2);
    if (dice.one_in(3)) total.stretch.last = dice.between(-longest / 2 - 1, longest);

    std::map<std::int64_t, double> masses{{0, 0}};
    for (const auto& [sequence, weight] : solutions) masses[slow_sum(total, sequence)] += weight;
    if (masses.size() > 1 && masses[0] == 0) masses.erase(0);
    const int size = static_cast<int>(masses.size());
    const int end = dice.one_in(2) ? std::min(2, size - 1) : std::max(size - 3, 0);
    const std::int64_t sum = std::next(masses.begin(), extreme ? end : dice.between(0, size - 1))->first;
    if (!dice.one_in(4)) total.min = sum - dice.between(dice.one_in(8) ? -1 : 0, 1);
    if (!dice.one_in(4)) total.max = std::max(sum + dice.between(0, 1), total.min);
    std::erase_if(solutions, [&](const auto& some) {
      const std::int64_t own = slow_sum(total, some.first);
      return own < total.min || own > total.max;
    });
    problem.constraints.totals.push_back(total);
  }

  void encode(Encoding encoding) {
    for (Total& total : problem.constraints.totals) total.encoding = encoding;
  }

  double mass() const {
    double sum = 0;
    for (const auto& [sequence, weight] : solutions) sum += weight;
    return sum;
  }

  Problem problem;
  Weights solutions;
};

Solved mixed_case(int seed, Case::Kinds kinds) {
  Case mixed(seed, kinds);
  Solved solved{mixed.request.build(), mixed.solutions};
  for (int left = mixed.dice.between(1, 3); left > 0; --left) solved.add_total(mixed.dice);
  return solved;
}

Automaton random_automaton(Dice& dice, int tokens, int size, AutomatonOptions options) {
  std::string text;
  for (int i = 0; i < size; ++i) (text += std::to_string(dice.between(0, dice.between(tokens / 3, tokens - 1)))) += ' ';
  options.start = options.end = anywhere;
  return Automaton(Corpus::from_text(text, {.tokens = Tokens::raw}), options);
}

/// By `Problem::accepts`, which the mixed cases check.
Solved by_trying_all(const Problem& problem) {
  Solved solved{problem, {}};
  const bool all_different = problem.constraints.all_different;
  const std::function<void(Sequence&, State)> extend = [&](Sequence& prefix, State state) {
    if (!prefix.empty() && problem.accepts(prefix)) solved.solutions[prefix] = std::exp(problem.log_weight(prefix));
    if (std::ssize(prefix) == problem.constraints.unary.max_length()) return;
    for (const State next : problem.automaton.successors(state)) {
      if (all_different && std::ranges::count(prefix, problem.automaton.symbol(next)) > 0) continue;
      prefix.push_back(problem.automaton.symbol(next));
      extend(prefix, next);
      prefix.pop_back();
    }
  };
  Sequence empty;
  extend(empty, problem.automaton.start());
  return solved;
}

/// Long enough for totals to be rare, so that their weights are not all 1.
Solved rare_case(int seed) {
  Dice dice(seed);
  Constraints constraints(Unary(dice.between(7, 8), 8));
  if (dice.one_in(3)) {
    constraints = Unary(1, 9);
    constraints.grid.weights = {only({0, 1}), TokenWeights{0, {{1, 0.5}, {2, 1}}}};
    constraints.grid.spans.assign(9, {{1, 0}, {2, 1}});
    constraints.grid.spans.back().pop_back();
  }
  Solved solved = by_trying_all({random_automaton(dice, 3, 60, {.order = 1, .max_order = 7}), constraints});
  for (int left = dice.between(1, 2); left > 0; --left) solved.add_total(dice, /*extreme=*/true);
  return solved;
}

std::vector<Sequence> found_by(const Problem& problem, const SolveOptions& options) {
  std::vector<Sequence> found;
  solve(problem, options, [&](const Sequence& solution) { found.push_back(solution); });
  return found;
}

void expect_all(const Solved& solved, const SolveOptions& options) {
  std::vector<Sequence> found = found_by(solved.problem, options);
  std::ranges::sort(found);
  EXPECT_EQ(found, mapped(solved.solutions, [](const auto& some) { return some.first; }));
}

void expect_best(const Solved& solved, std::size_t count) {
  std::vector<double> weights = mapped(solved.solutions, [](const auto& some) { return some.second; });
  std::ranges::sort(weights, std::greater());
  const std::vector<Sequence> found = found_by(solved.problem, {.count = count, .best = true});
  ASSERT_EQ(found.size(), std::min(count, weights.size()));
  for (std::size_t i = 0; i < found.size(); ++i) EXPECT_NEAR(solved.solutions.at(found[i]) / weights[i], 1, 1e-8);
}

TEST(Total, IsCountedExactly) {
  for (int seed = 0; seed < 1000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Solved solved = mixed_case(seed, Case::Kinds::messages);
    const auto& [automaton, constraints] = solved.problem;
    EXPECT_EQ(count(automaton, constraints), std::to_string(solved.solutions.size()));
    EXPECT_NEAR(std::exp(log_mass(automaton, constraints)), solved.mass(), 1e-10 * solved.mass());
    if (solved.solutions.empty()) continue;
    std::map<Token, double> first;
    for (const auto& [sequence, weight] : solved.solutions) {
      EXPECT_TRUE(solved.problem.accepts(sequence));
      first[sequence[0]] += weight / solved.mass();
    }
    const auto rows = marginals(automaton, constraints);
    for (const auto& [token, probability] : rows[0]) EXPECT_NEAR(probability, first[token], 1e-9);
  }
}

TEST(Total, IsSampledExactlyInEachEncoding) {
  int solvable = 0;
  for (int seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Solved solved = mixed_case(seed, Case::Kinds::search);
    solvable += solved.solutions.empty() ? 0 : 1;
    for (const Encoding encoding : encodings) {
      solved.encode(encoding);
      const Sampler sampler(solved.problem.automaton, solved.problem.constraints, Method::bp);
      if (solved.solutions.empty())
        EXPECT_THROW(sampler.sample(1), NoSolution);
      else
        EXPECT_LT(misfit(sampler.samples(1, 1000), solved.solutions), 5);
    }
  }
  EXPECT_GT(solvable, 50);
}

TEST(Total, IsSampledExactlyUnderStrongWeights) {
  int tilted = 0;
  for (int seed = 0; seed < 90 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Solved solved = rare_case(seed);
    if (solved.solutions.empty()) continue;
    solved.encode(Encoding::weights);
    const auto& [automaton, constraints] = solved.problem;
    tilted += steer(automaton, Ladder(automaton, constraints).rung(0), Guide::Use::sampling).tilt.is_level() ? 0 : 1;
    EXPECT_LT(misfit(Sampler(automaton, constraints, Method::bp).samples(1, 5000), solved.solutions), 5);
  }
  EXPECT_GT(tilted, 15);
}

TEST(Total, IsEnumeratedAndOptimisedInEachEncoding) {
  for (int seed = 0; seed < 340 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Solved solved = seed < 300 ? mixed_case(seed, Case::Kinds::search) : rare_case(seed);
    const bool has_grid = solved.problem.constraints.grid.size() > 0;
    const auto propagator = static_cast<Propagator>(has_grid ? 0 : seed % 4);
    for (const Encoding encoding : encodings) {
      solved.encode(encoding);
      expect_all(solved, {.count = SolveOptions::all, .propagator = propagator, .branching = Branching::lex});
      if (solved.solutions.size() < 200) expect_all(solved, {.count = 1000, .propagator = propagator, .seed = 1});
      expect_best(solved, 3);
    }
  }
}

TEST(Total, HasABoundThatNoSolutionPassesAndIsRefutedOnlyIfThereIsNone) {
  int tightened = 0;
  int refuted = 0;
  for (int seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Solved solved = mixed_case(seed, Case::Kinds::search);
    solved.encode(Encoding::weights);
    Relaxation relaxation(solved.problem.automaton,
                          Ladder(solved.problem.automaton, solved.problem.constraints).rung(0));
    const double first = relaxation.log_bound();
    if (std::isinf(first)) continue;
    relaxation.resume();
    for (int step = 0; step < 30 && !relaxation.is_settled(); ++step) relaxation.improve(-HUGE_VAL);
    relaxation.try_to_refute();
    for (const auto& [sequence, weight] : solved.solutions) EXPECT_LE(std::log(weight), relaxation.log_bound() + 1e-9);
    EXPECT_TRUE(solved.solutions.empty() || !relaxation.steering()->is_refuted);
    tightened += !solved.solutions.empty() && relaxation.log_bound() < first - 0.1 ? 1 : 0;
    refuted += relaxation.steering()->is_refuted ? 1 : 0;
  }
  EXPECT_GT(tightened, 20);
  EXPECT_GT(refuted, 5);
}

TEST(Total, FindsTheBestWhereAllDifferentIsTight) {
  for (int seed = 0; seed < 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Automaton automaton = random_automaton(dice, 9, 70, {.order = 1, .max_order = std::nullopt});
    Constraints constraints(Unary(static_cast<int>(automaton.vocabulary().size()) - seed % 2));
    constraints.all_different = true;
    const Solved solved = by_trying_all({automaton, constraints});
    expect_best(solved, 2);
    EXPECT_EQ(count(automaton, constraints), std::to_string(solved.solutions.size()));
    if (!solved.solutions.empty()) {
      EXPECT_LT(misfit(Sampler(automaton, constraints).samples(1, 300), solved.solutions), 5);
    }
  }
}

/// So large that a few keywords are not worth an automaton.
Problem with_keywords(int keywords, int length) {
  Dice dice(1);
  Problem problem{random_automaton(dice, 1500, 150'000, {.order = 1, .max_order = 3}), Unary(length)};
  for (int i = 0; i < keywords; ++i) problem.constraints.totals.push_back({one_for({900 + 20 * i}), 1});
  return problem;
}

TEST(Total, DependsOnTheSeedAndTheIndexAloneOnEveryRung) {
  const Problem problem = with_keywords(4, 16);
  ASSERT_GT(Ladder(problem.automaton, problem.constraints).size(), 1);
  const Sampler together(problem.automaton, problem.constraints);
  EXPECT_EQ(together.choices().back().encoding, Encoding::weights);
  const std::vector<Sequence> samples = together.samples(3, 6000);
  const Sampler apart(problem.automaton, problem.constraints);
  for (std::size_t i = samples.size(); i > 0; i = i * 2 / 3) {
    EXPECT_EQ(apart.sample(3, i - 1), samples[i - 1]);
    EXPECT_TRUE(problem.accepts(samples[i - 1]));
  }
}

TEST(Total, IsFoundByTheBeamWhereNoSampleMeetsIt) {
  Problem problem = with_keywords(24, 60);
  problem.constraints.all_different = true;
  EXPECT_THROW(count(problem.automaton, problem.constraints.relaxed()), LimitError);
  const auto starts_on_the_commonest = [](Gecode::Space& home, const Gecode::IntVarArgs& x) {
    Gecode::rel(home, x[0] == 0);
  };
  const std::vector<Sequence> found = found_by(problem, {.count = 3, .seed = 1, .post = starts_on_the_commonest});
  ASSERT_EQ(found.size(), 3);
  for (const Sequence& solution : found) EXPECT_TRUE(problem.accepts(solution) && solution[0] == 0);

  problem.constraints.unary = Unary(23);
  problem.constraints.all_different = false;
  EXPECT_TRUE(found_by(problem, {}).empty());
}

TEST(Total, ClimbsToAnAutomatonWhereWeightsCannotTell) {
  // Every mean is possible, but a sum of even numbers is never odd.
  Problem problem = with_keywords(0, 8);
  Measure even{0};
  for (Token token = 0; token < 1000; ++token) even.listed.emplace_back(token, 2 * (token % 4));
  problem.constraints.totals = {{even, 25, 25}, {one_for({5, 6, 7}), 2, 2}, {one_for({8}), 1}};
  ASSERT_GT(Ladder(problem.automaton, problem.constraints).size(), 1);
  EXPECT_THROW(Sampler(problem.automaton, problem.constraints).sample(1), NoSolution);
  for (const bool best : {false, true}) EXPECT_TRUE(found_by(problem, {.best = best}).empty());
  EXPECT_TRUE(found_by(problem, {.count = SolveOptions::all, .branching = Branching::lex}).empty());
}

TEST(Total, GivesTheBestSoFarAndItsGapWhenStopped) {
  Dice dice(2);
  Problem problem{random_automaton(dice, 60, 900, {.order = 1, .max_order = std::nullopt}), Unary(40)};
  problem.constraints.all_different = true;
  std::vector<Sequence> found;
  const SolveReport report = solve(problem, {.best = true, .stop = [calls = 0]() mutable { return ++calls > 150; }},
                                   [&](const Sequence& solution) { found.push_back(solution); });
  ASSERT_TRUE(report.stopped && report.gap && found.size() == 1);
  EXPECT_TRUE(problem.accepts(found[0]));
  const double longer = problem.log_weight(
      found_by(problem, {.best = true, .stop = [calls = 0]() mutable { return ++calls > 20'000; }}).at(0));
  EXPECT_GE(longer, problem.log_weight(found[0]));
  EXPECT_LE(longer, problem.log_weight(found[0]) + *report.gap + 1e-9);
}

}  // namespace
}  // namespace maxorder::test
