#include "program.hpp"

#include <regex>

#include "maxorder/gecode.hpp"

namespace maxorder::test {
namespace {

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

TEST_F(Program, NamesTheNotesOfTunesAlikeInEveryConstraint) {
  Dice dice(1);
  Tune tune{"a", {}, {6, 8}, Key{-2}};
  for (const int degree : dice.phrase(600, 600, 5))
    tune.notes.push_back({std::array{70, 72, 74, 75, 77}[static_cast<std::size_t>(degree)], 12 * dice.between(1, 2)});
  tune.notes.push_back({70, 24});
  std::ofstream("source.mid") << to_midi(tune);
  // Each tune as " 74:0.5 70:1.0 ".
  const auto count = [](const std::string& options, const std::string& pattern) {
    std::istringstream tunes(
        out("maxorder melody --json -c 50 --seed 1 --order 1 --start anywhere --end anywhere source.mid " + options));
    int found = 0;
    for (std::string line; std::getline(tunes, line);) {
      std::string notes = " ";
      const json made = json::parse(line);
      for (const json& note : made["notes"]) notes += fmt::format("{}:{} ", note[0].dump(), note[1].dump());
      found += std::regex_search(notes, std::regex(pattern)) ? 1 : 0;
    }
    return found;
  };
  EXPECT_GT(count("", " 75:0.5 "), 40);
  EXPECT_EQ(count("--ban D5", " 74:"), 0);
  EXPECT_EQ(count("--ban D#5:0.5", " 75:0.5 "), 0);
  EXPECT_GT(count("--ban D#5:0.5", " 75:1.0 "), 40);
  EXPECT_EQ(count("--weight D5=0", " 74:"), 0);
  EXPECT_EQ(count("--weight-at 1=74=0", "^ 74:"), 0);
  EXPECT_EQ(count("--forbid 'D5 D#5'", " 74:\\S+ 75:"), 0);
  EXPECT_EQ(count("--prefix 'D5 77:1'", "^ 74:\\S+ 77:1.0 "), 50);
  EXPECT_EQ(count("--suffix 'C5 D#5'", " 72:\\S+ 75:\\S+ $"), 50);
  EXPECT_EQ(count("--require 'F5 F5 F5'", "( 77:\\S+){3}"), 50);
  EXPECT_EQ(count("--pattern '? D#5 *'", "^ \\S+ 75:"), 50);
  expect_failure("maxorder melody --require C2 source.mid", 2, "the tunes have no C2");
  expect_failure("maxorder melody --ban H9 source.mid", 2, "H9");
}

TEST_F(Program, ChecksTheMidiTrackThatItIsTold) {
  const auto midi = [](int seed) {
    Tune tune{"a", {}, {4, 4}, Key{0}};
    for (const int pitch : Dice(seed).phrase(40, 40, 20)) tune.notes.push_back({60 + pitch, 12});
    return to_midi(tune);
  };
  const auto last_track = [&](int seed) { return midi(seed).substr(midi(seed).rfind("MTrk")); };
  std::ofstream("band.mid") << std::string("MThd\0\0\0\6\0\1\0\2", 12) << midi(1).substr(12, 2) << last_track(1)
                            << last_track(2);
  std::ofstream("solo.mid") << midi(2);
  for (const char* text : {"band.mid", "solo.mid"})
    EXPECT_EQ(
        json::parse(run(fmt::format("maxorder check --json --track 2 --text {} band.mid", text)).out)["longest_copy"],
        40);
}

TEST_F(Program, ScoresOnlySolutions) {
  const auto score = [](const std::string& line, const std::string& options) {
    return json::parse(out(fmt::format("echo '{}' | maxorder score --json --order 1 {} book.txt", line, options)));
  };
  std::ofstream("other.txt") << "The cat saw a dog.";
  const json plain = score("The cat saw a dog", "");
  ASSERT_TRUE(plain["logp"].is_number());
  EXPECT_TRUE(score("The cat saw a dog", "--min-copy 4 --protect other.txt")["logp"].is_null());
  EXPECT_TRUE(score("The cat saw the dog", "--min-copy 4 --protect other.txt")["logp"].is_number());
  EXPECT_TRUE(score("The cat saw a dog", "--fix=40=dog")["logp"].is_null());
  EXPECT_EQ(score("The cat saw a dog", "--weight-at 9=dog=5"), plain);
}

TEST_F(Program, GivesOnlyAdviceThatHolds) {
  std::ofstream("tale.txt") << "A fox left the gate of the farm open. A boy left the door of the barn open.";
  expect_failure("maxorder sample --length 4..12 --prefix door tale.txt", 1,
                 "No sentence of the corpus starts that way.\nThere is one with --start anywhere");
  std::ofstream("tiny.txt") << "Rain fell on every roof in town. Nobody came to market that week.";
  const Result tiny = run("maxorder sample tiny.txt");
  EXPECT_NE(tiny.err.find("too small to recombine"), std::string::npos) << tiny.err;
  EXPECT_EQ(tiny.err.find("There is one"), std::string::npos) << tiny.err;

  // Anti-patterns change with the order, and so must be worked out again for each setting that is advised.
  const std::regex remedy("with (--[a-z-]+) ([a-z0-9]+)");
  int advised = 0;
  for (const char* order : {"2", "3", "2..4"})
    for (const char* threshold : {"0.00001", "0.3"}) {
      const std::map<std::string, std::string> asked{
          {"--anti-patterns", threshold}, {"--max-order", "4"}, {"--length", "8"}, {"--order", order}};
      const auto sample = [](const auto& options) {
        std::string command = "maxorder sample --json book.txt";
        for (const auto& [option, value] : options) command += fmt::format(" {} {}", option, value);
        return run(command);
      };
      const std::string advice = sample(asked).err;
      for (std::sregex_iterator match(advice.begin(), advice.end(), remedy); match != std::sregex_iterator();
           ++match, ++advised) {
        auto changed = asked;
        changed[(*match)[1]] = (*match)[2];
        EXPECT_EQ(sample(changed).status, 0) << advice;
      }
    }
  EXPECT_GT(advised, 0);
}

TEST_F(Program, SaysWhatItPosted) {
  const std::string solve = "maxorder solve --order 1 --statistics book.txt ";
  expect_failure(solve, 0, "posted follow;");
  expect_failure(solve + "--propagator native", 0, "posted max_order;");
  expect_failure(solve + "--propagator native --best", 0, "posted max_order+follow;");
  expect_failure(solve + "--propagator extensional", 0, "posted extensional;");
  EXPECT_EQ(json::parse(out("maxorder compare --json -c 5 --order 1 book.txt | grep native-bp"))["posted"],
            "max_order");
}

TEST_F(Program, TakesAnyNumberOfCharacters) {
  for (const char* range : {"2147483647", "30..2147483647"})
    EXPECT_NE(out(fmt::format("maxorder sample --order 1 --characters {} book.txt", range)), "");
  expect_failure("maxorder sample --characters 2147483647..2147483647 book.txt", 3, "the limit is");
  expect_failure("maxorder sample --min-copy 6 missing.txt", 2, "must be below the max order");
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
