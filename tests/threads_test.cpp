// What the library lets threads share. The thread sanitizer runs these, with oneTBB's own threads kept out.

#include <future>
#include <gecode/search.hh>
#include <latch>
#include <tbb/global_control.h>

#include "maxorder/gecode.hpp"
#include "reference.hpp"

namespace maxorder::test {
namespace {

class Threads : public testing::Test {
 protected:
  static Automaton make_automaton() {
    Dice dice(1);
    std::string text;
    for (const Token token : dice.phrase(600, 600, 25)) (text += std::to_string(token)) += ' ';
    return Automaton(Corpus::from_text(text),
                     {.order = 1, .max_order = 3, .start = Anchor::anywhere, .end = Anchor::anywhere});
  }

  template <class Work>
  static void expect_the_same_on_all(const Work& work) {
    std::array<std::future<decltype(work())>, 4> results;
    for (auto& result : results) result = std::async(std::launch::async, work);
    const auto own = work();
    for (auto& result : results) EXPECT_EQ(result.get(), own);
  }

  tbb::global_control serial{tbb::global_control::max_allowed_parallelism, 1};
  Automaton automaton = make_automaton();
};

TEST_F(Threads, ShareASamplerAndATypesetter) {
  const Typesetter typesetter(automaton.corpus());
  for (const Method method : {Method::automatic, Method::bp, Method::walk}) {
    const Sampler sampler(automaton, Unary(3, 6), method);
    expect_the_same_on_all([&] {
      std::string text;
      for (std::uint64_t index = 0; index < 500; ++index) typesetter.append(sampler.sample(1, index), text);
      return text;
    });
  }
}

TEST_F(Threads, ShareAModel) {
  const Model model(automaton.corpus());
  expect_the_same_on_all([&] {
    std::string text;
    for (int max_order = 3; max_order < 7; ++max_order) {
      Request request{model, automaton.options(), 5, 5, {{"ban", "7"}}};
      request.options.max_order = max_order;
      text += commands::sample(request).at(0).text;
    }
    return text;
  });
}

TEST_F(Threads, StopWhileTheyWaitForAnothersBuild) {
  const Model model(automaton.corpus());
  std::latch is_building(1);
  std::promise<void> has_stopped;
  const auto build = [&] {
    is_building.count_down();
    return has_stopped.get_future().wait_for(std::chrono::seconds(30));
  };
  auto builder = std::async(std::launch::async, [&] { return *model.kept(1, build); });
  is_building.wait();
  EXPECT_THROW(Context{.time_limit = 0.01}.run([&] { model.kept(1, build); }), Stopped);
  has_stopped.set_value();
  EXPECT_EQ(builder.get(), std::future_status::ready);
}

TEST_F(Threads, KeepTheirBudgetsApart) {
  constexpr std::size_t megabyte = 1 << 20;
  const std::size_t shared = memory_left();
  std::latch both_full(2);
  const auto fill = [&](std::size_t megabytes) {
    Buffer<char> held;
    within(static_cast<double>(megabytes), [&] {
      held.resize((megabytes - 1) * megabyte);
      both_full.arrive_and_wait();
      EXPECT_EQ(memory_left(), megabyte);
      EXPECT_EQ(Sampler(automaton, Unary(6), Method::bp).sample(1).size(), 6U);
      EXPECT_THROW(Buffer<char>(2 * megabyte), LimitError);
    });
    return held;
  };
  auto other = std::async(std::launch::async, fill, 2);
  fill(20);
  other.get();  // frees it on this thread, after its context has ended
  EXPECT_EQ(memory_left(), shared);
}

TEST_F(Threads, ShareThePropagatorsLayersBetweenClones) {
  Poster poster({automaton, Unary(4)});
  SequenceModel root(poster, 4);
  Gecode::rel(root, root.x[1], Gecode::IRT_LQ, 1);
  Gecode::branch(root, root.x[3], Gecode::INT_VAL_MIN());
  branch(root, root.x, poster.guide(), 1);
  Gecode::Search::Options options;
  options.threads = 3;
  Gecode::DFS<SequenceModel> engine(&root, options);
  std::size_t found = 0;
  while (const std::unique_ptr<SequenceModel> solution{engine.next()}) ++found;
  EXPECT_EQ(std::to_string(found), count(automaton, Unary(4).fix(1, 0).fix(1, 1)));
}

}  // namespace
}  // namespace maxorder::test
