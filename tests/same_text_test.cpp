// The guarantee as a reader sees it, on random corpora in several scripts: what is printed passes `check`, and a copy
// fails it in any disguise.

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <gecode/search.hh>
#include <regex>
#include <set>

#include "maxorder/gecode.hpp"
#include "reference.hpp"
#include "src/corpus/phrases.hpp"
#include "src/corpus/unicode.hpp"
#include "src/inference/guide.hpp"

namespace maxorder::test {
namespace {

struct Language {
  const char* name;
  std::vector<std::string> words;
  std::vector<std::string> gaps;  // the first is the usual one
  const char* stop;
  /// Other ways to write the same.
  std::vector<std::pair<std::string, std::string>> disguises;
};

// The words run together in many ways, so that tokens often print as others.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): only if memory runs out
const std::vector<Language> languages{
    {"English",
     {"sea", "side", "seaside", "to", "day", "today", "didn't", "1,000", "well-known", "to-day", "sea-side"},
     {" ", ", ", "-", "\n", "-\n", "--", " (", ") ", " “", "” ", "”-", "-_", "."},
     ". ",
     {{"'", "’"},
      {"'", "ʼ"},
      {"'", "`"},
      {"'", "´"},
      {"1,000", "1000"},
      {"to-day", "today"},
      {"today", "to-day"},
      {"l-k", "l k"},
      {"l-k", "lk"},
      {"a-s", "a s"},
      {"known", "kn-\nown"},
      {"didn", "di- dn"},
      {" ", "\u200b"}}},
    {"Compounds",
     {"an", "to", "in", "into", "toan", "intoan", "anin", "we", "wean", "12", "3"},
     {" ", "-", "-", "-", ",", " (", ")-", "'", "-\n"},
     ". ",
     {}},
    {"Korean", {"나", "는", "나는", "가", "간다", "다"}, {" ", "“", "”", "(", ")"}, ". ", {}},
    {"Turkish",
     {"iyi", "ırmak", "kız", "bir", "ışık"},
     {" ", ", "},
     ". ",
     {{"i", "İ"}, {"ı", "I"}, {" ", "\u200b"}, {"ırmak", "ır-\nmak"}}},
    {"Greek",
     {"καλός", "οδός", "μέρα", "και", "Μάιος"},
     {" ", ", "},
     ". ",
     {{"καλός", "ΚΑΛΟΣ"}, {"οδός", "ΟΔΌΣ"}, {"Μάιος", "ΜΑΪΟΣ"}}},
    {"Japanese",
     {"で", "は", "し", "た", "ま", "な", "い", "の", "猫"},
     {"", "、", "「", "」", "\n"},
     "。",
     {{"、", "，"}, {"で", "て\u3099"}}},
    {"Chinese", {"中", "国", "人", "大", "学", "生", "家"}, {"", "，"}, "。", {{"，", " "}}},
    {"Thai", {"ตา", "กลม", "ตาก", "ลม", "มา", "มาก", "ว่า", "กว่า"}, {"", " "}, "\n\n", {{" ", "\n"}}}};

template <class Item>
const Item& any_of(Dice& dice, const std::vector<Item>& items) {
  return items[static_cast<std::size_t>(dice.between(0, static_cast<int>(items.size()) - 1))];
}

Corpus random_corpus(const Language& language, Dice& dice, int sentences) {
  std::string text;
  for (int sentence = 0; sentence < sentences; ++sentence) {
    for (int left = dice.between(3, 10); left > 0; --left) {
      text += any_of(dice, language.words);
      text += left == 1 ? language.stop : dice.one_in(5) ? any_of(dice, language.gaps) : language.gaps[0];
    }
    text += dice.one_in(3) ? "\n\n" : "";
  }
  return Corpus::from_text(text);
}

void for_each_corpus(int seeds, int sentences, const std::function<void(const Language&, const Corpus&, Dice&)>& test) {
  for (const Language& language : languages)
    for (int seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
      SCOPED_TRACE(fmt::format("{}, seed {}", language.name, seed));
      Dice dice(seed);
      test(language, random_corpus(language, dice, sentences), dice);
    }
}

/// What `check` finds.
class Check {
 public:
  explicit Check(const Corpus& corpus) : vocabulary_(corpus.vocabulary()), finder_(corpus) {}
  std::size_t operator()(std::string_view text) const { return finder_.longest_copy(vocabulary_.read(text)); }

