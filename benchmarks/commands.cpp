// Every command and every constraint, as whole processes.

#include <filesystem>
#include <sys/wait.h>
#include <unistd.h>

#include "benchmarks.hpp"

namespace maxorder::bench {
namespace {

using Jobs = std::vector<std::pair<const char*, const char*>>;

// The shell gives the program as "$0", and the corpus as "$1".
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): only if memory runs out
const Jobs on_books{
    {"sample", R"("$0" sample "$1")"},
    {"sample_100000", R"("$0" sample -c 100000 "$1")"},
    {"sample_100000_json", R"("$0" sample -c 100000 --json "$1")"},
    {"sample_5000_tokens", R"("$0" sample --length 5000 "$1")"},
    {"sample_distinct_100000", R"("$0" sample --distinct -c 100000 "$1")"},
    {"solve_100", R"("$0" solve -c 100 "$1")"},
    {"solve_all_different_100", R"("$0" solve -c 100 --all-different "$1")"},
    {"solve_rhyme_10", R"("$0" solve -c 10 --length 16 --rhyme 8,16 "$1")"},
    {"solve_best_10", R"("$0" solve -c 10 --best "$1")"},
    {"solve_best_all_different", R"("$0" solve --best --all-different "$1")"},
    {"total/letters", R"("$0" sample -c 1000 --length 15 --total letters=75 "$1")"},
    {"total/counts", R"("$0" sample -c 1000 --length 20 --times the=3 --times and=0 --times of=2 --times day=1 "$1")"},
    {"total/keywords",
     R"("$0" solve -c 20 --length 40 $(printf -- '--require %s ' day head door great voice king way time) "$1")"},
    {"total/different", R"("$0" solve --length 100 --all-different "$1")"},
    {"total/best", R"("$0" solve --best --length 15 --total letters=75 "$1")"},
    {"count", R"("$0" count "$1")"},
    {"count_100_tokens", R"("$0" count --length 100 "$1")"},
    {"marginals", R"("$0" marginals "$1")"},
    {"score", R"(echo 'It was not so.' | "$0" score "$1")"},
    {"anti_patterns", R"("$0" anti-patterns "$1")"},
    {"info", R"("$0" info "$1")"},
    {"check_whole_book", R"("$0" check --max-order none --text "$1" "$1")"},
    {"export", R"("$0" export --view dfa --format att "$1")"},
    {"sonnet", R"("$0" verse --form sonnet "$1")"},
    {"haiku_1000", R"("$0" verse --form haiku -c 1000 "$1")"},
    {"replica", R"("$0" replica "$1")"},
    {"replica_chain", R"("$0" replica --chain 3 "$1")"},
    {"attribute", R"("$0" attribute --author "a=$1" --author "b=$1" --text "$1")"},
    {"compare", R"("$0" compare -c 1000 "$1")"},
    {"why_not", R"("$0" sample --max-order 4 --order 3 --require the "$1" || test $? = 1)"},
    {"constraint/none", R"("$0" sample -c 1000 --method bp "$1")"},
    {"constraint/fix", R"("$0" sample -c 1000 --method bp --fix=1=the --fix=-1=it "$1")"},
    {"constraint/prefix_suffix", R"("$0" sample -c 1000 --method bp --prefix 'it was' --suffix 'of it' "$1")"},
    {"constraint/ban_forbid", R"("$0" sample -c 1000 --method bp --ban and --forbid 'of the' "$1")"},
    {"constraint/forbid_100000",
     R"(tr -cs a-z '\n' < "$1" | shuf -r -n 300000 | paste -d ' ' - - - | "$0" sample -c 1000 --method bp --forbid-file - "$1")"},
    {"constraint/protect", R"("$0" sample -c 1000 --method bp --protect "$1" "$1")"},
    {"constraint/anti_patterns", R"("$0" sample -c 1000 --method bp --anti-patterns 1 "$1")"},
    {"constraint/no_cycles", R"("$0" sample -c 1000 --method bp --no-cycles 5 "$1")"},
    {"constraint/require", R"("$0" sample -c 1000 --method bp --require day --require 'in the' "$1")"},
    {"constraint/require_any", R"("$0" sample -c 1000 --method bp --require-any day --require-any 'in the' "$1")"},
    {"constraint/min_copy", R"("$0" sample -c 1000 --method bp --min-copy 5 "$1")"},
    {"constraint/pattern", R"("$0" sample -c 1000 --method bp --pattern 'it * the (day|time) *' "$1")"},
    {"constraint/characters", R"("$0" sample -c 1000 --method bp --characters 70 "$1")"},
    {"constraint/weights",
     R"("$0" sample -c 1000 --method bp --weight day=9 --weight-at 1=it=9 --file-weight "$1=2" "$1")"},
    {"constraint/variable_order", R"("$0" sample -c 1000 --method bp --order 1..3 "$1")"}};
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): only if memory runs out
const Jobs on_tunes{{"melody", R"("$0" melody "$1")"}, {"melody_1000", R"("$0" melody -c 1000 "$1")"}};

void run(benchmark::State& state, const char* command, const std::string& path) {
  const std::string quiet = fmt::format("{{ {}; }} > /dev/null 2>&1", command);
  while (state.KeepRunning()) {
    const pid_t child = vfork();  // NOLINT(*-vfork, bugprone-unsafe-functions): it only calls exec
    if (child == 0) _exit(execlp("sh", "sh", "-c", quiet.c_str(), MAXORDER_PROGRAM, path.c_str(), nullptr));
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0) state.SkipWithError("the command failed");
  }
}

}  // namespace

void add_commands(const std::string& name, const std::string& path) {
  for (const auto& job : std::filesystem::is_directory(path) ? on_tunes : on_books)
    add(fmt::format("command/{}/{}", job.first, name), [=](benchmark::State& state) { run(state, job.second, path); });
}

}  // namespace maxorder::bench
