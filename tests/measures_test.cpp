// Totals and the printed length, as they are typed.

#include "program.hpp"

namespace maxorder::test {
namespace {

class Measures : public Program {
 protected:
  /// The solutions of six tokens that are left by a filter, and the same by options.
  static void expect_same(const std::string& options,
                          const std::function<bool(const std::vector<std::string>&)>& keeps) {
    const auto solutions = [](const std::string& own) {
      std::set<std::vector<std::string>> found;
      const std::string printed = out("maxorder solve --all --json --order 1 --length 6 book.txt " + own);
      for (const std::string_view line : lines_of(printed))
        found.insert(json::parse(line)["tokens"].get<std::vector<std::string>>());
      return found;
    };
    auto expected = solutions("");
    const std::size_t dropped = std::erase_if(expected, std::not_fn(keeps));
    EXPECT_GT(dropped, 0) << options;
    EXPECT_EQ(solutions(options), expected) << options;
  }

  static int sum(const std::vector<std::string>& words, const std::function<int(const std::string&)>& value) {
    return std::transform_reduce(words.begin(), words.end(), 0, std::plus(), value);
  }
};

TEST_F(Measures, AddUpAndLimitEachToken) {
  const auto size = [](const std::string& word) { return static_cast<int>(word.size()); };
  expect_same("--total letters=19", [&](const auto& words) { return sum(words, size) == 19; });
  expect_same("--total letters=..15", [&](const auto& words) { return sum(words, size) <= 15; });
  expect_same("--total 'letters=20..'", [&](const auto& words) { return sum(words, size) >= 20; });
  expect_same("--each letters=3..4", [&](const auto& words) {
    return std::ranges::all_of(words, [&](const auto& word) { return size(word) == 3 || size(word) == 4; });
  });
  expect_same("--each rank=2..", [](const auto& words) { return std::ranges::count(words, "the") == 0; });
  expect_same("--times 'Cat|dog=2' --times /^[IN]/=0", [&](const auto& words) {
    return sum(words, [](const auto& word) { return word == "cat" || word == "dog"; }) == 2 &&
           sum(words, [](const auto& word) { return word == "in" || word == "night"; }) == 0;
  });
}

TEST_F(Measures, LeaveOutWordsWhoseSyllablesAreUnknown) {
  std::ofstream("some.txt") << "A tiger ran. A cat ran. A xqzzt ran.";
  const std::string request = "maxorder solve --all --length 3 some.txt --total syllables=";
  EXPECT_EQ(out(request + "4"), "A tiger ran.\n");
  EXPECT_EQ(out(request + "..3"), "A cat ran.\n");
}

TEST_F(Measures, ComeFromFilesAsPeopleSaveThem) {
  const auto is_three = [](const std::vector<std::string>& words) {
    return 5 * std::ranges::count(words, "cat") - 2 * std::ranges::count(words, "dog") == 3;
  };
  for (const char* text :
       {"cat\t5\ndog\t-2\n", "\xef\xbb\xbfword\tscore\r\nCat\t+5\r\n\r\nDOG\t-2.0\t\r\nzebra\t1\r\nthe cat\t9",
        "cat    5\ndog -2\ncat 5\n"}) {
    std::ofstream("mood.tsv") << text;
    expect_same("--total mood.tsv=3", is_three);
  }
  const std::string request = "maxorder sample --total mood.tsv=3 book.txt";
  std::ofstream("mood.tsv") << "cat\t5\ndog\t1.5\n";
  expect_failure(request, 2, "mood.tsv:2: '1.5' is not a whole number");
  std::ofstream("mood.tsv") << "cat\t5\nCat\t4\n";
  expect_failure(request, 2, "mood.tsv:2: 'Cat' has 4, but line 1 gives the same token 5");
  std::ofstream("mood.tsv") << "cat,5\n";
  expect_failure(request, 2, "mood.tsv:1: a line has a token, a tab and a number");
  EXPECT_EQ(run("maxorder compare --each mood.tsv=0 --report mood.tsv book.txt").status, 2);
  EXPECT_EQ(read_bytes("mood.tsv"), "cat,5\n");
}

TEST_F(Measures, NameWhatIsWrong) {
  expect_failure("maxorder sample --total leters=5 book.txt", 2, "there is no file 'leters'");
  expect_failure("maxorder sample --total letters book.txt", 2, "--total takes MEASURE=RANGE");
  expect_failure("maxorder sample --total letters=.. book.txt", 2, "--total takes N, MIN..MAX");
  expect_failure("maxorder sample --times cat=3..1 book.txt", 2, "runs backwards");
  expect_failure("maxorder sample --times cat=-1 book.txt", 2, "at least 0");
  expect_failure("maxorder sample --times '/(/=1' book.txt", 2, "is no regular expression");
  expect_failure("maxorder sample --times zebra=1 book.txt", 2, "zebra");
  EXPECT_FALSE(out("maxorder sample --order 1 --times zebra=0 book.txt").empty());
  expect_failure("maxorder sample --order 1 --length 5 --require cat --total letters=40 book.txt", 1,
                 "meets --total 'letters=40'\n");
  expect_failure("maxorder count --order 1 --length 90 --total rank=300 --total letters=300 --times /a/=30 book.txt", 3,
                 "with 2 other totals, is too much for an automaton to follow: it would need about");
}

TEST_F(Measures, ShowTheirEncoding) {
  const json facts =
      json::parse(out("maxorder info --json --order 1 --length 5 --require cat --all-different book.txt"));
  EXPECT_EQ(facts["encodings"], json::parse(R"([{"constraint": "--require 'cat'", "encoding": "automaton", "states": 2},
                                                {"constraint": "--all-different", "encoding": "weights", "states": null}])"));
}

TEST_F(Measures, LetSampleRejectRepeatsAndRhymes) {
  EXPECT_EQ(out("maxorder sample --order 1 --length 8 --rhyme 4,8 -c 9 book.txt | grep -c 'ight.*ight'"), "9\n");
  EXPECT_EQ(out("maxorder sample --order 1 --length 7 --all-different -c 50 book.txt | grep -vic 'the .*the '"),
            "50\n");
}

TEST_F(Measures, GiveTheLengthsOfALongText) {
  const std::string request = "maxorder sample --json -c 3 --order 1 --characters 900..905 book.txt";
  for (const char* more : {"", " --each letters=..3"}) {
    const std::string printed = out(request + more);
    for (const std::string_view line : lines_of(printed))
      EXPECT_NEAR(static_cast<double>(json::parse(line)["text"].get<std::string>().size()), 902.5, 2.5);
  }
  EXPECT_FALSE(out("maxorder solve --order 1 --characters 60..70 --times a=7 book.txt").empty());
  // Nine take at least 85 characters, and every length is tried before that is said.
  expect_failure("maxorder solve --order 1 --characters 60..70 --times a=9 book.txt", 1, "of 7 to 35 tokens");
  EXPECT_EQ(out("maxorder count --characters 4..4" + spell), "12 solutions, of log mass -0.637885\n");
}

}  // namespace
}  // namespace maxorder::test
