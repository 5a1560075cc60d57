// The C++ API, one step at a time.

#include <maxorder/gecode.hpp>

#include "benchmarks.hpp"

namespace maxorder::bench {

void add_library(const std::string& name, const std::string& path, const Corpus& corpus) {
  const Automaton automaton(corpus);
  const Unary lengths(10, 30);
  const Sampler sampler(automaton, lengths, Method::bp);
  const auto samples = std::make_shared<std::vector<Sequence>>(sampler.samples(1, 100'000));
  const Typesetter typesetter(corpus);
  const auto ignore = [](const auto&...) {};
  const auto time = [&](const char* job, const auto& work) {
    add(fmt::format("api/{}/{}", job, name), [work](benchmark::State& state) {
      while (state.KeepRunning()) benchmark::DoNotOptimize(work());
    });
  };
  time("read", [=] { return Corpus::from_file(path); });
  time("automaton", [=] { return Automaton(corpus); });
  time("typesetter", [=] { return Typesetter(corpus); });
  time("copy_finder", [=] { return CopyFinder(corpus); });
  time("messages", [=] { return Sampler(automaton, lengths, Method::bp); });
  time("sample_100000", [=] { return sampler.samples(1, 100'000); });
  time("sample_1", [=, index = std::make_shared<std::uint64_t>()] { return sampler.sample(1, ++*index); });
  time("print_100000", [=] {
    std::string text;
    for (const Sequence& sample : *samples) typesetter.append(sample, text);
    return text;
  });
  time("count", [=] { return count(automaton, lengths); });
  time("marginals", [=] { return marginals(automaton, lengths); });
  time("analyse", [=] { return analyse(automaton); });
  time("solve_1000", [=] { return solve({automaton, lengths}, {.count = 1000}, ignore); });
  time("best_1000", [=] { return solve({automaton, lengths}, {.count = 1000, .best = true}, ignore); });
  const Model model(corpus);
  const auto ask = [=](int length, const std::vector<Rule>& rules) {
    return commands::sample(
        {.corpus = model, .min_length = length, .max_length = length, .rules = rules, .measures = false});
  };
  // Three in turn are more than a model keeps.
  const auto turn = [calls = std::make_shared<int>()] { return ++*calls % 3; };
  ask(15, {});
  time("request_again", [=] { return ask(15, {}); });
  time("request_other_length", [=] { return ask(15 + turn(), {}); });
  time("request_other_ban", [=] { return ask(15, {{"ban", std::string(corpus.vocabulary().spelling(turn()))}}); });
  time("lexicon", [=] { return Lexicon(corpus.vocabulary(), Dictionary::from_file()); });
}

}  // namespace maxorder::bench
