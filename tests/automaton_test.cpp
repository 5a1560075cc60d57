#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/strong_components.hpp>
#include <set>

#include "maxorder/automaton/graph.hpp"
#include "reference.hpp"

namespace maxorder::test {
namespace {

BOOST_CONCEPT_ASSERT((boost::IncidenceGraphConcept<AutomatonGraph>));
BOOST_CONCEPT_ASSERT((boost::VertexListGraphConcept<AutomatonGraph>));

Automaton abracadabra(std::optional<int> max_order, const std::vector<std::string>& forbidden = {}) {
  const Corpus corpus = Corpus::from_text("ABRACADABRA", {.tokens = Tokens::chars});
  AutomatonOptions options{.order = 1, .max_order = max_order, .start = Anchor::anywhere, .end = Anchor::anywhere};
  for (const std::string& phrase : forbidden) options.forbidden.push_back(corpus.vocabulary().parse(phrase));
  return Automaton(corpus, options);
}

TEST(Automaton, GivesThePapersValues) {
  EXPECT_EQ(count(abracadabra(std::nullopt), Unary(9)), "221");
  const Automaton automaton = abracadabra(4);
  EXPECT_EQ(count(automaton, Unary(9)), "28");
  EXPECT_NEAR(log_mass(automaton, Unary(9)), std::log(125.0 / 2816), 1e-12);
  EXPECT_TRUE(automaton.accepts(automaton.vocabulary().parse("RADADACAB")));
  EXPECT_FALSE(automaton.accepts(automaton.vocabulary().parse("ABRADABRACA")));
  EXPECT_EQ(count(abracadabra(4, {"RADAC"}), Unary(9)), "24");
  EXPECT_EQ(count(abracadabra(4, {"CA"}), Unary(9)), "6");
}

TEST(Automaton, WeighsEverySequenceAsTheDefinitionDoes) {
  for (int seed = 0; seed < 400; ++seed) {
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    for (const auto& [sequence, weight] : model.accepted(1, 5))
      ASSERT_NEAR(automaton.log_weight(sequence), std::log(weight), 1e-9) << "seed " << seed;
    for (int i = 0; i < 200; ++i) {
      const Sequence sequence = dice.phrase(1, 8, model.tokens());
      ASSERT_EQ(automaton.accepts(sequence), model.weight(sequence) > 0) << "seed " << seed;
    }
  }
}

/// The mass of all sequences of a length, edge by edge.
double mass_by_edges(const Automaton& automaton, int length) {
  std::map<State, double> masses{{automaton.start(), 1}};
  for (; length > 0; --length)
    for (const auto& [state, mass] : std::exchange(masses, {}))
      for (const State target : automaton.successors(state)) masses[target] += mass * automaton.probability(target);
  double sum = 0;
  for (const auto& [state, mass] : masses) sum += mass * automaton.ending(state);
  return sum;
}

TEST(Automaton, IsTheSameWhenThreadsShareTheBuilding) {
  int accepted = 0;
  int refused = 0;
  for (int seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Toy model(dice);
    for (int lines = 0; lines < 3000; ++lines)
      model.files[static_cast<std::size_t>(lines) % model.files.size()].lines.push_back(
          dice.phrase(1, 70, model.tokens()));
    // About half of the runs of this length occur.
    const int max_order = static_cast<int>(std::log(200'000) / std::log(model.tokens()));
    model.options.max_order = max_order;
    const Automaton automaton(Corpus::from_sequences(model.corpus.vocabulary(), model.files), model.options);
    for (int i = 0; i < 20; ++i) {
      const Sequence sequence = dice.phrase(max_order - 1, max_order + 1, model.tokens());
      const double weight = model.weight(sequence);
      ASSERT_NEAR(std::exp(automaton.log_weight(sequence)), weight, 1e-9 * weight);
      ++(weight > 0 ? accepted : refused);
    }
    const double mass = mass_by_edges(automaton, max_order + 2);
    EXPECT_NEAR(std::exp(log_mass(automaton, Unary(max_order + 2))), mass, 1e-9 * mass);
  }
  EXPECT_GT(std::min(accepted, refused), 20);
}

std::set<State> reached_from(const AutomatonGraph& graph, State start) {
  std::set<State> reached{start};
  for (std::vector<State> open{start}; !open.empty();) {
    const auto edges = out_edges(open.back(), graph);
    open.pop_back();
    for (auto edge = edges.first; edge != edges.second; ++edge)
      if (reached.insert(target(*edge, graph)).second) open.push_back(target(*edge, graph));
  }
  return reached;
}

TEST(Automaton, HasTheStructureThatItsExplicitGraphHas) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Toy model(dice);
    const Automaton automaton(model.corpus, model.options);
    const AutomatonGraph graph(automaton);
    const std::set<State> reachable = reached_from(graph, automaton.start());
    std::set<State> useful;
    for (const State state : reachable)
      if (std::ranges::any_of(reached_from(graph, state), [&](State last) { return automaton.ending(last) > 0; }))
        useful.insert(state);
    std::vector<State> component(automaton.size());
    boost::strong_components(graph, component.data());
    std::set<State> components;
    std::size_t transitions = 0;
    for (const State state : useful) {
      components.insert(component[state]);
      for (const State next : automaton.successors(state)) transitions += useful.count(next);
    }

    const Structure structure = analyse(automaton);
    EXPECT_EQ(structure.reachable, reachable.size());
    EXPECT_EQ(structure.useful, useful.size());
    EXPECT_EQ(structure.components, components.size());
    EXPECT_EQ(structure.transitions, transitions);
    const int bound = static_cast<int>(automaton.size());
    const std::vector<int> lengths = possible_lengths(automaton, Unary(1, 2 * bound));
    const int longest = lengths.empty() ? 0 : lengths.back();
    EXPECT_EQ(structure.longest, longest >= bound ? std::nullopt : std::optional<std::size_t>(longest));
  }
}

TEST(Automaton, FindsTheAntiPatternsThatTheDefinitionGives) {
  std::size_t total = 0;
  for (int seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    Toy model(dice);
    model.options = {
        .order = model.options.order, .max_order = std::nullopt, .start = Anchor::anywhere, .end = Anchor::anywhere};
    const auto occurs = [&](std::span<const Token> phrase) {
      return model.longest_copy({phrase.begin(), phrase.end()}) == phrase.size();
    };
    Weights wanted;
    for (const auto& [phrase, weight] : model.accepted(2, 6)) {
      const std::span<const Token> whole = phrase;
      const double expected = weight * model.occurrences({});
      if (expected >= 0.123 && !occurs(whole) && occurs(whole.subspan(1)) && occurs(whole.first(whole.size() - 1)))
        wanted[phrase] = expected;
    }
    model.options.max_order = 6;
    const std::vector<AntiPattern> found = anti_patterns(model.corpus, model.options, 0.123);
    ASSERT_EQ(found.size(), wanted.size()) << "seed " << seed;
    for (const auto& [tokens, expected] : found) EXPECT_NEAR(expected, wanted[tokens], 1e-9);
    total += found.size();
  }
  EXPECT_GT(total, 500U);
}

TEST(Automaton, RefusesBadOptions) {
  const Corpus corpus = Corpus::from_text("a b c");
  EXPECT_THROW(Automaton(corpus, {.order = 0}), InputError);
  EXPECT_THROW(Automaton(corpus, {.max_order = 0}), InputError);
  EXPECT_THROW(Automaton(corpus, {.order = longest_run + 1}), LimitError);
  EXPECT_THROW(Automaton(corpus, {.forbidden = {{7}}}), InputError);
  EXPECT_THROW(Automaton(corpus, {.forbidden = {{}}}), InputError);
}

TEST(CopyFinder, FindsTheMaximalRuns) {
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const Toy model(dice);
    const Sequence text = dice.phrase(1, 30, model.tokens());
    const auto occurs = [&](std::size_t begin, std::size_t end) {
      return end <= text.size() && begin < end && model.longest_copy({&text[begin], text.data() + end}) == end - begin;
    };
    std::vector<std::pair<std::size_t, std::size_t>> wanted;
    for (std::size_t begin = 0; begin < text.size(); ++begin)
      for (std::size_t end = begin + 1; occurs(begin, end); ++end)
        if (!occurs(begin - 1, end) && !occurs(begin, end + 1)) wanted.emplace_back(begin, end - begin);
    std::vector<std::pair<std::size_t, std::size_t>> found;
    for (const Chunk& chunk : CopyFinder(model.corpus).chunks(text)) {
      found.emplace_back(chunk.start, chunk.length);
      EXPECT_TRUE(std::ranges::equal(model.corpus.tokens().subspan(chunk.position, chunk.length),
                                     std::span(text).subspan(chunk.start, chunk.length)));
    }
    ASSERT_EQ(found, wanted) << "seed " << seed;
  }
}

}  // namespace
}  // namespace maxorder::test
