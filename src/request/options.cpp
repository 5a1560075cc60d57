// The one table of options. The command line, its help, the manual and the completions are each a loop over it.

#include "maxorder/request/options.hpp"

#include <fmt/format.h>
#include <random>

#include "src/constraints/rules/rules.hpp"
#include "src/corpus/files.hpp"

namespace maxorder {
namespace {

using Repeats = Option::Repeats;
using Type = Option::Type;

/// The part of a call that a pointer to a member is into.
template <class Field, class Part>
Field& field(Call& call, Field Part::* member) {
  const auto parts = std::tie(call.files.reading, call.request, call.request.options, call.context, call.display);
  return std::get<Part&>(parts).*member;
}

constexpr std::uint64_t none = 0;
constexpr std::uint64_t one = 1;
constexpr double tiny = 1e-9;

void store_length(Call& call, Given given) {
  std::tie(call.request.min_length, call.request.max_length) = given.range(1);
}

void store_order(Call& call, Given given) {
  const auto [lowest, highest] = given.range(1);
  call.request.options.order = lowest;
  call.request.options.highest_order = highest > lowest ? highest : 0;
  call.request.keeps_order = true;
}

struct Table {
  Table() {
    const auto count = [&](const char* taking, std::uint64_t least, const char* help) {
      section("Options", taking);
      number("count", "N", &Request::count, least, help);
    };
    count("sample solve verse melody template", 0, "How many to print (1)");
    count("compare", 0, "How many sequences to ask of each method (10000)");
    count("replica", 0, "How many sentences (as many as the corpus has)");
    count("marginals", 1, "Tokens a position (5; all with --json)");
    count("anti-patterns", 1, "How many to print (all)");

    section("Options", "sample");
    choice<Method>("method", "auto|bp|reject|walk", &Request::method,
                   "All are exact but walk, the paper's biased baseline (auto)");
    flag("distinct", &Request::distinct, "Sample without repeats");
    number("first", "INDEX", &Request::first, none, "The index of the first sample, to split a run (0)");

    section("Options", "solve");
    flag("all", &Request::all, "Print every solution");
    flag("best", &Request::best, "The most probable solutions, in order");
    choice<Propagator>("propagator", "auto|native|extensional", &Request::propagator,
                       "Whatever is fastest, ours or Gecode's (auto)");
    flag("statistics", &Request::statistics, "Say on standard error what was posted, and how much was searched");
    choice<Branching>("branch", "bp|random|lex", &Request::branching, "How to choose a token (bp; lex with --all)");

    section("Options", "verse");
    text("form", "NAME", &Request::form, "couplet, quatrain, limerick, haiku, sonnet or onegin (quatrain)");
    text("scheme", "SCHEME", &Request::scheme, "A letter a line, or a dash for no rhyme, such as 'ABAB CC'");
    text("meter", "METER", &Request::meter, "1 strong, 0 weak, x either; lines take several in turn: 01010101,010101");
    text("acrostic", "TEXT", &Request::acrostic, "What the lines' first letters spell");
    list("last-word", "LINE=WORD", "End a line on this word", [](Call& call, Given given) {
      const auto [line, word] = given.split("LINE=WORD");
      call.request.last_words.emplace_back(line.number<std::size_t>(1), word.text);
    });

    section("Options", "melody");
    number("bars", "N", &Request::bars, 1, "How many bars (8)");
    text("time", "6/8", &Request::time, "The time signature (the commonest in the corpus)");
    text("key", "KEY", &Request::key, "Such as D, Bb or F#m (the commonest in the corpus)");
    text("range", "LOW..HIGH", &Request::range, "Such as D4..B5");
    flag("keep-keys", &Request::keep_keys, "Do not bring the tunes to one key");
    flag("any-ending", &Request::any_ending, "The last note need not be the tonic");
    text("output", "FILE.mid", &Request::output, "Write MIDI too; further tunes go to FILE-2.mid and so on");

    section("Options", "replica score");
    number("chain", "N", &Request::chain, 2, "Produce by chains of N words, each from the last word of the one before");

    section("Options", "template");
    text("grammar", "FILE", &Request::grammar, "The text whose sentences give the parts of speech: CoNLL-U or plain");
    text("tagger", "FILE.conllu", &Request::tagger, "What to learn from to tag plain text (the grammar)");
    add({"length", "N|MIN..MAX", "In tokens (5..15)", Type::number, store_length});

    section("Options", "check score attribute");
    text("text", "FILE", &Request::text, "The text (standard input)");

    section("Options", "check");
    text("report", "FILE.html", &Request::report, "Also write a page with the chunks in colour");
    flag("each-line", &Request::each_line, "Check each line as a text of its own");
    number("min-chunk", "N", &Request::min_chunk, 1, "List copies of at least N tokens (the max order)");

    section("Options", "attribute");
    list("author", "NAME=FILE", "A file or folder by an author; a name may come again", [](Call& call, Given given) {
      const auto [name, path] = given.split("NAME=FILE");
      call.request.authors.emplace_back(name.text, path.text);
    });
    number("order", "K", &Request::context_tokens, 0, "Tokens of context (1)");
    number("common", "N", &Request::common_tokens, 1, "Tell only the N commonest tokens apart (100)");
    number("smoothing", "N", &Request::smoothing, tiny, "How far each estimate leans on a shorter context (3000)");

    section("Options", "compare");
    text("report", "FILE.html", &Request::report, "Also write a page with the paper's figures for this corpus");
    number("budget", "SECONDS", &Request::budget, 0.001, "The time that each method gets (3)");
    number("memory-budget", "MB", &Request::memory_budget, 1.0, "The memory that each method gets (2000)");

    section("Options", "export");
    choice<Format>("format", "dot|att|dzn|grammar", &Request::format,
                   "Graphviz, OpenFst, MiniZinc or a right-linear grammar (dot)");
    choice<Machine::View>("view", "no-good|dfa|nfa", &Request::view,
                          "dfa and nfa are the Markov model alone (no-good; dfa for a grammar)");
    text("output", "FILE", &Request::output, "Where to write (standard output)");
    text("symbols", "FILE", &Request::symbols, "Also write OpenFst's symbol table");
    number("max-transitions", "N", &Request::max_transitions, one, "Refuse a larger export (5000000)");

    section("Options", "anti-patterns");
    number("threshold", "COUNT", &Request::threshold, tiny, "The least expected count (1)");
    section("Options", "vocabulary");
    flag("dzn", &Display::dzn, "As MiniZinc data");
    section("Options", "manual");
    choice<Display::Page>("format", "man|markdown|bash", &Display::page, "Which to print (man)");

    section("Corpus", on_requests + " verse template info export replica anti-patterns check vocabulary attribute");
    choice<Tokens>("tokens", "words|chars|raw", &CorpusOptions::tokens, "What a token is (words)");
    choice<Split>("split", "file|paragraph|line|sentence", &CorpusOptions::split,
                  "What one sequence is (file for words, otherwise line)");
    text("encoding", "NAME", &CorpusOptions::encoding, "Of the files that are not UTF-8 and have no byte-order mark");
    section("Corpus", on_corpora);
    list("protect", "FILE", "Copy nothing from this file either, but do not learn from it",
         [](Call& call, Given given) { call.files.protect.emplace_back(given.text); });
    list("file-weight", "FILE=W", "Count a file or folder of the corpus W times", [](Call& call, Given given) {
      const auto [path, weight] = given.split("FILE=W", "=", /*at_last=*/true);
      call.files.weights.emplace_back(path.text, weight.number(0.0));
    });
    section("Corpus", "melody check");
    number("track", "N", &Request::track, 1, "Of each MIDI file (the first with notes)");

    section("Model", on_models);
    add({"order", "K|MIN..MAX", "How many tokens the model remembers (2); a range backs off", Type::number,
         store_order});
    number("min-count", "N", &AutomatonOptions::min_count, 1.0,
           "How often a context above the lowest order must occur (3)");
    section("Model", on_models + " check");
    add({"max-order", "L|none", "No run of L tokens is copied (6)", Type::number, [](Call& call, Given given) {
           call.request.options.max_order = given.text == "none" ? std::nullopt : std::optional(given.number(1));
         }});
    section("Model", on_automata);
    choice<Anchor>("start", "boundary|anywhere", &AutomatonOptions::start,
                   "Start where a sentence or sequence does, or not (boundary)");
    choice<Anchor>("end", "boundary|anywhere", &AutomatonOptions::end,
                   "End where a sentence or sequence does, or not (boundary)");

    section("Constraints", on_requests + " info");
    add({"length", "N|MIN..MAX", "In tokens (10..30)", Type::number, store_length});
    rule("characters", "MAX|MIN..MAX", rules::characters, Repeats::no, "The length of the printed text", Type::number);

    section("Constraints", on_contents + " info");
    rule("fix", "POS=TOKEN", rules::fix, Repeats::as_choice_by_position,
         "From 1, or from -1 at the end; repeat a position to allow a choice");
    rule("prefix", "PHRASE", rules::prefix, Repeats::no, "Start with this");
    rule("suffix", "PHRASE", rules::suffix, Repeats::no, "End with this");
    rule("weight", "TOKEN=W", rules::weight, Repeats::yes, "Multiply a sequence's weight by W for each such token");
    rule("weight-at", "POS=TOKEN=W", rules::weight_at, Repeats::yes, "The same at one position");

    section("Constraints", on_automata);
    rule("ban", "TOKEN", rules::forbid, Repeats::yes, "Never use this token");
    rule("forbid", "PHRASE", rules::forbid, Repeats::yes, "Never use this phrase");
    rule("forbid-file", "FILE", rules::forbid_file, Repeats::yes,
         "Never use a phrase of this file, which has one a line");
    rule("anti-patterns", "COUNT", rules::anti_patterns, Repeats::no,
         "Forbid what the corpus never has, although the model expects it COUNT times", Type::number);
    rule("no-cycles", "PERIOD", rules::no_cycles, Repeats::no, "No phrase of up to PERIOD tokens straight after itself",
         Type::number);

    section("Constraints", on_contents + " info");
    rule("require", "PHRASE", rules::require, Repeats::yes, "Contain this");
    rule("require-any", "PHRASE", rules::require, Repeats::as_choice,
         "Contain at least one of the phrases given this way");
    rule("pattern", "PATTERN", rules::pattern, Repeats::yes,
         "Match a template, such as 'holmes * the (door|window) ?'");
    rule("min-copy", "M", rules::min_copy, Repeats::no, "Copy at least one run of M tokens", Type::number);
    rule("total", "MEASURE=RANGE", rules::total, Repeats::yes,
         "The tokens' letters, syllables, rank or numbers in a file add up to N, MIN..MAX, MIN.. or ..MAX");
    rule("each", "MEASURE=RANGE", rules::each, Repeats::yes, "Every token's measure is in this range");
    rule("times", "TOKENS=RANGE", rules::times, Repeats::yes,
         "So many tokens are a, are one of a|b|c, or match /REGEX/");

    section("Constraints", on_requests + " info");
    rule("balance", "PAIRS", rules::balance, Repeats::no,
         "Balance these brackets and quotes, such as '()[]' or 'begin end'");
    number("depth", "N", &Request::depth, 0, "How deep they may nest (3)");
    rule("rhyme", "POS,POS", rules::rhyme, Repeats::yes, "These positions rhyme");
    rule("same", "POS,POS[,N]", rules::same, Repeats::yes, "The N tokens from each position are the same (1)");
    section("Constraints", on_requests + " verse info");
    rule("all-different", "", rules::all_different, Repeats::no, "No token comes twice", Type::flag);
    text("dictionary", "FILE", &Request::dictionary, "Pronunciations in CMUdict's format (Debian's festlex-cmu)");

    section("Run", on_corpora + " attribute");
    flag("json", &Display::json, "Print one JSON object a line");
    number("threads", "N", &Context::threads, 1, "How many threads to use (all cores)");
    number("time-limit", "SECONDS", &Context::time_limit, 0.001, "Stop after this long, with exit status 3");
    number("memory", "MB", &Context::megabytes, 1.0, "The memory limit (three quarters of what the process may use)");
    section("Run", "sample solve verse melody template compare replica");
    number("seed", "N", &Request::seed, none, "Makes the run repeatable (random)");
    flag("show-seed", &Display::show_seed, "Print the seed to standard error");
  }