 private:
  Vocabulary vocabulary_;
  CopyFinder finder_;
};

constexpr std::size_t limit = 4;
const AutomatonOptions model{.order = 1, .max_order = limit, .start = Anchor::anywhere, .end = Anchor::anywhere};

/// Each word is one syllable, and rhymes with every second one.
Dictionary dictionary_for(const Vocabulary& vocabulary) {
  std::string entries;
  for (Token token = 0; std::cmp_less(token, vocabulary.size()); ++token)
    entries += fmt::format("{} {}\n", vocabulary.spelling(token), token % 2 == 0 ? "AA1" : "IY1");
  return Dictionary::from_text(entries);
}

TEST(SameText, HoldsForWhatEachGeneratorPrints) {
  std::map<std::string, int> hidden;  // by language, the copies that the automaton alone would have let through
  for_each_corpus(2, 25, [&](const Language& language, const Corpus& corpus, Dice& /*dice*/) {
    const Check check(corpus);
    const Typesetter typesetter(corpus);
    const Problem problem{Automaton(corpus, model), Unary(6, 9)};
    const Automaton& automaton = problem.automaton;
    const auto expect_text = [&](const std::string& text) { EXPECT_LT(check(text), limit) << text; };
    const auto expect = [&](const Sequence& tokens) { expect_text(typesetter.text(tokens)); };

    const auto guide = Guide::make(automaton, Plan(automaton.vocabulary(), problem.constraints), Guide::Use::sampling);
    for (std::uint64_t index = 0; index < 300; ++index) {
      Walk walk{Random(1, index)};
      guide->sample({&walk, 1});
      hidden[language.name] += check(typesetter.text(walk.tokens)) >= limit ? 1 : 0;
    }
    for (const Method method : {Method::bp, Method::reject, Method::walk})
      std::ranges::for_each(Sampler(automaton, problem.constraints, method).samples(1, 200), expect);
    EXPECT_EQ(sample_distinct(automaton, problem.constraints, 1, 100, expect), 100U);
    for (const Branching branching : {Branching::bp, Branching::random, Branching::lex})
      EXPECT_EQ(solve(problem, {.count = 100, .branching = branching}, expect).solutions, 100U);
    EXPECT_EQ(solve(problem, {.count = 100, .best = true}, expect).solutions, 100U);

    const Tagged tagged{corpus, {"X"}, std::vector<int>(corpus.tokens().size())};
    Templates templates(tagged, tagged, problem);
    for (std::uint64_t index = 0; index < 50; ++index) expect(templates.sample(1, index).tokens);

    const Lexicon lexicon(corpus.vocabulary(), dictionary_for(corpus.vocabulary()));
    const Verse blank(corpus, lexicon, Form::parse("- --", "xxx"));
    for (const Sequence& poem : Sampler(automaton, blank.constraints()).samples(1, 100)) expect_text(blank.text(poem));
    const Verse rhymed(corpus, lexicon, Form::parse("AA", "xxxx"));
    const auto expect_poem = [&](const Sequence& poem) { expect_text(rhymed.text(poem)); };
    EXPECT_EQ(solve({automaton, rhymed.constraints()}, {.count = 30}, expect_poem).solutions, 30U);

    for (const int chain : {0, 2}) {
      std::string work;
      write_replica(corpus, {.model = {.order = 1, .max_order = limit + 1}, .chain = chain, .sentences = 150},
                    [&](const Passage& passage, double /*share*/) { (work += passage.text) += "\n\n"; });
      EXPECT_LE(check(work), limit) << work;
    }
  });
  for (const char* name : {"English", "Japanese", "Chinese", "Thai"}) EXPECT_GT(hidden[name], 0) << name;
}

struct OwnModel : Gecode::Space {
  OwnModel(const Automaton& automaton, int length) : x(*this, length, -1, 1000) {
    max_order(*this, x, automaton);
    Gecode::branch(*this, x, Gecode::INT_VAR_SIZE_MIN(), Gecode::INT_VAL_MAX());
  }
  OwnModel(OwnModel& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new OwnModel(*this); }

