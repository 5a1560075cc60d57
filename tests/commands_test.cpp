// The commands and options as users call them, against values that can be worked out by hand.

#include <regex>

#include "maxorder/gecode.hpp"
#include "program.hpp"

namespace maxorder::test {
namespace {

class Commands : public Program {
 protected:
  static std::vector<json> rows(const std::string& script) {
    std::istringstream lines(out(script));
    std::vector<json> parsed;
    for (std::string line; std::getline(lines, line);) parsed.push_back(json::parse(line));
    return parsed;
  }

  /// All solutions that `solve` prints with an option are those without it that `wanted` keeps, which are not all.
  static void expect_filter(const std::string& request, const std::string& option,
                            const std::function<bool(const json&)>& wanted) {
    std::multiset<json> kept;
    const std::vector<json> all = rows("maxorder solve --all --json " + request);
    for (const json& row : all)
      if (wanted(row)) kept.insert(row["tokens"]);
    EXPECT_GT(kept.size(), 0U) << option;
    EXPECT_LT(kept.size(), all.size()) << option;
    std::multiset<json> found;
    for (const json& row : rows(fmt::format("maxorder solve --all --json {} {}", request, option)))
      found.insert(row["tokens"]);
    EXPECT_EQ(found, kept) << option;
  }

  static auto lacking(const char* pattern) {
    return [regex = std::regex(pattern)](const json& row) {
      return !std::regex_search(row["text"].get<std::string>(), regex);
    };
  }

