// Requests on a model, under a context.

#include <thread>

#include "maxorder/gecode.hpp"
#include "reference.hpp"
#include "src/printing/proofreader.hpp"
#include "src/support/parallel.hpp"

namespace maxorder::test {
namespace {

/// 300 sentences over the words w0 to w19.
Corpus sentences() {
  Dice dice(1);
  std::string text;
  for (int i = 0; i < 300; ++i) {
    text += "So";
    for (const Token token : dice.phrase(3, 12, 20)) (text += " w") += std::to_string(token);
    text += ". ";
  }
  return Corpus::from_text(text);
}

std::vector<std::string> texts_of(const std::vector<commands::Solution>& solutions) {
  std::vector<std::string> texts;
  texts.reserve(solutions.size());
  for (const commands::Solution& solution : solutions) texts.push_back(solution.text);
  return texts;
}

TEST(Masking, GivesTheAutomatonThatBuildingGives) {
  int masked = 0;
  for (int seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Toy toy(dice);
    const std::vector<Sequence> phrases{dice.phrase(1, 6, toy.tokens()), dice.phrase(2, 4, toy.tokens())};
    const std::optional<Automaton> derived = Automaton(toy.corpus, toy.options).without(phrases);
    if (!derived) {
      ASSERT_GT(std::max(std::ssize(phrases[0]), std::ssize(phrases[1])), toy.options.order + 1);
      continue;
    }
    ++masked;
    toy.options.forbidden.insert(toy.options.forbidden.end(), phrases.begin(), phrases.end());
    const Weights wanted = toy.accepted(1, 7);
    ASSERT_EQ(count(*derived, Unary(1, 7)), std::to_string(wanted.size()));
    for (const auto& [sequence, weight] : wanted) ASSERT_NEAR(derived->log_weight(sequence), std::log(weight), 1e-9);
    ASSERT_EQ(derived->options(), toy.options);
  }
  EXPECT_GT(masked, 500);
}

TEST(Model, BuildsNoSecondAutomatonForBansPhrasesOrLengths) {
  const Model model(sentences());
  const Problem plain = Request{model}.build();
  const std::string long_run = model.vocabulary().join(plain.automaton.corpus().tokens().subspan(1, 5));
  for (const Request& request :
       {Request{model, {}, 3, 4}, Request{model, {}, 50, 90},
        Request{.corpus = model, .rules = {{"ban", "w1"}, {"forbid", "w2 w3 w4"}, {"forbid", long_run}}},
        Request{.corpus = model, .rules = {{"require", "w1"}, {"characters", "60"}}}}) {
    const Problem problem = request.build();
    EXPECT_EQ(&problem.automaton.circuit(), &plain.automaton.circuit());
    EXPECT_EQ(&problem.automaton.states(), &request.build().automaton.states());  // not even masked again
    EXPECT_EQ(&problem.automaton.proofreader().typesetter(), &model.typesetter());
  }
  EXPECT_NE(&Request({model, {.order = 1}}).build().automaton.circuit(), &plain.automaton.circuit());
}

TEST(Model, DrawsTheSameWhateverItWasAskedBefore) {
  const Corpus corpus = sentences();
  Request request{
      .corpus = corpus, .rules = {{"ban", "w1"}, {"require", "w2"}, {"require-any", "w3"}}, .count = 20, .seed = 1};
  const std::vector<std::string> fresh = texts_of(commands::sample(request));
  ASSERT_EQ(fresh.size(), 20U);
  request.corpus = corpus;
  for (int order = 1; order <= 3; ++order) commands::count({request.corpus, {.order = order}});
  std::ranges::reverse(request.rules);
  EXPECT_EQ(texts_of(commands::sample(request)), fresh);
}

TEST(Model, PassesMessagesOnceForARequestThatComesAgain) {
  Request request{.corpus = sentences(), .rules = {{"require", "w2"}}, .method = Method::bp};
  const auto passes_messages = [&] {
    bool has_passed = false;
    const auto watch = [&](std::string_view activity, auto... /*steps*/) {
      has_passed |= activity == "passing messages";
    };
    Context{.progress = watch}.run([&] { commands::sample(request); });
    return has_passed;
  };
  EXPECT_TRUE(passes_messages());
  request.seed = 5;
  EXPECT_FALSE(passes_messages());
  request.rules[0].value = "w3";
  EXPECT_TRUE(passes_messages());
}

/// A user's own constraint.
struct Rising : Condition {
  Wording::Part name() const override { return "rising"; }
  bool holds(std::span<const Token> sequence) const override { return sequence.front() < sequence.back(); }
};

TEST(Condition, NeedsOnlyItsCheck) {
  int solvable = 0;
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Case mixed(seed, Case::Kinds::rejection);
    mixed.request.clauses.push_back({"rising", Unary(1)});
    mixed.request.clauses.back().constraints.others.push_back(std::make_shared<Rising>());
    std::erase_if(mixed.solutions, [](const auto& entry) { return entry.first.front() >= entry.first.back(); });
    const Problem problem = mixed.request.build();
    Weights left = mixed.solutions;
    solve(problem, {.count = SolveOptions::all}, [&](const Sequence& found) { EXPECT_EQ(left.erase(found), 1U); });
    EXPECT_TRUE(left.empty());
    if (mixed.solutions.empty()) continue;
    ++solvable;
    EXPECT_LT(misfit(Sampler(problem.automaton, problem.constraints).samples(1, 1000), mixed.solutions), 5);
    EXPECT_THROW(count(problem.automaton, problem.constraints), LimitError);
  }
  EXPECT_GT(solvable, 20);
}

TEST(Context, StopsEveryEngineAndLeavesTheModelUsable) {
  const Model model(sentences());
  const auto ignore = [](auto /*results*/) {};
  const std::uint64_t many = 1'000'000'000'000;
  const std::vector<std::pair<std::string, std::function<void()>>> jobs{
      {"building the automaton", [&] { commands::info({model}); }},
      {"passing messages", [&] { commands::sample({.corpus = model, .method = Method::bp}); }},
      {"sampling", [&] { commands::sample({.corpus = model, .count = many}, ignore); }},
      {"sampling", [&] { commands::sample({.corpus = model, .count = many, .distinct = true}, ignore); }},
      {"counting", [&] { commands::count({model, {}, 300, 300}); }},
      {"working out the marginals", [&] { commands::marginals({model}); }},
      {"searching", [&] { commands::solve({.corpus = model, .all = true}, ignore); }},
      {"writing", [&] { commands::replica({.corpus = model, .count = many}, ignore); }},
      {"finding out why there is no solution", [&] { commands::sample({model, {.max_order = 3}}); }}};
  for (const auto& job : jobs) {
    std::stop_source stop;
    const auto stop_there = [&](const char* activity, std::uint64_t /*done*/, std::uint64_t /*total*/) {
      if (activity == job.first) stop.request_stop();
    };
    EXPECT_THROW(Context({.stop = stop.get_token(), .progress = stop_there}).run(job.second), Stopped) << job.first;
  }
  EXPECT_THROW(Context{.time_limit = 0.01}.run(jobs[2].second), Stopped);
  EXPECT_EQ(texts_of(commands::sample({.corpus = model, .count = 9})),
            texts_of(commands::sample({.corpus = sentences(), .count = 9})));
}

TEST(Context, StopsEveryExport) {
  const Automaton automaton = Model(sentences()).automaton();
  const Machine machine(automaton, Machine::View::dfa);
  const Context late{.time_limit = 0};
  for (const auto write : {to_dot, to_att, to_dzn, to_grammar})
    EXPECT_THROW(late.run([&] { write(machine); }), Stopped);
}

TEST(Context, FollowsAJobOntoOtherThreads) {
  within(7, [] {
    in_parallel(64, 1, [](std::size_t /*index*/) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      EXPECT_EQ(memory_limit(), 7U << 20);
    });
  });
}