  /// For the rows that follow.
  void section(const char* title, const std::string& taking) { group = title, commands = " " + taking + " "; }

  void add(Option option) {
    option.group = group;
    option.commands = commands;
    rows.push_back(std::move(option));
  }

  void flag(const char* name, auto member, const char* help) {
    add({name, "", help, Type::flag, [=](Call& call, Given /*given*/) { field(call, member) = true; }});
  }

  void number(const char* name, const char* form, auto member, auto least, const char* help) {
    add({name, form, help, Type::number, [=](Call& call, Given given) { field(call, member) = given.number(least); }});
  }

  void text(const char* name, const char* form, auto member, const char* help) {
    add({name, form, help, Type::text,
         [=](Call& call, Given given) { field(call, member) = {std::string(given.text)}; }});
  }

  /// The words of `form` stand for the enumerators in turn.
  template <class Value>
  void choice(const char* name, std::string_view form, auto member, const char* help) {
    add({name, std::string(form), help, Type::choice, [=](Call& call, Given given) {
           const auto words = split(form, "|");
           const auto word = std::ranges::find(words, given.text);
           if (word == words.end()) given.refuse(" takes {}, not '{}'", form, given.text);
           field(call, member) = static_cast<Value>(word - words.begin());
         }});
  }

  void list(const char* name, const char* form, const char* help, const decltype(Option::store)& store) {
    add({name, form, help, Type::text, store, Repeats::yes});
  }

