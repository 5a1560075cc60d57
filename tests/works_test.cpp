#include <regex>
#include <set>

#include "maxorder/gecode.hpp"
#include "reference.hpp"
#include "reports/experiments.hpp"

namespace maxorder::test {
namespace {

std::vector<Passage> replica(const Corpus& corpus, const ReplicaOptions& options) {
  std::vector<Passage> passages;
  write_replica(corpus, options, [&](const Passage& passage, double /*share*/) { passages.push_back(passage); });
  return passages;
}

std::string conllu(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) {
    std::istringstream words(sentence);
    text += "# a comment\n";
    int number = 0;
    for (std::string word, tag; words >> word >> tag;)
      text +=
          std::to_string(++number).append("\t").append(word).append("\t_\t").append(tag).append("\t_\t_\t_\t_\t_\t_\n");
    text += '\n';
  }
  return text;
}

TEST(Chains, GiveTheSourcesProbabilities) {
  const Corpus corpus = Corpus::from_text("Science is fun. Science is interesting. Science is interesting.");
  const Chains chains(corpus.vocabulary(), sentences_of(corpus), 3, std::nullopt);
  EXPECT_NEAR(chains.log_probability(corpus.vocabulary().parse("science is interesting")), std::log(2.0 / 3), 1e-12);

  // The key c forgets a and b, but d does not forget c.
  const Corpus letters = Corpus::from_text("a b c d e\nx y c f g\nz d h", {.tokens = Tokens::raw});
  const Chains threes(letters.vocabulary(), sentences_of(letters), 3, std::nullopt);
  EXPECT_NEAR(threes.log_probability(letters.vocabulary().parse("a b c f g")), std::log(1.0 / 3 / 2), 1e-12);
  EXPECT_TRUE(std::isinf(threes.log_probability(letters.vocabulary().parse("a b c d h"))));
}

TEST(Replica, OfABoringExampleIsItself) {
  const auto passages =
      replica(Corpus::from_text("A boring example."), {.model = {.max_order = std::nullopt}, .chain = 3});
  ASSERT_EQ(passages.size(), 1U);
  EXPECT_EQ(passages[0].text, "A boring example.");
  EXPECT_THROW(replica(Corpus::from_text("A boring example."), {.model = {.max_order = 3}}), NoSolution);
}

TEST(Replica, RefusesToWorkTheMessagesOutAgainForEverySentence) {
  Dice dice(1);
  std::string text;
  for (int sentence = 0; sentence < 100; ++sentence) {
    text += "So";
    // Each word has its own few places, so the messages never settle.
    for (int place = 0, size = dice.between(150, 250); place < size; ++place)
      (text += " w") += std::to_string(4 * place + dice.between(0, 3));
    text += ". ";
  }
  const Corpus corpus = Corpus::from_text(text);
  const auto give_up = [](const Passage& /*passage*/, double /*share*/) { throw NoSolution(); };
  within(24, [&] {
    EXPECT_EQ(replica(corpus, {.sentences = 2})[0].sentences.size(), 2U);
    EXPECT_THROW(write_replica(corpus, {.sentences = 1'000'000}, give_up), LimitError);
  });
}

TEST(Replica, KeepsAPlaysShapeAndCopiesNothingAcrossItsSeams) {
  Dice dice(1);
  std::string play;
  for (int speech = 0; speech < 200; ++speech) {
    play += dice.one_in(2) ? "ANNA.\n" : "BORIS.\n";
    for (int sentence = 0; sentence < 2; ++sentence) {
      play += "So";
      for (const Token word : dice.phrase(2, 6, 6)) (play += ' ') += std::string(3, static_cast<char>('a' + word));
      play += ". ";
    }
    play += speech % 10 == 0 ? "\n\n[Exit.]\n\n" : "\n\n";
  }
  const Corpus corpus = Corpus::from_text(play);
  for (const int chain : {0, 3}) {
    std::string text;
    std::size_t sentences = 0;
    for (const Passage& passage : replica(corpus, {.model = {.order = 1, .max_order = 5}, .chain = chain})) {
      ASSERT_TRUE(std::regex_match(
          passage.text, std::regex(R"((ANNA|BORIS)\.\nSo[ a-f\n]+\.\sSo[ a-f\n]+\.|\[(Exit|So[ a-f]+)\.\])")))
          << passage.text;
      (text += passage.text) += "\n\n";
      sentences += passage.sentences.size();
    }
    EXPECT_EQ(sentences, 420U);
    EXPECT_EQ(CopyFinder(corpus).longest_copy(corpus.vocabulary().parse(text)), 4U);
  }
}

TEST(Replica, OfCharactersCountsALineEndAsASpace) {
  const Corpus corpus = Corpus::from_text("ab cd\ncd ab\nab\ncd", {.tokens = Tokens::chars});
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    std::string text;
    for (const Passage& passage :
         replica(corpus, {.model = {.order = 1, .max_order = 4}, .sentences = 6, .seed = seed}))
      (text += passage.text) += '\n';
    EXPECT_LT(CopyFinder(corpus).longest_copy(corpus.vocabulary().read(text)), 4U) << text;
  }
}

