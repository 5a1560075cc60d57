// Nothing that the user names is left unread, read wrongly or overwritten.

#include "program.hpp"
#include "src/support/cgroup.hpp"

namespace maxorder::test {
namespace {

using namespace std::string_literals;
using Files = Program;

std::string wrapped(const std::string& title, const std::string& story) {
  return fmt::format(
      "\ufeffHeader of {0}\n\n*** START OF THE PROJECT GUTENBERG EBOOK {0} ***\n\n{1}\n\n"
      "*** END OF THE PROJECT GUTENBERG EBOOK {0} ***\nGive this file to anyone who asks for it.\n",
      title, story);
}

TEST_F(Files, GiveEveryBookAndProtectWhatIsBetween) {
  std::ofstream("both.txt") << wrapped("ONE", "A first tale.")
                            << wrapped("TWO", "The ferry left before dawn with no crew.");
  EXPECT_EQ(out("maxorder vocabulary both.txt | cut -f 2 | xargs"),
            "a first tale the ferry left before dawn with no crew\n");
  const json facts = json::parse(out("maxorder info --json both.txt"));
  EXPECT_EQ(facts["files"], 1);
  EXPECT_EQ(facts["tokens"], 11);
  for (const char* corpus : {"both.txt", "book.txt --protect both.txt"}) {
    const json found = json::parse(
        run("echo 'The ferry left before dawn with no crew, so give this file to anyone who asks.' | maxorder check --json "s +
            corpus)
            .out);
    EXPECT_EQ(found["chunks"],
              json::parse(R"([{"start": 1, "length": 8, "file": "both.txt", "line": 13, "text_line": 1},
                                               {"start": 10, "length": 7, "file": "both.txt", "line": 8, "text_line": 1}])"));
  }
}

TEST_F(Files, AreFoundThroughLinksOnce) {
  out("mkdir -p texts/own elsewhere; cp book.txt texts/own; cp spell.txt elsewhere; "
      "ln -s ../elsewhere texts/linked; ln -s own texts/again; ln -s .. texts/own/loop");
  EXPECT_EQ(json::parse(out("maxorder info --json texts"))["files"], 2);
  EXPECT_EQ(json::parse(out("maxorder info --json --file-weight elsewhere=0 texts"))["protected_tokens"], 1);
  expect_failure("ln -s gone texts/lost.txt; maxorder info texts", 2, "cannot read texts/lost.txt");
}

TEST_F(Files, AreNamedByTheFirstLinkToThem) {
  out("mkdir -p texts/a texts/b elsewhere; cp book.txt elsewhere; "
      "ln -s ../../elsewhere texts/a/link; ln -s ../../elsewhere texts/b/link; ln -s ../elsewhere texts/link");
  const json found =
      json::parse(run("echo The dog saw a bird in the night. | maxorder check --json --max-order 4 texts").out);
  EXPECT_EQ(found["chunks"][0]["file"], "texts/a/link/book.txt");
}

TEST(Decoding, HasOneRule) {
  EXPECT_EQ(decode("d\xe9j\xe0", "latin1", "a"), "déjà");
  EXPECT_EQ(decode("déjà", "latin1", "a"), "déjà");
  EXPECT_EQ(decode("plain", "utf-16le", "a"), "plain");
  EXPECT_EQ(decode("h\0i\0"s, "utf-16le", "a"), "hi");
  EXPECT_EQ(decode("\xff\xfeh\0i\0"s, "latin1", "a"), "hi");
  EXPECT_EQ(decode("\x1b$BG-\x1b(B", "iso-2022-jp", "a"), "猫");
  EXPECT_EQ(decode("猫", "iso-2022-jp", "a"), "猫");
  for (const char* name : {"latin1", "ISO-8859-1"}) EXPECT_EQ(decode("don\x92t \x85", name, "a"), "don’t …");
  EXPECT_EQ(decode("+/v8 is text", "", "a"), "+/v8 is text");
}

TEST_F(Files, KeepTheirProtectionUnderAnotherEncoding) {
  std::ofstream("old.txt") << "Un caf\xe9 tr\xe8s noir. Le th\xe9 tr\xe8s chaud.";
  std::ofstream("new.txt") << "Un café très chaud.";
  EXPECT_EQ(out("maxorder solve --all --order 1 --max-order 4 --length 4 --encoding latin1 --protect new.txt old.txt"),
            "Le thé très noir.\n");
}

TEST_F(Files, AreNotOverwritten) {
  const std::string book = read_bytes("book.txt");
  expect_failure("cp book.txt text; maxorder check --report text book.txt < text", 2, "will not be overwritten");
  expect_failure("maxorder export -o text - < text", 2, "will not be overwritten");
  expect_failure("maxorder export --format att -o text --symbols ./text book.txt", 2, "two outputs");
  expect_failure("maxorder export --format att --symbols text book.txt >> text", 2, "two outputs");
  EXPECT_EQ(read_bytes("text"), book);
  expect_failure("maxorder export --format att -o new --symbols new book.txt", 2, "two outputs");
  EXPECT_FALSE(std::filesystem::exists("new"));
  out("maxorder export --format att -o /dev/null --symbols /dev/null book.txt");
  expect_failure("maxorder sample --forbid-file - - < book.txt", 2, "only one file can be standard input");
}

TEST_F(Files, ThatNobodyReadsDoNotHoldUpTheTimeLimit) {
  for (const char* errors : {"", "2>&3"})
    EXPECT_EQ(run(fmt::format("rm -f pipe; mkfifo pipe; exec 3<> pipe; "
                              "timeout 60 maxorder sample --order 1 -c 1000000000 --time-limit 0.2 book.txt >&3 {}",
                              errors))
                  .status,
              3);
}

TEST_F(Files, ToCheckCountAgainstTheMemoryLimit) {
  out("shuf -r -n 400000 -e the cat saw dog bird > long.txt; echo kept > page.html");
  expect_failure("maxorder check --memory 10 --report page.html --text long.txt book.txt", 3,
                 "checking this text needs");
  EXPECT_EQ(read_bytes("page.html"), "kept\n");
}

TEST_F(Files, OfControlGroupsLimitMemoryAtEveryLevel) {
  out("mkdir -p proc/self sys/fs/cgroup/{a/b,memory/c}; cd sys/fs/cgroup; "
      "echo max > a/b/memory.max; echo 700 > a/memory.max; echo 900 > memory.max; "
      "echo 500 > memory/c/memory.limit_in_bytes; echo 600 > memory/memory.limit_in_bytes");
  for (const auto& [groups, limit] : {std::pair("0::/a/b\n", 700U),
                                      {"0::/\n", 900U},
                                      {"4:memory:/c\n1:cpu:/\n", 500U},
                                      {"4:memory:/unseen/d\n", 600U}}) {
    std::ofstream("proc/self/cgroup") << groups;
    EXPECT_EQ(cgroup_memory("."), limit) << groups;
  }
}

}  // namespace
}  // namespace maxorder::test
