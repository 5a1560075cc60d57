#include <set>
#include <tbb/global_control.h>

#include "reference.hpp"
#include "src/inference/cursor.hpp"
#include "src/support/recurrence.hpp"

namespace maxorder::test {
namespace {

/// Calls `check` on random cases that have solutions, and makes sure that there were many.
void for_solvable_cases(int seeds, Case::Kinds kinds, const std::function<void(const Case&, const Problem&)>& check) {
  int solvable = 0;
  for (int seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Case mixed(seed, kinds);
    if (mixed.solutions.empty()) continue;
    ++solvable;
    check(mixed, mixed.request.build());
  }
  EXPECT_GT(solvable, seeds / 3);
}

/// A corpus with long rows, which small alphabets do not have.
Corpus zipf_corpus(int size) {
  Dice dice(1);
  std::string text;
  for (int i = 0; i < size; ++i) (text += std::to_string(dice.between(0, dice.between(0, dice.between(0, 40))))) += ' ';
  return Corpus::from_text(text, {.tokens = Tokens::raw});
}

constexpr Anchor anywhere = Anchor::anywhere;

TEST(Totals, MatchBruteForce) {
  for (int seed = 0; seed < 1500; ++seed) {
    const Case mixed(seed, Case::Kinds::messages);
    const auto [automaton, constraints] = mixed.request.build();
    ASSERT_EQ(count(automaton, constraints), std::to_string(mixed.solutions.size())) << "seed " << seed;
    ASSERT_NEAR(std::exp(log_mass(automaton, constraints)), mixed.mass, 1e-10 * mixed.mass) << "seed " << seed;
  }
}

TEST(Totals, CountPastAnyMachineWord) {
  const Automaton free(Corpus::from_text("a a b b a", {.tokens = Tokens::raw}),
                       {.order = 1, .max_order = std::nullopt, .start = anywhere, .end = anywhere});
  EXPECT_EQ(count(free, Unary(200)), "1606938044258990275541962092341162602522202993782792835301376");  // 2^200
}

TEST(Sampler, DrawsFromTheExactDistribution) {
  for_solvable_cases(500, Case::Kinds::rejection, [](const Case& mixed, const Problem& problem) {
    for (const Method method : {Method::bp, Method::automatic, Method::reject}) {
      if (method == Method::reject && mixed.mass < 0.05) continue;
      EXPECT_LT(misfit(Sampler(problem.automaton, problem.constraints, method).samples(5, 3000), mixed.solutions), 5);
    }
  });
}

TEST(Sampler, IsExactOnLongRowsWhereTheWalkIsNot) {
  const Automaton automaton(zipf_corpus(2000), {.order = 1, .max_order = 3, .start = anywhere, .end = anywhere});
  Unary unary(4);
  unary.fix(0, 3).weigh(2, 0, 5).weigh(1, 0.25);
  Weights weights;
  const int tokens = static_cast<int>(automaton.vocabulary().size());
  for (int code = 0; code < tokens * tokens * tokens; ++code) {
    const Sequence sequence{3, code % tokens, code / tokens % tokens, code / tokens / tokens};
    if (automaton.accepts(sequence))
      weights[sequence] = std::exp(automaton.log_weight(sequence) + unary.log_weight(sequence));
  }
  for (const Method method : {Method::bp, Method::automatic})
    EXPECT_LT(misfit(Sampler(automaton, unary, method).samples(1, 200'000), weights), 5);
  EXPECT_LT(misfit(Sampler(automaton, unary, Method::reject).samples(1, 50'000), weights), 5);
  const double walk = misfit(Sampler(automaton, unary, Method::walk).samples(1, 200'000), weights);
  EXPECT_GT(walk, 10);
  EXPECT_TRUE(std::isfinite(walk)) << "the walk gave what is no solution";
}

TEST(Sampler, SaysWhenThereIsNoSolution) {
  const Automaton automaton(Corpus::from_text("a b c d e f g"), {.max_order = 4});
  for (const Method method : {Method::automatic, Method::bp, Method::reject, Method::walk})
    EXPECT_THROW(Sampler(automaton, Unary(7), method).sample(1), NoSolution);
}

TEST(Sampler, DependsOnTheSeedAndTheIndexAlone) {
  const Automaton automaton(zipf_corpus(50'000), {.max_order = 5, .start = anywhere, .end = anywhere});
  for (const Method method : {Method::automatic, Method::bp, Method::reject, Method::walk}) {
    const std::vector<Sequence> together = Sampler(automaton, Unary(8, 12), method).samples(9, 3000);
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    const Sampler sampler(automaton, Unary(8, 12), method);
    for (std::size_t i = 0; i < together.size(); i += 7) ASSERT_EQ(sampler.sample(9, i), together[i]);
    EXPECT_NE(sampler.samples(10, 5), sampler.samples(9, 5));
  }
}

TEST(Sampler, SurvivesWeightsBeyondADouble) {
  // The only way to start with b is all b, which weighs 10^-10000 of the others.
  const Automaton automaton(Corpus::from_text("a a\nb b", {.tokens = Tokens::raw}),
                            {.order = 1, .max_order = std::nullopt, .end = anywhere});
  Unary unary(100);
  unary.weigh(1, 1e-100).fix(0, 1);
  EXPECT_EQ(Sampler(automaton, unary).sample(1), Sequence(100, 1));
  EXPECT_NEAR(log_mass(automaton, unary), std::log(0.5) + 100 * std::log(1e-100), 1e-6);
}

TEST(Sampler, StaysExactWhereSomeStatesFallFarBehind) {
  // All b has 2^-1999 of the weight of all a. That matters only once the first token is fixed.
  const Automaton automaton(Corpus::from_text("a a\nb b", {.tokens = Tokens::raw}),
                            {.order = 1, .max_order = std::nullopt, .end = anywhere});
  Unary unary(2000);
  unary.weigh(1, 0.5);
  EXPECT_NEAR(log_mass(automaton, unary), std::log(0.5), 1e-9);
  EXPECT_EQ(Sampler(automaton, unary, Method::bp).sample(1), Sequence(2000, 0));
  unary.weigh(0, 0, 1e-60);
  EXPECT_EQ(Sampler(automaton, unary, Method::bp).sample(1), Sequence(2000, 0));
  unary.fix(0, 1);
  EXPECT_NEAR(log_mass(automaton, unary), 2001 * std::log(0.5), 1e-9);
  EXPECT_EQ(Sampler(automaton, unary, Method::bp).sample(1), Sequence(2000, 1));
}

TEST(Sampler, LetsNoErrorAddUpOverTheLength) {
  // All b outweighs all a by a factor that no single step shows in a float.
  constexpr int length = 100'000;
  const Automaton automaton(Corpus::from_text("a a\nb b", {.tokens = Tokens::raw}),
                            {.order = 1, .max_order = std::nullopt, .end = anywhere});
  for (const double weight : {1.0000009, 1.00000003}) {
    const auto guide =
        Guide::make(automaton, Plan(automaton.vocabulary(), Unary(length).weigh(1, weight)), Guide::Use::sampling);
    const std::vector<Cursor::Option> options = Cursor(*guide).options();
    EXPECT_NEAR(static_cast<double>(options.at(1).mass / options.at(0).mass), std::pow(weight, length), 1e-3);
  }
}

template <std::size_t Room>
void expect_round(std::size_t lead, std::size_t period) {
  const auto value = [&](std::size_t step) { return step < lead ? step : lead + (step - lead) % period; };
  const std::size_t latest = period < Room ? lead + period : 5 * (lead + period);
  Recurrence<std::size_t, Room> recurrence;
  for (std::size_t step = 0; step <= latest; ++step)
    if (const auto earlier = recurrence.take(value(step), std::equal_to())) {
      EXPECT_EQ(earlier->value, value(step));
      EXPECT_EQ(earlier->steps_ago, period);
      return;
    }
  ADD_FAILURE() << "no round of " << period << " after " << lead;
}

TEST(Recurrence, FindsAShortRoundAtOnceAndALongerOneSoon) {
  for (std::size_t lead = 0; lead < 300; lead += 7)
    for (std::size_t period = 1; period <= longest_round; ++period) {
      expect_round<1>(lead, period);
      expect_round<16>(lead, period);
    }
}

TEST(Sampler, GivesTheSameSamplesInLittleMemory) {
  const Automaton automaton(zipf_corpus(20'000), {.max_order = 5, .start = anywhere, .end = anywhere});
  Unary unary(600);
  for (int position = 0; position < 600; position += 3) unary.weigh(position, position % 7, 2);
  const std::vector<Sequence> roomy = Sampler(automaton, unary, Method::bp).samples(2, 20);
  // All messages would take 60 MB.
  within(12, [&] { EXPECT_EQ(Sampler(automaton, unary, Method::bp).samples(2, 20), roomy); });
  within(0.06, [&] { EXPECT_THROW(Sampler(automaton, unary, Method::bp), LimitError); });
}

TEST(Marginals, MatchBruteForce) {
  for_solvable_cases(500, Case::Kinds::messages, [](const Case& mixed, const Problem& problem) {
    std::map<std::pair<std::size_t, Token>, double> wanted;
    for (const auto& [sequence, weight] : mixed.solutions)
      for (std::size_t i = 0; i < sequence.size(); ++i) wanted[{i, sequence[i]}] += weight / mixed.mass;
    std::size_t found = 0;
    for (std::size_t i = 0; const auto& row : marginals(problem.automaton, problem.constraints)) {
      for (const auto& [token, probability] : row) EXPECT_NEAR(probability, wanted[std::pair(i, token)], 1e-10);
      found += row.size();
      ++i;
    }
    EXPECT_EQ(found, wanted.size());
  });
}

TEST(Marginals, KeepATokenThatFallsFarBehind) {
  const Automaton automaton(Corpus::from_text("a a\nb b", {.tokens = Tokens::raw}),
                            {.order = 1, .max_order = std::nullopt, .end = anywhere});
  for (const int length : {800, 950, 2000})
    for (const auto& row : marginals(automaton, Unary(length).weigh(1, 0.5))) {
      ASSERT_EQ(row.size(), 2U);
      ASSERT_NEAR(std::log2(row[1].probability), std::max(-length, -1022), 1e-6);
    }
}

TEST(Ranking, GivesEverySolutionInOrder) {
  for_solvable_cases(500, Case::Kinds::messages, [](const Case& mixed, const Problem& problem) {
    Ranking ranking = Ranking::best_first(problem.automaton, problem.constraints);
    Weights left = mixed.solutions;
    double last = HUGE_VAL;
    while (const auto solution = ranking.next()) {
      ASSERT_TRUE(left.contains(*solution));
      const double weight = left.extract(*solution).mapped();
      EXPECT_NEAR(problem.log_weight(*solution), std::log(weight), 1e-9);
      EXPECT_LE(weight, std::exchange(last, weight) * (1 + 1e-9));
    }
    EXPECT_TRUE(left.empty());
  });
}

TEST(Ranking, AtRandomSamplesWithoutReplacement) {
  const Automaton automaton(Corpus::from_text("a a a b a c b b", {.tokens = Tokens::raw}),
                            {.order = 1, .max_order = std::nullopt, .start = anywhere, .end = anywhere});
  Weights seconds;  // the chance of each sequence to come second
  for (int first = 0; first < 9; ++first)
    for (int second = 0; second < 9; ++second) {
      const double a = std::exp(automaton.log_weight(Sequence{first / 3, first % 3}));
      const double b = std::exp(automaton.log_weight(Sequence{second / 3, second % 3}));
      if (first != second && b > 0) seconds[{second / 3, second % 3}] += a * b / (1 - a);
    }
  std::vector<Sequence> samples;
  for (std::uint64_t seed = 0; seed < 20'000; ++seed) {
    Ranking ranking = Ranking::at_random(automaton, Unary(2), seed);
    ranking.next();
    samples.push_back(ranking.next().value_or(Sequence()));
  }
  EXPECT_LT(misfit(samples, seconds), 4);
}

TEST(Distinct, EndsWithAllSolutions) {
  for_solvable_cases(200, Case::Kinds::rejection, [](const Case& mixed, const Problem& problem) {
    Weights left = mixed.solutions;
    sample_distinct(problem.automaton, problem.constraints, 3, 1'000'000,
                    [&](const Sequence& sample) { EXPECT_EQ(left.erase(sample), 1U); });
    EXPECT_TRUE(left.empty());
  });
}

TEST(Distinct, EndsWhereRejectionLeavesFewOfVeryMany) {
  const Corpus corpus = zipf_corpus(5000);
  const Automaton automaton(corpus, {.order = 1, .start = anywhere, .end = anywhere});
  Constraints constraints(Unary(2, 30));
  constraints.characters = {Typesetter(corpus), 0, 3};
  std::set<Sequence> pairs;  // of single digits
  for (std::size_t i = 0; i + 1 < corpus.tokens().size(); ++i)
    if (const auto pair = corpus.tokens().subspan(i, 2); corpus.vocabulary().join(pair).size() == 3)
      pairs.emplace(pair.begin(), pair.end());
  std::set<Sequence> found;
  sample_distinct(automaton, constraints, 1, 1000, [&](const Sequence& sample) { found.insert(sample); });
  EXPECT_EQ(found, pairs);
}

TEST(Problem, AcceptsTheSolutionsAlone) {
  for_solvable_cases(300, Case::Kinds::search, [](const Case& mixed, const Problem& problem) {
    for (const auto& [sequence, weight] : mixed.model.accepted(1, mixed.request.max_length))
      ASSERT_EQ(problem.accepts(sequence), mixed.solutions.contains(sequence));
  });
}

TEST(Explain, NamesAMinimalClashAndTheNearestSettings) {
  const auto works = [](const Request& request) { return has_mass(request.build()) == true; };
  const auto helps = [](const Request& request) {
    const auto [automaton, constraints] = request.build();
    const CopyFinder finder(request.corpus);
    Ranking ranking = Ranking::best_first(automaton, constraints);
    while (const std::optional<Sequence> solution = ranking.next())
      if (finder.longest_copy(*solution) < solution->size()) return true;
    return false;
  };
  int remedies = 0;
  int lengths = 0;
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    const Case mixed(seed, Case::Kinds::messages);
    if (!mixed.solutions.empty()) continue;
    const Explanation found = explain(mixed.request);
    const auto keeping = [&](const std::vector<std::string>& names) {
      Request kept = mixed.request;
      std::erase_if(kept.clauses, [&](const Clause& own) { return std::ranges::count(names, own.name.text()) == 0; });
      if (names.empty() || !names.back().starts_with("max-order")) kept.options.max_order.reset();
      return kept;
    };
    EXPECT_FALSE(works(keeping(found.clash)));
    for (const std::string& name : found.clash) {
      std::vector<std::string> fewer = found.clash;
      std::erase(fewer, name);
      EXPECT_TRUE(works(keeping(fewer)));
    }
    Request changed = mixed.request;
    if ((changed.options.max_order = found.max_order)) {
      EXPECT_TRUE(helps(changed));
      --*changed.options.max_order;
      EXPECT_FALSE(helps(changed));
      ++remedies;
    }
    const auto helps_at = [&](int length) {
      changed = mixed.request;
      changed.min_length = changed.max_length = length;
      try {
        return length > changed.options.order + 1 && helps(changed);
      } catch (const InputError&) {
        return false;  // it lacks a position
      }
    };
    std::optional<int> nearest;
    for (int distance = mixed.request.max_length + 20; distance > 0; --distance)
      for (const int length : {mixed.request.max_length + distance, mixed.request.min_length - distance})
        if (helps_at(length)) nearest = length;
    EXPECT_EQ(found.length, nearest);
    lengths += nearest ? 1 : 0;
    changed = mixed.request;
    changed.options.order = found.order.value_or(1);
    changed.options.highest_order = 0;
    EXPECT_TRUE(!found.order || helps(changed));
    changed = mixed.request;
    changed.options.start = anywhere;
    EXPECT_EQ(found.start_anywhere, helps(changed));
    changed = mixed.request;
    changed.options.end = anywhere;
    EXPECT_EQ(found.end_anywhere, helps(changed));
  }
  EXPECT_GT(remedies, 10);
  EXPECT_GT(lengths, 10);
}

}  // namespace
}  // namespace maxorder::test
