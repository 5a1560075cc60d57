#pragma once

// The command line, through a shell in a folder of its own.

#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "reference.hpp"
#include "src/corpus/files.hpp"

namespace maxorder::test {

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
    // NOLINTNEXTLINE(concurrency-mt-unsafe, bugprone-command-processor): no test runs beside it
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

}  // namespace maxorder::test
