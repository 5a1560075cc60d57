// The command line, through a shell in a folder of its own.

#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "maxorder/corpus/decode.hpp"
#include "maxorder/gecode.hpp"
#include "reference.hpp"

namespace maxorder::test {
namespace {

using nlohmann::json;

class Program : public testing::Test {
 protected:
  struct Result {
    int status;
    std::string out;
    std::string err;
  };

  Program() {
    std::filesystem::current_path(mkdtemp(folder_.data()));
    std::ofstream("book.txt")
        << "The cat saw the dog. The dog saw a bird in the\nnight. A bird saw the cat, and the dog ran in the light.\n"
           "A cat ran. In the light the bird saw a dog.\n";
    std::ofstream("spell.txt") << "ABRACADABRA\n";
  }
  ~Program() override {
    std::filesystem::current_path(home_);
    std::filesystem::remove_all(folder_);
  }

  static Result run(const std::string& script) {
    std::ofstream("script") << script;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no test runs beside it
    const int status = std::system("PATH='" MAXORDER_BUILD "':$PATH bash -o pipefail script < /dev/null > out 2> err");
    return {WEXITSTATUS(status), read_bytes("out"), read_bytes("err")};
  }

  static std::string out(const std::string& script) {
    const Result result = run(script);
    EXPECT_EQ(result.status, 0) << script << '\n' << result.err;
    return result.out;
  }

  static void expect_failure(const std::string& script, int status, const std::string& message) {
    const Result result = run(script);
    EXPECT_EQ(result.status, status) << script;
    EXPECT_NE(result.err.find(message), std::string::npos) << script << '\n' << result.err;
  }

  const std::string spell = " --tokens chars --order 1 --max-order 4 --start anywhere --end anywhere spell.txt";

