// Constraints that a user posts with Gecode's own functions, of which the library can read nothing.

#include <chrono>
#include <maxorder/gecode.hpp>
#include <set>

#include "benchmarks.hpp"

namespace maxorder::bench {
namespace {

using Gecode::IntVarArgs, Gecode::Space;

constexpr std::uint64_t wanted = 100;
constexpr std::chrono::seconds patience(10);

struct Side {
  const char* name;
  Unary lengths;
  std::function<void(Space&, const IntVarArgs&, const Vocabulary&)> post;
};

void sum_of_letters(Space& home, const IntVarArgs& x, const Vocabulary& words, int sum) {
  const Measure letters = letters_of(words);
  Gecode::IntSharedArray table(static_cast<int>(words.size()));
  for (int token = 0; token < table.size(); ++token) table[token] = letters(token);
  const IntVarArgs sizes(home, x.size(), 0, sum);
  for (int i = 0; i < x.size(); ++i) Gecode::element(home, table, x[i], sizes[i]);
  Gecode::linear(home, sizes, Gecode::IRT_EQ, sum);
}

Side sum(const char* name, Unary lengths, int letters) {
  return {name, std::move(lengths), [=](auto& home, auto& x, auto& words) { sum_of_letters(home, x, words, letters); }};
}

Side keywords(const char* name, Unary lengths, std::size_t count) {
  return {name, std::move(lengths), [=](auto& home, auto& x, auto& words) {
            constexpr std::array keys{"king", "water", "door", "house",   "night",
                                      "fire", "gold",  "dead", "morning", "hand"};
            for (const char* key : std::span(keys).first(count))
              Gecode::count(home, x, words.at(key), Gecode::IRT_GQ, 1);
          }};
}

void cardinality(Space& home, const IntVarArgs& x, const Vocabulary& words) {
  Gecode::IntSetArgs allowed(static_cast<int>(words.size()));
  for (Gecode::IntSet& range : allowed) range = Gecode::IntSet(0, 1);
  allowed[words.at("the")] = Gecode::IntSet(3, 3);
  allowed[words.at("of")] = allowed[words.at("king")] = Gecode::IntSet(2, 2);
  Gecode::count(home, x, allowed, Gecode::IntArgs::create(allowed.size(), 0));
}

Side refrain(const char* name, int size) {
  return {name, Unary(16), [=](auto& home, auto& x, auto& /*words*/) {
            for (int i = 0; i < size; ++i) Gecode::rel(home, x[i], Gecode::IRT_EQ, x[x.size() - size + i]);
          }};
}

Side distinct(const char* name, int length) {
  return {name, Unary(length), [](auto& home, auto& x, auto& /*words*/) { Gecode::distinct(home, x); }};
}

Automaton sentences_of(const std::string& path) {
  return Automaton(Corpus::from_file(path, {.split = Split::sentence}));
}

void search(benchmark::State& state, const std::string& path, const Side& side) {
  const Automaton automaton = sentences_of(path);
  while (state.KeepRunning()) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    const SolveOptions options{.count = wanted,
                               .seed = 1,
                               .post = [&](auto& home, auto& x) { side.post(home, x, automaton.vocabulary()); },
                               .stop = [&] { return std::chrono::steady_clock::now() > deadline; }};
    std::set<Sequence> openings;
    const SolveReport report = solve({automaton, side.lengths}, options, [&](const Sequence& found) {
      openings.emplace(found.begin(), found.begin() + 4);
    });
    state.counters["solved"] = static_cast<double>(report.solutions);
    state.counters["openings"] = static_cast<double>(openings.size());
  }
}

constexpr int words_of_optimum = 12;
constexpr int letters_of_optimum = 50;

class Likeliest : public Gecode::IntMinimizeSpace {
 public:
  explicit Likeliest(const Automaton& automaton) {
    const IntVarArgs x(*this, words_of_optimum, 0, static_cast<int>(automaton.vocabulary().size()) - 1);
    max_order(*this, x, automaton, cost_);
    sum_of_letters(*this, x, automaton.vocabulary(), letters_of_optimum);
    branch_best(*this, x, automaton);
  }
  Likeliest(Likeliest& other) : IntMinimizeSpace(other) { cost_.update(*this, other.cost_); }
  Space* copy() override { return new Likeliest(*this); }
  Gecode::IntVar cost() const override { return cost_; }

 private:
  Gecode::IntVar cost_{*this, 0, Gecode::Int::Limits::max};
};

void optimise(benchmark::State& state, const std::string& path, bool by_cost_variable) {
  const Automaton automaton = sentences_of(path);
  const Post post = [&](auto& home, auto& x) { sum_of_letters(home, x, automaton.vocabulary(), letters_of_optimum); };
  while (state.KeepRunning()) {
    if (by_cost_variable) {
      Likeliest model(automaton);
      if (const std::unique_ptr<Likeliest> best{Gecode::bab(&model)}) state.counters["cost"] = best->cost().val();
    } else {
      solve({automaton, Unary(words_of_optimum)}, {.best = true, .post = post},
            [&](const Sequence& best) { state.counters["cost"] = -1000 * automaton.log_weight(best); });
    }
  }
}

}  // namespace

void add_own_constraints(const std::string& name, const std::string& path) {
  const std::vector<Side> sides{{"none", Unary(20), [](auto&...) {}},
                                sum("sum_90_in_15", Unary(15), 90),
                                sum("sum_110_in_15", Unary(15), 110),
                                sum("sum_80_in_8_to_20", Unary(8, 20), 80),
                                keywords("3_keywords_in_25", Unary(25), 3),
                                keywords("3_keywords_in_10_to_30", Unary(10, 30), 3),
                                keywords("10_keywords_in_40", Unary(40), 10),
                                {"cardinality", Unary(20), cardinality},
                                distinct("distinct_20", 20),
                                distinct("distinct_60", 60),
                                refrain("refrain_of_1", 1),
                                refrain("refrain_of_4", 4)};
  for (const Side& side : sides)
    add(fmt::format("own/{}/{}", side.name, name), [=](benchmark::State& state) { search(state, path, side); });
  for (const bool by_cost_variable : {true, false})
    add(fmt::format("own/optimum/{}/{}", by_cost_variable ? "cost" : "solve", name),
        [=](benchmark::State& state) { optimise(state, path, by_cost_variable); });
}

}  // namespace maxorder::bench