  static void write_dictionary() {
    std::ofstream("said.dict") << "THE DH AH0\nA EY1\nCAT K AE1 T\nDOG D AO1 G\nSAW S AO1\nBIRD B ER1 D\nIN IH0 N\n"
                                  "NIGHT N AY1 T\nLIGHT L AY1 T\nAND AH0 N D\nRAN R AE1 N\n";
  }
};

TEST_F(Commands, GiveWhatTheLibraryGives) {
  const Request request{.corpus = CorpusFiles{{"book.txt"}},
                        .options = {.order = 1},
                        .rules = {{"require", "bird"}},
                        .count = 5,
                        .seed = 3};
  for (const auto& [name, command] : {std::pair("sample", &commands::sample), std::pair("solve", &commands::solve)}) {
    std::string lines;
    for (const commands::Solution& solution : command(request, {})) lines += solution.text + '\n';
    EXPECT_EQ(out(fmt::format("maxorder {} --order 1 --require bird -c 5 --seed 3 book.txt", name)), lines);
  }
}

TEST_F(Commands, KeepToCopiesCyclesBracketsAndRhymes) {
  expect_filter("--length 6 --order 1 book.txt", "--min-copy 5",
                [](const json& row) { return row["longest_copy"] == 5; });
  expect_filter("--length 9" + spell, "--no-cycles 2", lacking("(..?)\\1"));
  std::ofstream("nested.txt") << "(a(a))a)(()\n";
  expect_filter("--tokens chars --order 1 --max-order none --length 6 nested.txt", "--balance '()' --depth 2",
                [](const json& row) {
                  return std::regex_match(row["text"].get<std::string>(), std::regex(R"((a|\((a|\(a*\))*\))*)"));
                });
  write_dictionary();
  expect_filter(
      "--length 7 --order 1 --max-order none --end anywhere book.txt", "--rhyme 3,-1 --dictionary said.dict",
      [](const json& row) { return std::set{row["tokens"][2], row["tokens"][6]} == std::set<json>{"light", "night"}; });
}

TEST_F(Commands, WeighTokensAndFiles) {
  std::ofstream("one.txt") << "a b\n";
  std::ofstream("two.txt") << "a c\n";
  const auto share_of_b = [](const std::string& options) {
    const std::vector<json> positions =
        rows("maxorder marginals --json --tokens raw --order 1 --length 2 one.txt two.txt " + options);
    EXPECT_EQ(positions.at(0),
              json::parse(R"({"position": 1, "possible": 1, "tokens": [{"token": "a", "probability": 1}]})"));
    EXPECT_EQ(positions.at(1)["tokens"][0]["token"], "b");
    return positions.at(1)["tokens"][0]["probability"].get<double>();
  };
  EXPECT_NEAR(share_of_b(""), 0.5, 1e-12);
  EXPECT_NEAR(share_of_b("--weight b=3"), 0.75, 1e-12);
  EXPECT_NEAR(share_of_b("--file-weight one.txt=4"), 0.8, 1e-12);
  EXPECT_NEAR(share_of_b("--file-weight two.txt=2 --weight-at 2=b=18"), 0.9, 1e-12);
  EXPECT_EQ(out("maxorder marginals --tokens raw --order 1 --length 2 -c 1 one.txt two.txt"),
            "  1       1 possible  a 1\n  2       2 possible  b 0.5\n");
}

TEST_F(Commands, ListAntiPatterns) {
  // Of 6 tokens, 1 is a, which x always follows, and d follows half of those.
  std::ofstream("crossing.txt") << "a x b\nc x d\n";
  EXPECT_EQ(out("maxorder anti-patterns --tokens raw --order 1 --threshold 0.4 crossing.txt"),
            "0.5\ta x d\n0.5\tc x b\n");
  EXPECT_EQ(out("maxorder solve --all --tokens raw --order 1 --length 3 --anti-patterns 0.4 crossing.txt"),
            "a x b\nc x d\n");
}

TEST_F(Commands, WriteAPoemAtTheOrderThatSuits) {
  write_dictionary();
  const std::string verse = "maxorder verse --scheme AA --meter xxxxxx --dictionary said.dict --seed 1 book.txt ";
  const json poem = rows(verse + "--json --last-word 2=night").at(0);
  ASSERT_EQ(poem["lines"].size(), 2U);
  EXPECT_EQ(poem["lines"][0].at(5), "light");
  EXPECT_EQ(poem["lines"][1].at(5), "night");
  EXPECT_EQ(out(verse + "--last-word 2=night"), poem["text"].get<std::string>() + '\n');
  EXPECT_EQ(run(verse + "-c 5 | maxorder check --each-line book.txt").status, 0);
  expect_failure(verse + "--order 2 --max-order 4", 1, "no poem at order 2");
}

TEST_F(Commands, WriteAReplicaThatCopiesNothing) {
  for (const char* model : {"--order 1", "--chain 2"}) {
    const std::string replica = fmt::format("maxorder replica {} --max-order 5 --seed 1 -c 12 book.txt ", model);
    std::size_t sentences = 0;
    std::string text;
    for (const json& paragraph : rows(replica + "--json")) {
      sentences += paragraph["sentences"].size();
      text += fmt::format("{}{}\n", text.empty() ? "" : "\n", paragraph["text"].get<std::string>());
    }
    EXPECT_EQ(sentences, 12U);
    EXPECT_EQ(out(replica), text);
    EXPECT_EQ(run(replica + "| maxorder check --max-order 5 book.txt").status, 0);
  }
}

TEST_F(Commands, FillATemplate) {
  std::ofstream tagged("tagged.conllu");
  for (const char* sentence : {"the cat ran", "a dog sat", "the dog ran"}) {
    std::istringstream words(sentence);
    for (int number = 0; const char* tag : {"DET", "NOUN", "VERB"})
      tagged << fmt::format("{}\t{}\t_\t{}\t_\t_\t_\t_\t_\t_\n", ++number, *std::istream_iterator<std::string>(words),
                            tag);
    tagged << '\n';
  }
  tagged.close();
  // These two are all that copy no three words. Their weights are 1/3 * 1/2 and 2/3 * 1/2 * 1/2.
  std::set<json> found;
  for (const json& row : rows("maxorder template --json -c 40 --seed 1 --grammar tagged.conllu --order 1 --max-order 3 "
                              "--length 3 tagged.conllu")) {
    found.insert(row["tokens"]);
    EXPECT_EQ(row["tags"], json({"DET", "NOUN", "VERB"}));
    EXPECT_NEAR(row["logp"].get<double>(), std::log(0.5), 1e-6);
  }
  EXPECT_EQ(found, (std::set<json>{{"a", "dog", "ran"}, {"the", "dog", "sat"}}));
  expect_failure("maxorder template --grammar book.txt book.txt", 2, "give --tagger");
}

TEST_F(Commands, AttributeAText) {
  std::ofstream("upon.txt") << "It rests upon this, and upon that, and upon us.";
  std::ofstream("on.txt") << "It rests on this, and on that, and on us.";
  for (const std::string word : {"upon", "on"}) {
    const std::vector<json> ranking = rows(fmt::format(
        "echo 'All hangs {} it.' | maxorder attribute --json --author upon=upon.txt --author on=on.txt", word));
    ASSERT_EQ(ranking.size(), 2U);
    EXPECT_EQ(ranking[0]["author"], word);
    EXPECT_GT(ranking[0]["margin"], 0);
    EXPECT_EQ(ranking[0]["margin"], -ranking[1]["margin"].get<double>());
    EXPECT_EQ(ranking[0]["phrases"][0][0], "… " + word);
  }
}

TEST_F(Commands, CompareAllMethods) {
  const std::vector<json> methods = rows("maxorder compare --json -c 2000 --budget 100 --seed 1 --length 9" + spell);
  ASSERT_EQ(methods.size(), 7U);
  for (const json& method : methods) EXPECT_EQ(method["sequences"], method["nodes"].is_null() ? 2000 : 28) << method;
  EXPECT_LT(methods[0]["marginal_distance"], 0.03);
  EXPECT_LT(methods[1]["marginal_distance"], 0.03);
  EXPECT_GT(methods[2]["marginal_distance"], 0.03) << "the walk is biased";
}

TEST_F(Commands, GiveErrorsAndNotesAsJson) {
  const Result clash = run("maxorder sample --json --ban unicorn --length 5 --max-order 3 book.txt");
  EXPECT_EQ(clash.status, 1);
  EXPECT_EQ(clash.out, "");
  const std::size_t second_line = clash.err.find('\n');
  EXPECT_EQ(json::parse(clash.err.substr(0, second_line))["note"],
            "--ban 'unicorn' changes nothing: the corpus has no 'unicorn'");
  const json error = json::parse(clash.err.substr(second_line));
  EXPECT_EQ(error["error"], "no_solution");
  EXPECT_EQ(error["settings"], json::parse(R"([{"option": "max-order", "value": "3"}])"));
  EXPECT_EQ(error["remedies"][0], json::parse(R"({"change": "proven", "option": "max-order", "value": "5"})"));
  EXPECT_EQ(json::parse(run("maxorder sample --json --nonsense book.txt").err)["error"], "bad_input");
  EXPECT_EQ(json::parse(run("sleep 1 | maxorder sample --json --time-limit 0.01 -").err)["remedies"][0]["option"],
            "time-limit");
}

}  // namespace
}  // namespace maxorder::test
