// Prints what the commands generate.

#include <fmt/compile.h>
#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include "cli/cli.hpp"

namespace maxorder::cli {
namespace {

/// Prints a line for each solution. There can be millions, so it works on all threads, and writes its own JSON.
class SolutionPrinter {
 public:
  explicit SolutionPrinter(const Call& call) : call_(call) {}

  void operator()(std::span<const commands::Solution> solutions) {
    constexpr std::size_t piece = 512;
    constexpr std::size_t lookahead = 32;
    const Vocabulary& vocabulary = call_.request.corpus.vocabulary();
    while (call_.display.json && quoted_.size() < vocabulary.size())
      quoted_.push_back(dump(vocabulary.spelling(static_cast<Token>(quoted_.size()))));
    pieces_.resize((solutions.size() + piece - 1) / piece);
    const auto fill = [&](std::size_t index) {
      pieces_[index].clear();
      for (std::size_t i = index * piece; i < std::min((index + 1) * piece, solutions.size()); ++i) {
        __builtin_prefetch(solutions[std::min(i + lookahead, solutions.size() - 1)].text.data());
        append(solutions[i], pieces_[index]);
      }
    };
    if (pieces_.size() == 1) fill(0);
    if (pieces_.size() > 1) tbb::parallel_for(std::size_t{0}, pieces_.size(), fill);
    for (const std::string& lines : pieces_) print(lines);
  }

 private:
  void append(const commands::Solution& solution, std::string& lines) const {
    if (!call_.display.json) return (lines += solution.text).push_back('\n');
    lines += R"({"tokens":[)";
    for (const Token token : solution.tokens) (lines += quoted_[static_cast<std::size_t>(token)]) += ',';
    lines.back() = ']';
    fmt::format_to(std::back_inserter(lines), FMT_COMPILE(",\"text\":{},\"logp\":{},\"longest_copy\":{}}}\n"),
                   dump(solution.text), solution.log_weight, solution.longest_copy);
  }

  const Call& call_;
  std::vector<std::string> quoted_;  // by token
  std::vector<std::string> pieces_;
};

/// Runs a command, and prints each result as JSON, or as text with a `gap` between two.
template <class Item>
void print_each(const Call& call, std::vector<Item> (*command)(const Request&, const commands::Receive<Item>&),
                const char* gap, const auto& to_json, const auto& to_text) {
  const char* before = "";
  command(call.request, [&](std::span<const Item> items) {
    for (const Item& item : items)
      print(call.display.json ? dump(to_json(item)) + '\n' : std::exchange(before, gap) + to_text(item));
  });
}

}  // namespace

void sample(const Call& call) { commands::sample(call.request, SolutionPrinter(call)); }

void solve(const Call& call) { commands::solve(call.request, SolutionPrinter(call)); }

void verse(const Call& call) {
  const auto to_json = [](const commands::Poem& poem) {
    return Json{{"lines", Json(poem.lines)},
                {"text", poem.text},
                {"longest_copy", poem.longest_copy},
                {"derived_rhymes", poem.derived_rhymes}};
  };
  print_each(call, commands::verse, "\n\n", to_json, [&](const commands::Poem& poem) {
    if (!poem.derived_rhymes.empty())
      call.context.note(
          fmt::format("rhymed by rule, as the dictionary lacks them: {}", fmt::join(poem.derived_rhymes, ", ")));
    return poem.text + '\n';
  });
}

void melody(const Call& call) {
  const auto to_json = [](const commands::Melody& made) {
    Json notes = Json::array();
    for (const Note& note : made.tune.notes) notes.push_back({or_null(note.pitch), note.quarters()});
    return Json{{"notes", notes}, {"longest_copy", made.longest_copy}, {"key", made.tune.key.value_or(Key()).name()}};
  };
  int number = 0;
  print_each(call, commands::melody, "\n", to_json, [&](const auto& made) { return to_abc(made.tune, ++number); });
}

void replica(const Call& call) {
  const auto spelt = [&](const Sequence& tokens) { return call.request.corpus.vocabulary().spellings(tokens); };
  const auto to_json = [&](const Passage& passage) {
    Sequence tokens = passage.heading;
    Json sentences = Json::array();
    for (const auto& [own, probability] : passage.sentences) {
      tokens.insert(tokens.end(), own.begin(), own.end());
      sentences.push_back({{"tokens", spelt(own)}, {"logp", or_null(probability)}});
    }
    return Json{{"text", passage.text}, {"tokens", spelt(tokens)}, {"sentences", sentences}};
  };
  const char* gap = call.files.reading.tokens == Tokens::words ? "\n" : "";
  print_each(call, commands::replica, gap, to_json, [](const Passage& passage) { return passage.text + '\n'; });
}

void fill_templates(const Call& call) {
  const auto to_json = [](const commands::Filling& made) {
    return Json{{"tokens", made.tokens},
                {"text", made.text},
                {"tags", made.tags},
                {"logp", made.log_template + made.log_words},
                {"log_template", made.log_template},
                {"log_words", made.log_words}};
  };
  print_each(call, commands::fill_templates, "", to_json, [](const auto& made) { return made.text + '\n'; });
}

}  // namespace maxorder::cli