TEST(Replica, DrawsLengthsAsTheCorpusHasThem) {
  const Corpus corpus = Corpus::from_text("a a\na a\na a\na a a a a", {.tokens = Tokens::raw});
  std::vector<Sequence> drawn;
  for (const Passage& passage : replica(corpus, {.model = {.order = 1, .max_order = std::nullopt}, .sentences = 4000}))
    drawn.push_back(passage.sentences.at(0).tokens);
  EXPECT_LT(misfit(drawn, {{Sequence(2, 0), 3}, {Sequence(5, 0), 1}}), 4);
}

TEST(Conllu, ReadsContractionsAndEmptyNodes) {
  const Tagged tagged = Tagged::from_conllu(
      "# text = We "
      "don't.\n1\tWe\t_\tPRON\t_\t_\t_\t_\t_\t_\n2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n2\tdo\t_\tAUX\t_\t_\t_"
      "\t_\t_\t_\n"
      "3\tn't\t_\tPART\t_\t_\t_\t_\t_\t_\n3.1\tgo\t_\tVERB\t_\t_\t_\t_\t_\t_\n4\t.\t_\tPUNCT\t_\t_\t_\t_\t_\t_"
      "\n\n1\tGo\t_\tVERB\t_\t_\t_\t_\t_\t_\n",
      "a");
  std::string shown;
  for (std::size_t i = 0; i < tagged.tags.size(); ++i)
    shown.append(tagged.corpus.vocabulary().spelling(tagged.corpus.tokens()[i]))
        .append("/")
        .append(tagged.tag_names[static_cast<std::size_t>(tagged.tags[i])])
        .append(" ");
  EXPECT_EQ(shown, "we/PRON don't/AUX go/VERB ");
  EXPECT_EQ(tagged.sentence_bounds(), (std::vector<std::size_t>{0, 2, 3}));
  const auto words = [](const std::string& misc) {
    return Tagged::from_conllu("1\tin\t_\tADP\t_\t_\t_\t_\t_\t" + misc + "\n2\tto\t_\tADP\t_\t_\t_\t_\t_\t_\n", "a")
        .tags.size();
  };
  EXPECT_EQ(words("CorrectSpaceAfter=No"), 2U);
  EXPECT_EQ(words("Lang=en|SpaceAfter=No"), 1U);
  EXPECT_THROW(Tagged::from_conllu("1 We _ PRON", "a"), InputError);
}

TEST(Templates, FillTagsWithAnotherCorpusAndGiveTheProbability) {
  std::vector<std::string> sentences(20, "the DET cat NOUN ran VERB");
  sentences.insert(sentences.end(), 10, "the DET dog NOUN");
  const Tagged grammar = Tagged::from_conllu(conllu(sentences), "grammar");
  const Tagger tagger(grammar);
  EXPECT_EQ(tagger.accuracy(), 1.0);
  const Corpus corpus = Corpus::from_text("The cat ran. The dog ran. The dog ran.");
  Templates templates(grammar, tagger.tag(corpus), {Automaton(corpus, {.order = 1}), Unary(1, 5)});
  for (std::uint64_t index = 0; index < 30; ++index) {
    const Templates::Sample sample = templates.sample(1, index);  // no sentence of the corpus ends on a noun
    EXPECT_EQ(sample.tags, (std::vector<std::string>{"DET", "NOUN", "VERB"}));
    EXPECT_NEAR(sample.log_template, std::log(2.0 / 3), 1e-9);
    EXPECT_NEAR(sample.log_words, std::log(sample.tokens[1] == corpus.vocabulary().at("dog") ? 2.0 / 3 : 1.0 / 3),
                1e-6);
  }
  EXPECT_THROW(Templates(grammar, tagger.tag(corpus), {Automaton(corpus), Unary(2)}).sample(1, 0), NoSolution);
}