TEST(Errors, CarryTheirCauseAndRemediesAsData) {
  const Model model(sentences());
  const auto failure = [](const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& error) {
      EXPECT_EQ(std::string(error.what()).find("--"), std::string::npos) << error.what();
      return error;
    }
    return Error("none");
  };
  const std::vector<Rule> clash{{"prefix", "so w1"}, {"ban", "w1"}};
  EXPECT_EQ(failure([&] { commands::sample({.corpus = model, .rules = {clash[1], {"require", "w2"}, clash[0]}}); })
                .cause()
                .settings(),
            clash);
  const Error copies = failure([&] { commands::sample({model, {.max_order = 3}}); });
  EXPECT_EQ(copies.remedies().at(0).change, Remedy::Change::proven);
  EXPECT_EQ(copies.remedies().at(0).setting, Setting({"max-order", "4"}));
  EXPECT_EQ(
      failure([&] { within(0.001, [&] { commands::count({model, {.order = 3}}); }); }).remedies().at(0).setting.option,
      "memory");
  EXPECT_STREQ(failure([&] { commands::sample({.corpus = model, .rules = {{"seed", "1"}}}); }).what(),
               "there is no constraint 'seed'");
}

TEST(Options, AreEachForACommandThatExists) {
  std::set<std::string> names;
  for (const Command& command : all_commands()) names.insert(command.name);
  for (const Option& option : all_options()) {
    std::istringstream listed(option.commands);
    for (std::string command; listed >> command;) {
      EXPECT_TRUE(names.contains(command)) << option.name;
      EXPECT_EQ(find_option(option.name, command), &option) << option.name;
    }
  }
}

}  // namespace
}  // namespace maxorder::test