 private:
  std::filesystem::path home_ = std::filesystem::current_path();
  std::string folder_ = std::filesystem::temp_directory_path() / "maxorder-XXXXXX";
};

TEST_F(Program, GivesThePapersValues) {
  const json counted = json::parse(out("maxorder count --json --length 9" + spell));
  EXPECT_EQ(counted["count"], "28");
  EXPECT_NEAR(counted["log_mass"].get<double>(), std::log(125.0 / 2816), 1e-12);
  EXPECT_EQ(out("maxorder solve --all --length 9" + spell + " | sort -u | wc -l"), "28\n");
  EXPECT_EQ(out("maxorder sample --distinct -c 99 --length 9" + spell + " | sort -u | wc -l"), "28\n");
  const json found = json::parse(out("maxorder solve --json --length 9 --pattern 'RAD?DAC*B'" + spell));
  EXPECT_EQ(found["text"], "RADADACAB");
  EXPECT_EQ(found["longest_copy"], 3);
  const json scored = json::parse(out("echo RADADACAB | maxorder score --json" + spell));
  EXPECT_NEAR(scored["log_probability"].get<double>(), found["logp"].get<double>() - std::log(125.0 / 2816), 1e-9);
}

TEST_F(Program, SplitsARunByIndex) {
  const std::string sample = "maxorder sample --order 1 --seed 5 book.txt ";
  EXPECT_EQ(out(sample + "-c 3 --threads 1; " + sample + "-c 2000 --first 3"), out(sample + "-c 2003"));
}

TEST_F(Program, AppliesEachConstraint) {
  const std::string solve = "maxorder solve --all --order 1 --max-order 4 --length 5 book.txt ";
  const std::string all = out(solve + "| tee all");
  std::ofstream("phrases") << "\xef\xbb\xbfSaw A\r\n\r\nunicorn horn\r\n";
  std::ofstream("other.txt") << "Then the cat saw a thing.";
  const std::vector<std::pair<std::string, std::string>> filters{
      {"--prefix 'The Dog'", "grep '^The dog'"},
      {"--suffix dog", "grep 'dog\\.\\?$'"},
      {"--fix=2=cat --fix=2=bird", "grep -E '^[A-Za-z]+ (cat|bird)'"},
      {"--ban cat", "grep -v cat"},
      {"--forbid-file phrases", "grep -v 'saw a'"},
      {"--protect other.txt", "grep -vi 'the cat saw a'"},
      {"--require-any night --require-any light", "grep ight"},
      {"--characters 20", "grep -E '^.{0,20}$'"}};
  for (const auto& [option, filter] : filters) {
    const std::string wanted = out(filter + " all | sort");
    EXPECT_NE(wanted.size(), all.size()) << option;
    EXPECT_EQ(out(fmt::format("{}{} | sort", solve, option)), wanted) << option;
  }
}

TEST_F(Program, NamesTheSourceOfACopy) {
  const Result found = run("echo 'Oh.\nLook: THE NIGHT; a bird saw the cat!' | maxorder check --json book.txt");
  EXPECT_EQ(found.status, 1);
  EXPECT_EQ(
      json::parse(found.out),
      json::parse(
          R"({"longest_copy": 7, "chunks": [{"start": 3, "length": 7, "file": "book.txt", "line": 1, "text_line": 2}]})"));
  EXPECT_EQ(out("maxorder sample --order 1 -c 200 book.txt | maxorder check --each-line book.txt"),
            "The longest copy is 5 tokens, which is within the max order of 6.\n");
}

TEST_F(Program, ExplainsWhatItCannotDo) {
  expect_failure("maxorder sample --length 5 --order 1 --require cat --ban night --prefix 'the dog' --ban dog book.txt",
                 1, "meets --prefix 'the dog' and --ban 'dog' together");
  expect_failure("maxorder solve --length 5 --max-order 3 book.txt", 1,
                 "There is one with --max-order 5, or with --order 1");
  expect_failure("maxorder sample --all-different book.txt", 2, "use `maxorder solve`");
  expect_failure("maxorder sample --fix=1=brid book.txt", 2, "the closest it has: 'bird'");
  expect_failure("maxorder sample --fix=31=bird book.txt", 2, "out of range");
  expect_failure("maxorder sample missing.txt", 2, "cannot read missing.txt");
  expect_failure("maxorder sample -c -1 book.txt", 2, "not a whole number");
  expect_failure("maxorder sample /bin/sh", 2, "binary file");
  expect_failure("maxorder smaple book.txt", 2, "no command");
  expect_failure("maxorder verse --dictionary book.txt book.txt", 2, "book.txt:1: not a pronunciation");
  expect_failure("maxorder verse --form onegin book.txt", 1, "no poem");
  expect_failure("maxorder sample --length 2000000000 book.txt", 3, "the limit is");
  expect_failure("maxorder solve --all --order 1 --length 200 --time-limit 0.2 book.txt > /dev/null", 3,
                 "--time-limit");
}

TEST_F(Program, KeepsWithinItsAddressSpace) {
  expect_failure(
      "ulimit -v 2000000; shuf -r -i 1-300 -n 60000 | maxorder solve --propagator extensional --order 1 --max-order 4 "
      "-",
      3, "native propagator");
}

TEST_F(Program, MindsItsManners) {
  expect_failure("maxorder sample --order 1 book.txt > /dev/full", 3, "No space left");
  EXPECT_EQ(run("maxorder sample --order 1 -c 1000000000 book.txt | head -n 1").err, "");
  const std::string book = read_bytes("book.txt");
  expect_failure("ln -s book.txt alias; maxorder export -o alias book.txt", 2, "will not be overwritten");
  expect_failure("cp book.txt kept; maxorder export --max-transitions 1 -o kept book.txt", 3, "transitions");
  EXPECT_EQ(read_bytes("book.txt"), book);
  EXPECT_EQ(read_bytes("kept"), book);
  EXPECT_EQ(json::parse(out("mkdir -p texts/more; cp book.txt texts; cp book.txt texts/more; cp /bin/sh texts/a.png; "
                            "maxorder info --json texts"))["files"],
            2);
}

TEST_F(Program, ExportsWhatTheRealToolsRead) {
  std::ofstream("odd.txt") << "\" \\ \\(x) <eps> &lt; % \\\" é \x01 \" <eps> \\ é % \"\n";
  const std::string odd = " --tokens raw --end anywhere --order 1 --max-order 4 odd.txt";
  const std::string count = json::parse(out("maxorder count --json --length 6" + odd))["count"];
  ASSERT_NE(count, "0");
  EXPECT_NE(out("maxorder export" + odd + " | dot -Tsvg").find(">&amp;lt; 0.5<"), std::string::npos);
  EXPECT_NE(out("maxorder export --format att --symbols syms" + odd + " | fstcompile | fstprint --isymbols=syms")
                .find("\t%3Ceps>\t"),
            std::string::npos);
  std::ofstream("model.mzn")
      << R"(include "regular.mzn"; int: Q; int: S; int: q0; set of int: F; array[int] of string: tokens;
array[1..Q, 1..S] of int: d; array[1..6] of var 1..S: x; constraint regular(x, Q, S, d, q0, F);
output [join(" ", [tokens[fix(i)] | i in x])];)";
  EXPECT_EQ(out("maxorder export --format dzn -o data.dzn" + odd +
                " && minizinc --solver gecode -a model.mzn data.dzn | grep ' ' | sort"),
            out("maxorder solve --all --length 6" + odd + " | sed 's/\x01/␁/g' | sort"));
  EXPECT_EQ(out("maxorder export --tokens chars --view nfa book.txt | dot -Tcanon | grep -c -e '->'"),
            out("echo $(( $(tr -d '\\n' < book.txt | wc -c) ))"));
}

TEST_F(Program, WritesAndChecksTunes) {
  Dice dice(1);
  Tune tune{"a", {}, {6, 8}, Key{2}};
  for (const int degree : dice.phrase(300, 300, 5))
    tune.notes.push_back({std::array{62, 64, 66, 67, 69}[static_cast<std::size_t>(degree)], 12 * dice.between(1, 2)});
  tune.notes.push_back({62, 24});
  std::ofstream("source.mid") << to_midi(tune);
  const json made = json::parse(
      out("maxorder melody --json --order 1 --key G --range G4..C5 --fix=1=A4 --start anywhere -o new.mid source.mid"));
  const std::vector<Note> notes = read_midi(read_bytes("new.mid"), "new").notes;
  ASSERT_EQ(made["notes"].size(), notes.size());
  for (std::size_t i = 0; i < notes.size(); ++i) {
    EXPECT_EQ(made["notes"][i], json({*notes[i].pitch, notes[i].quarters()}));
    EXPECT_LE(notes[i].pitch, 72);
  }
  EXPECT_EQ(notes.front().pitch, 69);
  EXPECT_EQ(notes.back().pitch, 67);
  EXPECT_EQ(run("maxorder check --text new.mid source.mid").status, 0);
  for (Note& note : tune.notes) note.pitch = *note.pitch - 17;
  std::ofstream("lower.mid") << to_midi(tune);
  EXPECT_EQ(json::parse(run("maxorder check --json --text lower.mid source.mid").out)["longest_copy"], 301);
}

TEST_F(Program, HasACurrentReferenceAndCompletion) {
  EXPECT_EQ(out("maxorder manual --format markdown"), read_bytes(MAXORDER_SOURCE "/docs/commands.md"));
  EXPECT_EQ(
      out("source <(maxorder manual --format bash); COMP_WORDS=(maxorder solve); COMP_CWORD=3\n"
          "_maxorder maxorder r --branch; echo ${COMPREPLY[*]}; _maxorder maxorder --bes x; echo ${COMPREPLY[*]}"),
      "random\n--best\n");
}

}  // namespace
}  // namespace maxorder::test
