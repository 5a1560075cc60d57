#include <boost/algorithm/string/replace.hpp>

#include "reference.hpp"

namespace maxorder::test {
namespace {

using namespace std::string_literals;

/// The tokens that are learnt, with a bar after each end boundary.
std::string read(const std::string& text, const CorpusOptions& options = {}) {
  const Corpus corpus = Corpus::from_text(text, options);
  std::string shown;
  for (std::size_t i = 0; i < corpus.tokens().size(); ++i)
    if (corpus.file_at(i).weight > 0)
      (shown += corpus.vocabulary().spelling(corpus.tokens()[i])) +=
          (corpus.marks()[i] & Mark::end_boundary) != 0 ? '|' : ' ';
  return shown;
}

std::string reprint(const std::string& book, const std::string& words) {
  const Corpus corpus = Corpus::from_text(book);
  return Typesetter(corpus).text(corpus.vocabulary().parse(words));
}

template <class Failure>
std::string message_of(const std::function<void()>& fail) {
  try {
    fail();
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "nothing was thrown";
}

TEST(Corpus, FoldsWordsAndDropsPunctuation) {
  EXPECT_EQ(read("It’s _very_ ODD, Straße--ﬁne."), "it's very odd strasse fine|");
  EXPECT_EQ(read("A b,  c\nd", {.tokens = Tokens::raw}), "A b, c|d|");
  EXPECT_EQ(read("e\u0301a\n👍🏽", {.tokens = Tokens::chars}), "é a|👍🏽|");
}

TEST(Corpus, SeesThroughTypography) {
  EXPECT_EQ(read("didnʼt didn`t didn´t didn‘t didn′t dogsʼ"), "didn't didn't didn't didn't didn't dogs|");
  EXPECT_EQ(read("in\u200bside in\u2060side in\u00ad\n  side"), "inside inside inside|");
  EXPECT_EQ(read("To the swift.Nor Mr.Brown, J.R.Hay i.e. or 3.14"), "to the swift|nor mr brown j r hay i e or 3.14|");
  EXPECT_EQ(read("1,000 1'000 1,00,000 2,500.75 1,5 1-2 12"), "1000 1000 100000 2500.75 1,5 1 2 12|");
  EXPECT_EQ(read("İyi iyi IRMAK ırmak ΚΑΛΌΣ ΚΑΛΟΣ καλός"), "iyi iyi irmak irmak καλοσ καλοσ καλοσ|");
  EXPECT_EQ(read("私は東\n京に住む。"), read("私は東京に住む。"));
  EXPECT_EQ(read("didn`t in\u200bside 1,000", {.tokens = Tokens::raw}), "didn`t in\u200bside 1,000|");
}

TEST(Corpus, ClosesUpAHyphenWhereItHasTheWord) {
  EXPECT_EQ(read("to-day or today, well-known"), "today or today well known|");
  EXPECT_EQ(read("circum-\nstances, so-\ncalled, so-called"), "circumstances so called so called|");
  EXPECT_EQ(read("sea-\nbird, sea or bird"), "sea bird sea or bird|");
  const Vocabulary words = Corpus::from_text("to-day, tonight").vocabulary();
  EXPECT_EQ(words.join(words.parse("today to-night")), "to day tonight");
  EXPECT_EQ(reprint("The circum-\nstances of in\u00ad\nside to-day, today", "the circumstances of inside today"),
            "The circumstances of inside to-day.");
  EXPECT_EQ(reprint("Biz iyi insanlarız.", "iyi insanlarız"), "İyi insanlarız.");
}

TEST(Corpus, EndsSentencesWhereAReaderWould) {
  EXPECT_EQ(read("Mr. Holmes met J. Smith\nat 3.15 in town. \"Oh!\" said she. Why?\n\nA heading\n\nGo."),
            "mr holmes met j smith at 3.15 in town|oh said she|why|a heading|go|");
  EXPECT_EQ(read("Ham. To be.\n\nHam. Or not.\n\nHam. That is it."), "ham to be|ham or not|ham that is it|");
}

TEST(Corpus, IsTheSameHoweverItWasSaved) {
  const std::string clean = "“Café au lait,” said the well-\nknown man—and left. It’s\nlate.\n\nWe went home.\n";
  const std::vector<std::pair<std::string, std::string>> changes{{"\n", "\r\n"},
                                                                 {"\n", "\r"},
                                                                 {"\n", "  \n"},
                                                                 {"é", "e\u0301"},
                                                                 {"’", "'"},
                                                                 {"”", "\""},
                                                                 {"—", "--"},
                                                                 {"—", " – "},
                                                                 {" ", "\u00a0"},
                                                                 {"hom", "ho\u00adm"},
                                                                 {"“", "\xef\xbb\xbf“"},
                                                                 {"s\nl", "s l"}};
  for (const auto& [from, to] : changes) EXPECT_EQ(read(boost::replace_all_copy(clean, from, to)), read(clean)) << to;
  EXPECT_EQ(read("\xff\xfeH\0\xe9\0 \0x\0"s), "hé x|");
  EXPECT_EQ(read("H\xe9 x", {.encoding = "latin1"}), "hé x|");
}

TEST(Corpus, LeavesOutGutenbergsWrapping) {
  const std::string book =
      "The Project Gutenberg EBook of X\n\n*** START OF THIS PROJECT GUTENBERG EBOOK X ***\n\nProduced by "
      "Volunteers\n\n"
      "The story.\n\nEnd of Project Gutenberg's X\n\n*** END OF THIS PROJECT GUTENBERG EBOOK X ***\nLicence";
  EXPECT_EQ(read(book), "the story|");
  const Corpus corpus = Corpus::from_text(book);
  EXPECT_EQ(corpus.place(corpus.files().at(1).begin + 1).line, 7U);
  const std::string oldest = "Header\n*END*THE SMALL PRINT!\nOld story.\nEnd of Project Gutenberg Etext\n";
  EXPECT_EQ(read(oldest + oldest + book + "\n*END THE SMALL PRINT\nMore"), "old story|old story|the story|");
}

TEST(Corpus, ForbidsRunsAcrossSentencesWhateverTheSplit) {
  const Corpus corpus = Corpus::from_text("A b. C d. X a b c y. B c d.", {.split = Split::sentence});
  const Automaton automaton(corpus, {.order = 1, .max_order = 4, .start = Anchor::anywhere, .end = Anchor::anywhere});
  EXPECT_TRUE(automaton.accepts(corpus.vocabulary().parse("b c d")));
  EXPECT_FALSE(automaton.accepts(corpus.vocabulary().parse("a b c d")));
  EXPECT_FALSE(automaton.accepts(corpus.vocabulary().parse("d x")));
}

TEST(Corpus, NamesTheCauseOfBadInput) {
  EXPECT_EQ(message_of<InputError>([] { Corpus::from_text("fine\nH\xe9 x"); }),
            "the text:2: not valid UTF-8, so it is in another encoding, such as latin1; give encoding");
  EXPECT_EQ(message_of<InputError>([] { Corpus::from_text(" ... "); }), "the text is empty: it holds no tokens");
  EXPECT_EQ(message_of<InputError>([] { Corpus::from_text("the door").vocabulary().at("Dorr"); }),
            "the corpus has no 'Dorr'; the closest it has: 'door'");
  EXPECT_THROW(Corpus::from_text("a\0b"s), InputError);
  EXPECT_THROW(Corpus::from_file("no such file"), InputError);
  EXPECT_THROW(Corpus::from_text("a", {.encoding = "no such encoding"}), InputError);
}

TEST(Typesetter, GivesBackCapitalsAndPunctuation) {
  const std::string book =
      "“Come in, Mr. Holmes!” said she. He came in, and sat (with a sigh) by the fire. I like 'tis and New\nYork.";
  EXPECT_EQ(reprint(book, "come in mr holmes said she"), "“Come in, Mr. Holmes!” said she.");
  EXPECT_EQ(reprint(book, "come in and sat"), "“Come in, and sat”");
  EXPECT_EQ(reprint(book, "a sigh by the fire"), "A sigh by the fire.");
  EXPECT_EQ(reprint(book, "i like tis and new york"), "I like 'tis and New York.");
  EXPECT_EQ(reprint("The rose\nIs red and\nSweet is all\nThe day.", "rose is red and sweet"), "Rose is red and sweet");
  EXPECT_EQ(reprint("私は猫です。私は犬です。", "私は犬です"), "私は犬です。");
}

TEST(Typesetter, KnowsEveryPairOfALongText) {
  Dice dice(1);
  const Sequence words = dice.phrase(20'000, 20'000, 200);
  std::string text;
  for (Token last = words[0]; const Token word : words)
    (text += text.empty() ? "w" : (std::exchange(last, word) + word) % 3 == 0 ? ", w" : " w") += std::to_string(word);
  const Corpus corpus = Corpus::from_text(text += '.');
  EXPECT_EQ(Typesetter(corpus).text(corpus.tokens()), text);
}

TEST(Typesetter, BalancesQuotesAndKeepsEveryWord) {
  const Corpus corpus =
      Corpus::from_text("“A b,” said c (d e) a. “B ‘c d’ e!” A [b] c--d; “e a?” C a d b. E (c) b d a e.");
  const Typesetter typesetter(corpus);
  const Automaton automaton(corpus, {.order = 1, .max_order = std::nullopt});
  for (const Sequence& sample : Sampler(automaton, Unary(3, 25)).samples(1, 2000)) {
    const std::string text = typesetter.text(sample);
    ASSERT_EQ(corpus.vocabulary().parse(text), sample) << text;
    std::string signs = text;
    std::erase_if(signs, [](char c) { return c > 0 && std::string_view("()[]").find(c) == std::string_view::npos; });
    for (std::size_t before = 0; std::exchange(before, signs.size()) != signs.size();)
      for (const char* pair : {"“”", "‘’", "()", "[]"}) boost::replace_all(signs, pair, "");
    ASSERT_EQ(signs, "") << text;
    for (std::size_t size = 0; size <= sample.size(); ++size)
      ASSERT_LE(typesetter.least_characters(std::span(sample).first(size), sample.size()),
                typesetter.characters(sample))
          << text;
  }
}

TEST(Patterns, RefuseWhatIsMalformedOrTooLarge) {
  const Vocabulary vocabulary = Corpus::from_text("a b * (", {.tokens = Tokens::raw}).vocabulary();
  for (const char* pattern : {"(a", "a)", "a\\", "c"})
    EXPECT_THROW(matching(pattern, vocabulary), InputError) << pattern;
  EXPECT_THROW(matching(std::string(200, '('), vocabulary), LimitError);
  EXPECT_THROW(matching("* a " + std::string(30, '?'), vocabulary), LimitError);
  EXPECT_TRUE(matching("\\* ? \\(", vocabulary).accepts(vocabulary.parse("* b (")));
}

TEST(Patterns, ForbidAPhraseOfChoicesHoweverLong) {
  const auto lookup = [](std::string_view text) {
    return text == "short" ? Choices{{0, 1}, {2}} : Choices(20, {0, 1});
  };
  const Model model(Corpus::from_text("a b c", {.tokens = Tokens::raw}), {lookup, {}});
  const auto [automaton, constraints] =
      Request{.corpus = model, .rules = {{"forbid", "short"}, {"forbid", "long"}}}.build();
  EXPECT_EQ(automaton.options().forbidden, (std::vector<Sequence>{{0, 2}, {1, 2}}));
  EXPECT_TRUE(constraints.acceptors.at(0).accepts(Sequence(19, 1)));
  EXPECT_FALSE(constraints.acceptors.at(0).accepts(Sequence(21, 1)));
}

TEST(Patterns, BalanceBracketsToADepth) {
  const Vocabulary vocabulary = Corpus::from_text("()[]\"x", {.tokens = Tokens::chars}).vocabulary();
  const Acceptor acceptor = balanced({{0, 1}, {2, 3}, {4, 4}}, 2);
  for (const char* text : {"x", "([x])[]", "(\"(]\")"}) EXPECT_TRUE(acceptor.accepts(vocabulary.parse(text))) << text;
  for (const char* text : {"(", ")(", "([)]", "((()))", "\"x"})
    EXPECT_FALSE(acceptor.accepts(vocabulary.parse(text))) << text;
}

}  // namespace
}  // namespace maxorder::test
