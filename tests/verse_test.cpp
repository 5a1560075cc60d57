#include <regex>
#include <set>

#include "maxorder/gecode.hpp"
#include "reference.hpp"

namespace maxorder::test {
namespace {

/// A word's stresses and rhyme, said again here so that the models are not their own judge.
struct Saying {
  std::string stresses;
  std::string rhyme;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): only if memory runs out
const std::multimap<std::string_view, Saying> sayings{
    {"the", {"0", "ah"}},     {"wind", {"1", "ind"}},     {"wind", {"1", "aind"}},
    {"mind", {"1", "aind"}},  {"pinned", {"1", "ind"}},   {"fire", {"1", "air"}},
    {"fire", {"10", "aier"}}, {"behind", {"01", "aind"}}, {"higher", {"10", "aier"}}};

const char* const dictionary_text =
    ";;; a comment\nTHE  DH AH0\nWIND  W IH1 N D\nWIND(1)  W AY1 N D\nMIND  M AY1 N D\nPINNED  P IH1 N D\nFIRE  F AY1 "
    "R\n"
    "FIRE(1)  F AY1 ER0\nBEHIND  B IH0 HH AY1 N D\nHIGHER  HH AY1 ER0 # another\nHMM  HH M\n";

/// With a comma after each word, all are equally good ends of lines.
Corpus small_corpus(Dice& dice) {
  const std::vector<std::string> words{"the", "wind", "mind", "pinned", "fire", "behind", "higher", "hmm"};
  std::string text;
  for (const Token word : dice.phrase(45, 45, 8)) (text += words[static_cast<std::size_t>(word)]) += ", ";
  return Corpus::from_text(text + "end");
}

/// Whether the words can be said so that they fill the form. `ends` holds the last word and sound of each line so far.
bool fits(const Form& form, std::span<const std::string_view> words, std::size_t slot,
          std::vector<std::pair<std::string_view, std::string>> ends) {
  if (words.empty() || ends.size() == form.lines.size()) return words.empty() && ends.size() == form.lines.size();
  const Form::Line& line = form.lines[ends.size()];
  for (auto [entry, last] = sayings.equal_range(words[0]); entry != last; ++entry) {
    const Saying& said = entry->second;
    const std::string beats = line.meter.substr(slot, said.stresses.size());
    if (beats.size() < said.stresses.size() || (beats.size() > 1 && beats[said.stresses.find('1')] == '0')) continue;
    if (slot + beats.size() < line.meter.size()) {
      if (fits(form, words.subspan(1), slot + beats.size(), ends)) return true;
      continue;
    }
    bool rhymes = line.rhyme == Form::unrhymed || beats != "0";
    for (std::size_t i = 0; i < ends.size(); ++i)
      if (line.rhyme != Form::unrhymed && form.lines[i].rhyme == line.rhyme)
        rhymes &= ends[i].first != words[0] && ends[i].second == said.rhyme;
    auto more = ends;
    more.emplace_back(words[0], said.rhyme);
    if (rhymes && fits(form, words.subspan(1), 0, more)) return true;
  }
  return false;
}

Weights poems(const Automaton& automaton, const Form& form) {
  Weights found;
  solve({automaton, Unary(1, form.syllables())}, {.count = SolveOptions::all, .branching = Branching::lex},
        [&](const Sequence& tokens) {
          std::vector<std::string_view> words;
          for (const Token token : tokens) words.push_back(automaton.vocabulary().spelling(token));
          if (fits(form, words, 0, {})) found[tokens] = std::exp(automaton.log_weight(tokens));
        });
  return found;
}

const AutomatonOptions free_ends{.order = 1, .max_order = 4, .start = Anchor::anywhere, .end = Anchor::anywhere};

TEST(Verse, FindsExactlyThePoemsThatScanAndRhyme) {
  std::size_t total = 0;
  const std::array forms{Form::parse("AAA", "01"),   Form::parse("AA", "101"), Form::parse("AA", "010"),
                         Form::parse("AA", "01 1"),  Form::parse("AA", "xx"),  Form::parse("AAA", "xx x 10"),
                         Form::parse("ABAB", "x xx")};
  for (int seed = 0; seed < 35; ++seed) {
    Dice dice(seed);
    const Corpus corpus = small_corpus(dice);
    const Automaton automaton(corpus, free_ends);
    const Form& form = forms[static_cast<std::size_t>(seed) % forms.size()];
    const Verse verse(corpus, Lexicon(corpus.vocabulary(), Dictionary::from_text(dictionary_text)), form);
    Weights left = poems(automaton, form);
    total += left.size();
    solve({automaton, verse.constraints()}, {.count = 100'000}, [&](const Sequence& poem) {
      EXPECT_EQ(left.erase(poem), 1U) << verse.text(poem);
      // The lines as they are printed end on the rhymes.
      std::map<char, std::set<Token>> ends;
      for (std::size_t i = 0; const Sequence& line : verse.lines(poem))
        EXPECT_TRUE(ends[form.lines[i++].rhyme].insert(line.back()).second) << verse.text(poem);
    });
    EXPECT_TRUE(left.empty()) << "seed " << seed;
  }
  EXPECT_GT(total, 200U);
}

TEST(Verse, DrawsUnrhymedFormsExactlyThoughSomeScanTwice) {
  for (int seed = 0; seed < 4; ++seed) {
    Dice dice(seed);
    const Corpus corpus = small_corpus(dice);
    const Automaton automaton(corpus, free_ends);
    const Form form = Form::parse("--", "xxx 10");
    const Verse verse(corpus, Lexicon(corpus.vocabulary(), Dictionary::from_text(dictionary_text)), form);
    EXPECT_LT(misfit(Sampler(automaton, verse.constraints()).samples(1, 60'000), poems(automaton, form)), 4)
        << "seed " << seed;
  }
}

TEST(Verse, SteersEveryLineOfAGroupToAFixedWord) {
  const Corpus corpus = Corpus::from_text("Behind mind. Mind behind. The fire higher pinned.");
  const Lexicon lexicon(corpus.vocabulary(), Dictionary::from_text(dictionary_text));
  Form form = Form::parse("AA", "01 1");
  form.lines[0].last_word = "behind";
  const Verse verse(corpus, lexicon, form);
  const Constraints& constraints = verse.constraints();
  const TokenWeights& last = constraints.grid.weights[constraints.grid.spans.at(2).at(0).weights];
  ASSERT_EQ(last.listed.size(), 1U);
  EXPECT_EQ(last.listed[0].first, corpus.vocabulary().at("mind"));
  std::vector<std::string> texts;
  solve({Automaton(corpus, {.order = 1}), constraints}, {.count = 9},
        [&](const Sequence& poem) { texts.push_back(verse.text(poem)); });
  EXPECT_EQ(texts, std::vector<std::string>{"Behind\nMind."});
  form.lines[1].last_word = "pinned";
  EXPECT_THROW(Verse(corpus, lexicon, form), NoSolution);
}

TEST(Dictionary, SpellsAWordOutOnlyIfItHasNoOtherWay) {
  const Dictionary dictionary = Dictionary::from_text(
      "us AH1 S\nus(2) Y UW2 EH1 S\nok OW2 K EY1\na AH0\na(2) EY1\nam's AE1 M Z\nam's(2) EY1 EH1 M Z");
  EXPECT_EQ(dictionary.find("am's").size(), 1U);
  ASSERT_EQ(dictionary.find("us").size(), 1U);
  EXPECT_EQ(dictionary.find("us")[0].stresses().size(), 1U);
  EXPECT_EQ(dictionary.find("ok").size(), 1U);
  EXPECT_EQ(dictionary.find("a").size(), 2U);
}

TEST(Verse, PrintsLinesStanzasAndAcrostics) {
  const Corpus corpus = Corpus::from_text("The wind, behind the mind.");
  Form form = Form::parse("A A", "01 0101");
  const Verse verse(corpus, Lexicon(corpus.vocabulary(), Dictionary::from_text(dictionary_text)),
                    form.acrostic("T. B."));
  std::vector<std::string> texts;
  solve({Automaton(corpus, {.order = 1}), verse.constraints()}, {.count = 9},
        [&](const Sequence& poem) { texts.push_back(verse.text(poem)); });
  EXPECT_EQ(texts, std::vector<std::string>{"The wind,\n\nBehind the mind."});
  EXPECT_THROW(form.acrostic("abc"), InputError);
  EXPECT_EQ(Form::named("sonnet").syllables(), 140);
  EXPECT_EQ(Form::named("onegin").syllables(), 118);
}

TEST(Lexicon, DerivesRegularFormsFromDebiansDictionary) {
  const Corpus corpus = Corpus::from_text(
      "lov'd gloved o'er more loveth knowest heav'n whale's sails favour savor stopp'd dropped hated singing running "
      "ringing "
      "zqzq hmm whaleboat float");
  const Vocabulary& words = corpus.vocabulary();
  const Lexicon lexicon(words, Dictionary::from_file());
  const Rhymes rhymes = lexicon.rhymes();
  const auto rhyme = [&](const char* a, const char* b) {
    return std::ranges::find_first_of(rhymes.sounds(words.at(a)), rhymes.sounds(words.at(b))) !=
           rhymes.sounds(words.at(a)).end();
  };
  for (const auto& [a, b] : {std::pair("lov'd", "gloved"),
                             {"o'er", "more"},
                             {"whale's", "sails"},
                             {"favour", "savor"},
                             {"stopp'd", "dropped"},
                             {"singing", "ringing"}})
    EXPECT_TRUE(rhyme(a, b)) << a;
  EXPECT_FALSE(rhyme("singing", "running"));
  for (const auto& [word, syllables] :
       {std::pair("lov'd", 1U), {"loveth", 2U}, {"knowest", 2U}, {"heav'n", 1U}, {"whaleboat", 2U}})
    EXPECT_EQ(lexicon[words.at(word)].pronunciations.at(0).stresses().size(), syllables) << word;
  EXPECT_EQ(lexicon[words.at("zqzq")].origin, Lexicon::Origin::unknown);
  EXPECT_EQ(lexicon[words.at("hmm")].origin, Lexicon::Origin::unknown);
}

}  // namespace
}  // namespace maxorder::test