  void rule(const char* name, const char* form, rules::Read* read, Repeats repeats, const char* help,
            Type type = Type::text) {
    const auto store = [=](Call& call, Given given) { call.request.rules.push_back({name, std::string(given.text)}); };
    add({name, form, help, type, store, repeats, read});
  }

  // Sets of commands, each within the next.
  const std::string on_requests = "sample solve count marginals score compare";
  const std::string on_contents = on_requests + " verse melody template";
  const std::string on_automata = on_contents + " info export";
  const std::string on_models = on_automata + " replica anti-patterns";
  const std::string on_corpora = on_models + " check vocabulary";

  std::vector<Option> rows;
  std::string group;
  std::string commands;
};

}  // namespace

Call::Call() { request.seed = std::random_device()(); }

bool Option::is_for(std::string_view command) const {
  return commands.find(fmt::format(" {} ", command)) != std::string::npos;
}

void Option::set(Call& call, std::string_view value) const { store(call, {name, value}); }

const std::vector<Option>& all_options() {
  static const Table table;
  return table.rows;
}

const Option* find_option(std::string_view name, std::string_view command) {
  for (const Option& option : all_options())
    if (option.name == name && (command.empty() || option.is_for(command))) return &option;
  return nullptr;
}

}  // namespace maxorder
