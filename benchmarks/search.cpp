// Gecode models that defeat pruning from the left, with the native propagator and with stock `extensional`.

#include <gecode/search.hh>
#include <maxorder/gecode.hpp>

#include "benchmarks.hpp"

namespace maxorder::bench {
namespace {

constexpr int length = 20;
constexpr unsigned long patience_ms = 20'000;

enum class Shape { from_the_right, halving, smallest_domain, equality, rhymes, cardinality, domain_consistent };

enum class Task { first, many, ordered, proof };
enum class Engine { native, two_threads, extensional };

class Hard : public Gecode::Space {
 public:
  Hard(const Automaton& automaton, const Rhymes& rhymes, Shape shape, bool is_native, Task task)
      : x_(*this, length, 0, static_cast<int>(automaton.vocabulary().size()) - 1) {
    if (is_native)
      max_order(*this, x_, automaton, shape == Shape::domain_consistent ? Gecode::IPL_DOM : Gecode::IPL_DEF);
    else
      Gecode::extensional(*this, x_, to_dfa(automaton));
    // Words that grow ever rarer defeat the messages: twelve in a row are hard to find, and twenty hard to rule out.
    if (task == Task::ordered) Gecode::rel(*this, x_.slice(4, 1, 12), Gecode::IRT_LE);
    // The last word of an equality stays out, or the order alone would be the proof.
    if (task == Task::proof) Gecode::rel(*this, x_.slice(0, 1, shape == Shape::equality ? 19 : 20), Gecode::IRT_LE);
    if (task == Task::many) Gecode::distinct(*this, x_.slice(0, 1, 19));
    if (shape == Shape::equality) Gecode::rel(*this, x_[4], Gecode::IRT_EQ, x_[19]);
    if (shape == Shape::rhymes) rhyme(*this, x_[4], x_[14], rhymes), rhyme(*this, x_[9], x_[19], rhymes);
    if (shape == Shape::cardinality) limit_the_commonest();
    const Gecode::IntVarArgs order =
        shape == Shape::from_the_right || shape == Shape::halving
            ? Gecode::IntVarArgs(std::make_reverse_iterator(x_.end()), std::make_reverse_iterator(x_.begin()))
            : Gecode::IntVarArgs(x_);
    Gecode::branch(*this, order, shape == Shape::smallest_domain ? Gecode::INT_VAR_SIZE_MIN() : Gecode::INT_VAR_NONE(),
                   shape == Shape::halving ? Gecode::INT_VAL_SPLIT_MIN() : Gecode::INT_VAL_MIN());
  }
  Hard(Hard& other) : Space(other) { x_.update(*this, other.x_); }
  Space* copy() override { return new Hard(*this); }

 private:
  /// Each of the ten commonest words comes at most once, and the first two of them must.
  void limit_the_commonest() {
    constexpr int commonest = 10;
    Gecode::IntVarArgs capped;
    for (const Gecode::IntVar& token : x_)
      capped << Gecode::expr(*this, Gecode::min(token, commonest), Gecode::IPL_DOM);
    Gecode::IntSetArgs counts;
    for (int token = 0; token <= commonest; ++token)
      counts << Gecode::IntSet(token < 2 ? 1 : 0, token < commonest ? 1 : length);
    Gecode::count(*this, capped, counts);
  }

  Gecode::IntVarArray x_;
};

void search(benchmark::State& state, const Corpus& corpus, Shape shape, Engine engine_kind, Task task) {
  const Automaton automaton(corpus, {.order = 2, .max_order = 5, .start = Anchor::anywhere, .end = Anchor::anywhere});
  const Rhymes rhymes = Lexicon(corpus.vocabulary(), Dictionary::from_file()).rhymes();
  while (state.KeepRunning()) {
    Gecode::Search::TimeStop stop(patience_ms);
    Gecode::Search::Options options;
    options.stop = &stop;
    options.threads = engine_kind == Engine::two_threads ? 2 : 1;
    Hard model(automaton, rhymes, shape, engine_kind != Engine::extensional, task);
    Gecode::DFS<Hard> engine(&model, options);
    int solved = 0;
    while (solved < (task == Task::many ? 2000 : 1) && std::unique_ptr<Hard>(engine.next())) ++solved;
    state.counters["solved"] = solved;
    state.counters["nodes"] = static_cast<double>(engine.statistics().node);
    if (engine.stopped()) state.SkipWithError("no answer in 20 s");
  }
}

}  // namespace

void add_search(const std::string& name, const Corpus& corpus) {
  const std::array names{"from_the_right", "halving",     "smallest_domain",  "equality",
                         "rhymes",         "cardinality", "domain_consistent"};
  const std::array engines{"native", "two_threads", "extensional"};
  for (const auto& [task, label] : {std::pair(Task::first, "first"), std::pair(Task::many, "many"),
                                    std::pair(Task::ordered, "ordered"), std::pair(Task::proof, "proof")})
    for (std::size_t shape = 0; shape < names.size(); ++shape)
      for (std::size_t engine = 0; engine < engines.size(); ++engine)
        add(fmt::format("hard/{}/{}/{}/{}", label, names[shape], engines[engine], name),
            [=, task = task](benchmark::State& state) {
              search(state, corpus, static_cast<Shape>(shape), static_cast<Engine>(engine), task);
            });
}

}  // namespace maxorder::bench
