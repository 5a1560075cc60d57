// Each parser gets thousands of damaged copies of a good input. It must read them or throw an `Error`, and the
// sanitizers watch it do so.

#include "maxorder/gecode.hpp"
#include "reference.hpp"

namespace maxorder::test {
namespace {

void fuzz(const std::string& good, const std::function<void(const std::string&)>& read) {
  ASSERT_NO_THROW(read(good));
  Dice dice(1);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string damaged = good;
    for (int changes = dice.between(1, 4); changes > 0 && !damaged.empty(); --changes) {
      const auto place = [&] {
        return static_cast<std::size_t>(dice.between(0, static_cast<int>(damaged.size()) - 1));
      };
      const std::string piece = dice.one_in(3) ? std::string(1, static_cast<char>(dice.between(0, 255)))
                                               : damaged.substr(place(), static_cast<std::size_t>(dice.between(0, 6)));
      damaged.replace(place(), static_cast<std::size_t>(dice.between(0, dice.one_in(10) ? 50 : 2)), piece);
    }
    try {
      read(damaged);
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

TEST(Fuzz, Patterns) {
  const Vocabulary words = Corpus::from_text("a b cat").vocabulary();
  fuzz("a * (b|cat (? a|)) \\? *", [&](const std::string& text) { matching(text, words).accepts(Sequence{0, 1}); });
}

TEST(Fuzz, SchemesAndMeters) {
  fuzz("AB- Ba;0101,x10/1", [](const std::string& text) {
    Form::parse(text.substr(0, text.find(';')), text.substr(text.find(';') + 1)).acrostic("abcde").syllables();
  });
}

TEST(Fuzz, Dictionaries) {
  const Vocabulary words = Corpus::from_text("wind winds wind'd unwind heav'n winding windwind i's").vocabulary();
  fuzz(";;; x\nWIND  W IH1 N D\nWIND(2)  W AY1 N D\n(\"heaven\" nil (((hh eh) 1) ((v ax n) 0)))\nI  AY1\n",
       [&](const std::string& text) { Lexicon(words, Dictionary::from_text(text)).rhymes(); });
}

TEST(Fuzz, Conllu) {
  fuzz(
      "# "
      "x\n1-2\tI'm\t_\t_\t_\t_\t_\t_\t_\t_\n1\tI\t_\tPRON\t_\t_\t_\t_\t_\t_\n2\t'm\t_\tAUX\t_\t_\t_\t_\t_\t_"
      "\n\n1\tGo\t_\tVERB\t_\t_\t_\t_\t_\t_\n",
      [](const std::string& text) { Tagger(Tagged::from_conllu(text, "a")).accuracy(); });
}

TEST(Fuzz, Midi) {
  fuzz(to_midi({"a", {{60, 12}, {std::nullopt, 12}, {64, 24}, {60, 8}}, {3, 4}, Key{1}}),
       [](const std::string& bytes) { Tunebook({{read_midi(bytes, "a")}}).bars(2, {3, 4}); });
}

TEST(Fuzz, Books) {
  fuzz(
      "*** START OF THE PROJECT GUTENBERG X ***\n\nCHAPTER I.\n\nAN.\n“Mr. O’Hara--(no!)” said 'he'.\n  Up\n  "
      "On…\n\nAN.\nSo.\n\nAN.\n[Exit.]",
      [](const std::string& text) {
        const Corpus corpus = Corpus::from_text(text);
        Typesetter(corpus).text(corpus.tokens());
        write_replica(corpus, {.model = {.order = 1, .max_order = std::nullopt}}, [](const Passage&, double) {});
      });
}

}  // namespace
}  // namespace maxorder::test