  Gecode::IntVarArray x;
};

TEST(SameText, LeavesEveryEngineTheSameSolutionsAndTheSamplerExact) {
  std::size_t refused = 0;
  for_each_corpus(3, 10, [&](const Language& /*language*/, const Corpus& corpus, Dice& /*dice*/) {
    AutomatonOptions options = model;
    options.max_order = 3;
    const Problem problem{Automaton(corpus, options), Unary(2, 4)};
    Weights solutions;
    const std::function<void(State, Sequence)> list = [&](State state, Sequence tokens) {
      if (tokens.size() >= 2 && problem.accepts(tokens))
        solutions[tokens] = std::exp(problem.log_weight(tokens));
      else if (tokens.size() >= 2)
        ++refused;
      if (tokens.size() == 4) return;
      tokens.emplace_back();
      for (const State next : problem.automaton.successors(state))
        tokens.back() = problem.automaton.symbol(next), list(next, tokens);
    };
    list(problem.automaton.start(), {});
    for (int engine = 0; engine < 3; ++engine) {
      Weights left = solutions;
      const auto take = [&](const Sequence& solution) { EXPECT_EQ(left.erase(solution), 1U); };
      if (engine == 0)
        sample_distinct(problem.automaton, problem.constraints, 1, 1'000'000, take);
      else
        solve(problem, {.count = SolveOptions::all, .best = engine == 1, .branching = Branching::lex}, take);
      EXPECT_TRUE(left.empty()) << engine;
    }
    Weights left = solutions;
    for (const int length : {2, 3, 4}) {
      OwnModel space(problem.automaton, length);
      for (Gecode::DFS<OwnModel> search(&space); const std::unique_ptr<OwnModel> found{search.next()};) {
        Sequence tokens;
        for (const Gecode::IntVar& token : found->x) tokens.push_back(token.val());
        EXPECT_EQ(left.erase(tokens), 1U);
      }
    }
    EXPECT_TRUE(left.empty());
    EXPECT_LT(misfit(Sampler(problem.automaton, problem.constraints).samples(1, 10'000), solutions), 4.5);
  });
  EXPECT_GT(refused, 10U);
}

TEST(SameText, LeavesNoSolutionWhereEverySequencePrintsAsACopy) {
  // The one sequence has three tokens, and prints as four words of the protected text.
  const Corpus corpus =
      Corpus::from_sources({{"learnt", "By the sea-side."}, {"protected", "By the sea side, or seaside.", 0}});
  const Problem problem = Request{corpus, {.max_order = 4}, 3, 3}.build();
  ASSERT_EQ(count(problem.automaton, problem.constraints), "1");
  EXPECT_THROW(Sampler(problem.automaton, problem.constraints).sample(1), NoSolution);
  EXPECT_EQ(has_solution(problem), false);
}

TEST(SameText, FindsACopyInAnyDisguise) {
  for_each_corpus(4, 30, [](const Language& language, const Corpus& corpus, Dice& dice) {
    const Check check(corpus);
    const Corpus::File& file = corpus.files().front();
    for (int round = 0; round < 40; ++round) {
      const auto first = static_cast<std::size_t>(dice.between(0, static_cast<int>(file.extents.size()) - 8));
      const std::size_t size = 8;
      const std::string copy(Extent{file.extents[first].begin, file.extents[first + size - 1].end}.in(file.text));
      std::vector<std::string> disguised{copy, std::regex_replace(copy, std::regex("([^0-9])\\. "), "$1.")};
      for (const auto& [from, to] : language.disguises) disguised.push_back(boost::replace_all_copy(copy, from, to));
      // Something comes between two letters of a word.
      const Extent word = file.extents[first + static_cast<std::size_t>(dice.between(0, size - 1))];
      std::size_t inside = word.begin - file.extents[first].begin;
      const UChar32 before = unicode::next(copy, inside);
      if (std::size_t end = inside; end < word.end - file.extents[first].begin && u_isalpha(before) != 0 &&
                                    u_isalpha(unicode::next(copy, end)) != 0)
        for (const char* sign : {"\u200b", "\u00ad", "\u2060", "\ufeff", "\u200e", "\u00ad\n", "-\n", "\u2010\n   "})
          disguised.push_back(std::string(copy).insert(inside, sign));
      for (const std::string& text : disguised) ASSERT_GE(check(text), size) << text << "\nfor " << copy;
    }
  });
}

TEST(SameText, IsTheSameLettersInAScriptWithoutSpaces) {
  for_each_corpus(5, 15, [](const Language& language, const Corpus& corpus, Dice& dice) {
    if (!language.gaps[0].empty()) return;
    const Vocabulary& vocabulary = corpus.vocabulary();
    std::map<std::string, std::size_t> runs;  // the most tokens with these letters
    for (std::size_t begin = 0; begin < corpus.tokens().size(); ++begin) {
      std::string letters;
      for (std::size_t end = begin; end < corpus.tokens().size(); ++end) {
        std::size_t& most = runs[letters += vocabulary.spelling(corpus.tokens()[end])];
        most = std::max(most, end + 1 - begin);
      }
    }
    const Check check(corpus);
    for (int round = 0; round < 60; ++round) {
      const std::string text = random_corpus(language, dice, 2).files().front().text;
      const std::vector<Extent> words = vocabulary.read(text).extents;
      std::size_t longest = 0;
      for (std::size_t begin = 0; begin < words.size(); ++begin) {
        std::string letters;
        for (const Extent& word : std::span(words).subspan(begin))
          if (const auto run = runs.find(letters += unicode::fold(word.in(text))); run != runs.end())
            longest = std::max(longest, run->second);
      }
      ASSERT_EQ(check(text), longest) << text;
    }
  });
}

TEST(SameText, KeepsWordsApartThatAReaderDoes) {
  const Check check(Corpus::from_text("We were not able to see the end. It is notable, and so is 1,5."));
  EXPECT_EQ(check("We were notable to see"), 2U);
  EXPECT_EQ(check("We're not able to see theology"), 4U);
  EXPECT_EQ(check("and so is 15"), 3U);
}

TEST(SameText, ForbidsLettersInAScriptWithoutSpacesAndNothingElse) {
  for_each_corpus(6, 10, [](const Language& language, const Corpus& corpus, Dice& dice) {
    if (!language.gaps[0].empty()) return;
    std::string phrase;
    for (int left = dice.between(1, 3); left > 0; --left) phrase += any_of(dice, language.words);
    AutomatonOptions options = model;
    options.max_order.reset();
    const Automaton free(corpus, options);
    options.forbidden = Phrases(corpus).ways_to_write(phrase);
    const Automaton forbidding(corpus, options);
    for (const Sequence& sample : Sampler(free, Unary(8)).samples(1, 1000)) {
      const std::string letters = boost::replace_all_copy(corpus.vocabulary().join(sample), " ", "");
      ASSERT_EQ(forbidding.accepts(sample), letters.find(phrase) == std::string::npos) << letters << ' ' << phrase;
    }
  });
}

}  // namespace
}  // namespace maxorder::test