TEST(Attribution, FindsTheAuthorHoweverLittleTheyWrote) {
  Dice dice(1);
  const auto write = [&](int size, Token favourite) {
    Sequence text = dice.phrase(size, size, 40);
    for (Token& token : text) token = dice.one_in(20) ? favourite : token;
    return text;
  };
  const std::vector<Author> authors{{"prolific", {write(60'000, 1)}}, {"terse", {write(2'000, 2)}}};
  for (int round = 0; round < 10; ++round) {
    EXPECT_EQ(attribute(authors, write(1000, 1)).ranking[0].author, "prolific");
    const Attribution found = attribute(authors, write(1000, 2));
    EXPECT_EQ(found.ranking[0].author, "terse");
    EXPECT_EQ(found.phrases[0].tokens.back(), 2);
  }
  // The background gives each token 1/2, and a's own three in four pull that to (3 + 4/2) / (4 + 4).
  EXPECT_NEAR(attribute({{"a", {{0, 0, 0, 1}}}, {"b", {{1, 1, 1, 0}}}}, Sequence{0}, {.order = 0, .smoothing = 4})
                  .ranking[0]
                  .score,
              std::log(5.0 / 8), 1e-12);
}

const Automaton& abracadabra() {
  static const Automaton automaton(Corpus::from_text("ABRACADABRA", {.tokens = Tokens::chars}),
                                   {.order = 1, .max_order = 4, .start = Anchor::anywhere, .end = Anchor::anywhere});
  return automaton;
}

TEST(Compare, ShowsTheWalksBiasAndNoneForExactMethods) {
  for (const bool all_different : {false, true}) {
    Constraints constraints(Unary(all_different ? 3 : 9));
    constraints.all_different = all_different;
    const auto results = compare({abracadabra(), constraints}, {.count = 20'000, .seconds = 200});
    ASSERT_EQ(results.size(), 7U);
    for (const MethodResult& result : results) {
      SCOPED_TRACE(result.method);
      ASSERT_EQ(result.failure, "");
      const bool is_sampler = !result.nodes;
      EXPECT_EQ(result.sequences, is_sampler ? 20'000U : all_different ? 9U : 28U);
      EXPECT_TRUE(!is_sampler || *result.noise_distance < 0.015);
      EXPECT_TRUE((result.method != "bp" && result.method != "reject") || *result.marginal_distance < 0.015);
      EXPECT_TRUE(result.method != "walk" || all_different || *result.marginal_distance > 0.04);
    }
  }
}

TEST(Experiments, MatchEnumeration) {
  const Automaton& automaton = abracadabra();
  const std::vector<Loss> losses = solution_loss(automaton.corpus(), automaton.options(), 9, 4);
  EXPECT_NEAR(losses.at(0).solutions, 1 - 28.0 / 221, 1e-12);
  EXPECT_NEAR(losses.at(0).mass, 1 - 125.0 / 2816, 1e-12);
  EXPECT_EQ(chunk_sizes(automaton, CopyFinder(automaton.corpus()), 9, 500, 1).at(4), 0);

  const Bias bias = measure_bias(automaton, 9, 200'000, 200, 1);
  ASSERT_EQ(bias.points.size(), 28U);
  double divergence = 0;
  for (const auto& [probability, bp, walk] : bias.points) {
    EXPECT_NEAR(bp, probability, 0.004);
    divergence += walk * std::log(walk / probability);
  }
  EXPECT_GT(divergence, 0.02);
  EXPECT_NEAR(bias.divergence, divergence, 0.01);
}

TEST(Report, KeepsCorpusTextAsText) {
  const Corpus corpus = Corpus::from_sources(
      {{"<b>\".txt", R"(<script> "a" &amp; </p> <script> x "a" </p> &amp; <script> "a")"}}, {.tokens = Tokens::raw});
  const std::string page = copy_report(corpus, std::array<std::string_view, 1>{"<i> <script> \"a\" &amp;"});
  for (const char* markup : {"<script", "<b>", "<i>", "\"a\""})
    EXPECT_EQ(page.find(markup), std::string::npos) << markup;
  EXPECT_NE(page.find("&lt;script&gt; &quot;a&quot; &amp;amp;</span>"), std::string::npos);
}

TEST(Export, WritesTheModelsCountsAndProbabilities) {
  const Corpus corpus = Corpus::from_text("w a\nw a\nw b", {.tokens = Tokens::raw});
  const Automaton automaton(corpus, {.order = 1});
  EXPECT_EQ(to_grammar(Machine(automaton, Machine::View::dfa)),
            "S -> \"w\" Q1 [1]\nQ1 -> \"a\" Q2 [0.666666667]\nQ1 -> \"b\" Q3 [0.333333333]\nQ2 -> [1]\nQ3 -> [1]\n");
  EXPECT_EQ(Machine(automaton, Machine::View::nfa).arcs.size(), 6U);
  EXPECT_THROW(Machine(automaton, Machine::View::no_good, 2), LimitError);
}

}  // namespace
}  // namespace maxorder::test
