// Every command and every option is declared here, once. The help, the man page and the completions come from this.

#include "options.hpp"

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "numbers.hpp"

namespace maxorder::cli {

class Options {
 public:
  Options(CLI::App& parser, Arguments& target) : arguments(target), parser_(parser) {}

  void group(const char* name) { parser_.option_defaults()->group(name); }
  void flag(const char* name, bool& target, const char* help) { parser_.add_flag(name, target, help); }

  void parsed(const char* name, const std::string& form, const char* help,
              const std::function<void(const std::string&)>& read) {
    parser_.add_option_function(name, read, help)->type_name(form);
  }
  void text(const char* name, const char* form, std::string& target, const char* help) {
    parser_.add_option(name, target, help)->type_name(form);
  }
  void texts(const char* name, const char* form, Arguments::Texts& target, const char* help) {
    parser_.add_option(name, target, help)->type_name(form)->allow_extra_args(false);
  }
  template <class Target, class Number>
  void number(const char* name, const char* form, Target& target, Number least, const char* help) {
    parsed(name, form, help,
           [&target, name, least](const std::string& text) { target = cli::number(name, text, least); });
  }
  template <class Value, class Target>
  void choice(const char* name, Target& target, const std::vector<std::pair<std::string, Value>>& values,
              const char* help) {
    const std::string form = CLI::detail::join(
        values, [](const auto& value) { return value.first; }, "|");
    parsed(name, form, help, [&target, name, values, form](const std::string& text) {
      const auto found = std::ranges::find(values, text, &std::pair<std::string, Value>::first);
      if (found == values.end()) throw InputError(fmt::format("{} takes {}, not '{}'", name, form, text));
      target = found->second;
    });
  }
  void paths(const char* help) { parser_.add_option("CORPUS", arguments.paths, help)->required()->type_name(""); }

  Arguments& arguments;

 private:
  CLI::App& parser_;
};

namespace {

void reading(Options& add) {
  CorpusOptions& reading = add.arguments.reading;
  add.group("Corpus");
  add.choice<Tokens>("--tokens", reading.tokens,
                     {{"words", Tokens::words}, {"chars", Tokens::chars}, {"raw", Tokens::raw}},
                     "What a token is (words)");
  add.choice<Split>(
      "--split", reading.split,
      {{"file", Split::file}, {"paragraph", Split::paragraph}, {"line", Split::line}, {"sentence", Split::sentence}},
      "What one sequence is (file for words, otherwise line)");
  add.text("--encoding", "NAME", reading.encoding, "Of the files that are not UTF-8 and have no byte-order mark");
}

void files(Options& add) {
  add.paths("Files or folders to learn from; - is standard input");
  add.texts("--protect", "FILE", add.arguments.protect, "Copy nothing from this file either, but do not learn from it");
  add.texts("--file-weight", "FILE=W", add.arguments.file_weights, "Count a file or folder of the corpus W times");
}

void corpus(Options& add) {
  reading(add);
  files(add);
}

void max_order(Options& add) {
  add.parsed("--max-order", "L|none", "No run of L tokens is copied (6)",
             [&model = add.arguments.model](const std::string& text) {
               model.max_order = text == "none" ? std::nullopt : std::optional(number("--max-order", text, 1));
             });
}

void orders(Options& add) {
  Arguments& arguments = add.arguments;
  add.group("Model");
  add.parsed("--order", "K|MIN..MAX", "How many tokens the model remembers (2); a range backs off",
             [&](const std::string& text) { arguments.order = range("--order", text, 1); });
  add.number("--min-count", "N", arguments.model.min_count, 1.0,
             "How often a context above the lowest order must occur (3)");
  max_order(add);
}

void model(Options& add) {
  const std::vector<std::pair<std::string, Anchor>> anchors{{"boundary", Anchor::boundary},
                                                            {"anywhere", Anchor::anywhere}};
  orders(add);
  add.choice("--start", add.arguments.model.start, anchors,
             "Start where a sentence or sequence does, or not (boundary)");
  add.choice("--end", add.arguments.model.end, anchors, "End where a sentence or sequence does, or not (boundary)");
}

void no_goods(Options& add) {
  Arguments& arguments = add.arguments;
  add.group("Constraints");
  add.texts("--ban", "TOKEN", arguments.ban, "Never use this token");
  add.texts("--forbid", "PHRASE", arguments.forbid, "Never use this phrase");
  add.texts("--forbid-file", "FILE", arguments.forbid_files, "Never use a phrase of this file, which has one a line");
  add.number("--anti-patterns", "COUNT", arguments.anti_patterns, 1e-9,
             "Forbid what the corpus never has, although the model expects it COUNT times");
  add.number("--no-cycles", "PERIOD", arguments.cycle_period, 1,
             "No phrase of up to PERIOD tokens straight after itself");
}

void contents(Options& add) {
  Arguments& arguments = add.arguments;
  no_goods(add);
  add.texts("--fix", "POS=TOKEN", arguments.fix, "From 1, or from -1 at the end; repeat a position to allow a choice");
  add.text("--prefix", "PHRASE", arguments.prefix, "Start with this");
  add.text("--suffix", "PHRASE", arguments.suffix, "End with this");
  add.texts("--require", "PHRASE", arguments.require, "Contain this");
  add.texts("--require-any", "PHRASE", arguments.require_any, "Contain at least one of the phrases given this way");
  add.number("--min-copy", "M", arguments.min_copy, 1, "Copy at least one run of M tokens");
  add.texts("--pattern", "PATTERN", arguments.patterns, "Match a template, such as 'holmes * the (door|window) ?'");
  add.texts("--weight", "TOKEN=W", arguments.weights, "Multiply a sequence's weight by W for each such token");
  add.texts("--weight-at", "POS=TOKEN=W", arguments.weights_at, "The same at one position");
}

void searched(Options& add) {
  add.flag("--all-different", add.arguments.all_different, "No token comes twice; needs search");
  add.text("--dictionary", "FILE", add.arguments.dictionary,
           "Pronunciations in CMUdict's format (Debian's festlex-cmu)");
}

void request(Options& add) {
  Arguments& arguments = add.arguments;
  corpus(add);
  model(add);
  add.group("Constraints");
  add.parsed("--length", "N|MIN..MAX", "In tokens (10..30)",
             [&](const std::string& text) { arguments.length = range("--length", text, 1); });
  add.parsed("--characters", "MAX|MIN..MAX", "The length of the printed text", [&](const std::string& text) {
    arguments.characters = range("--characters", text, 0);
    if (text.find("..") == std::string::npos) arguments.characters->min = 0;
  });
  contents(add);
  add.text("--balance", "PAIRS", arguments.balance, "Balance these brackets and quotes, such as '()[]' or 'begin end'");
  add.number("--depth", "N", arguments.depth, 0, "How deep they may nest (3)");
  add.texts("--rhyme", "POS,POS", arguments.rhymes, "These positions rhyme; needs search");
  searched(add);
}

void limits(Options& add) {
  Arguments& arguments = add.arguments;
  add.group("Run");
  add.flag("--json", arguments.json, "Print one JSON object a line");
  add.number("--threads", "N", arguments.threads, 1, "How many threads to use (all cores)");
  add.number("--time-limit", "SECONDS", arguments.time_limit, 0.001, "Stop after this long, with exit status 3");
  add.number("--memory", "MB", arguments.megabytes, 1.0,
             "The memory limit (three quarters of what the process may use)");
}

void seeded(Options& add) {
  limits(add);
  add.number("--seed", "N", add.arguments.seed, std::uint64_t{0}, "Makes the run repeatable (random)");
  add.flag("--show-seed", add.arguments.show_seed, "Print the seed to standard error");
}

void draws(Options& add, const char* help = "How many to print (1)") {
  add.group("Options");
  add.number("-c,--count", "N", add.arguments.count, std::uint64_t{0}, help);
  seeded(add);
}

void text(Options& add) { add.text("--text", "FILE", add.arguments.text, "The text (standard input)"); }

void sample(Options& add) {
  Arguments& arguments = add.arguments;
  add.choice<Method>(
      "--method", arguments.method,
      {{"auto", Method::automatic}, {"bp", Method::bp}, {"reject", Method::reject}, {"walk", Method::walk}},
      "All are exact but walk, the paper's biased baseline (auto)");
  add.flag("--distinct", arguments.distinct, "Sample without repeats");
  add.number("--first", "INDEX", arguments.first, std::uint64_t{0},
             "The index of the first sample, to split a run (0)");
  draws(add);
  request(add);
}

void solve(Options& add) {
  Arguments& arguments = add.arguments;
  add.flag("--all", arguments.all, "Print every solution");
  add.flag("--best", arguments.best, "The most probable solutions, in order");
  add.choice<Propagator>(
      "--propagator", arguments.propagator,
      {{"auto", Propagator::automatic}, {"native", Propagator::native}, {"extensional", Propagator::extensional}},
      "Whatever is fastest, ours or Gecode's (auto)");
  add.flag("--statistics", arguments.statistics, "Say on standard error what was posted, and how much was searched");
  add.choice<Branching>("--branch", arguments.branching,
                        {{"bp", Branching::bp}, {"random", Branching::random}, {"lex", Branching::lex}},
                        "How to choose a token (bp; lex with --all)");
  draws(add);
  request(add);
}

void count(Options& add) {
  request(add);
  limits(add);
}

void marginals(Options& add) {
  add.number("-c,--count", "N", add.arguments.count, std::uint64_t{1}, "Tokens a position (5; all with --json)");
  count(add);
}

void chain(Options& add) {
  add.number("--chain", "N", add.arguments.chain, 2,
             "Produce by chains of N words, each from the last word of the one before");
}

void score(Options& add) {
  text(add);
  chain(add);
  count(add);
}

void anti_patterns(Options& add) {
  add.number("--threshold", "COUNT", add.arguments.threshold, 1e-9, "The least expected count (1)");
  add.number("-c,--count", "N", add.arguments.count, std::uint64_t{1}, "How many to print (all)");
  corpus(add);
  orders(add);
  limits(add);
}

void info(Options& add) {
  corpus(add);
  model(add);
  no_goods(add);
  limits(add);
}

void verse(Options& add) {
  Arguments& arguments = add.arguments;
  add.text("--form", "NAME", arguments.form, "couplet, quatrain, limerick, haiku, sonnet or onegin (quatrain)");
  add.text("--scheme", "SCHEME", arguments.scheme, "A letter a line, or a dash for no rhyme, such as 'ABAB CC'");
  add.text("--meter", "METER", arguments.meter,
           "1 strong, 0 weak, x either; lines take several in turn: 01010101,010101");
  add.text("--acrostic", "TEXT", arguments.acrostic, "What the lines' first letters spell");
  add.texts("--last-word", "LINE=WORD", arguments.last_words, "End a line on this word");
  draws(add);
  corpus(add);
  model(add);
  contents(add);
  searched(add);
}

void track(Options& add) {
  add.number("--track", "N", add.arguments.track, 1, "Of each MIDI file (the first with notes)");
}

void melody(Options& add) {
  Arguments& arguments = add.arguments;
  add.number("--bars", "N", arguments.bars, 1, "How many bars (8)");
  add.text("--time", "6/8", arguments.time, "The time signature (the commonest in the corpus)");
  add.text("--key", "KEY", arguments.key, "Such as D, Bb or F#m (the commonest in the corpus)");
  add.text("--range", "LOW..HIGH", arguments.pitch_range, "Such as D4..B5");
  add.flag("--keep-keys", arguments.keep_keys, "Do not bring the tunes to one key");
  add.flag("--any-ending", arguments.any_ending, "The last note need not be the tonic");
  add.text("-o,--output", "FILE.mid", arguments.output, "Write MIDI too; further tunes go to FILE-2.mid and so on");
  draws(add);
  add.group("Corpus");
  files(add);
  track(add);
  model(add);
  contents(add);
}

void compare(Options& add) {
  Arguments& arguments = add.arguments;
  add.text("--report", "FILE.html", arguments.report, "Also write a page with the paper's figures for this corpus");
  add.number("--budget", "SECONDS", arguments.comparison.seconds, 0.001, "The time that each method gets (3)");
  add.number("--memory-budget", "MB", arguments.comparison.megabytes, 1.0, "The memory that each method gets (2000)");
  draws(add, "How many sequences to ask of each method (10000)");
  request(add);
}

void exporting(Options& add) {
  Arguments& arguments = add.arguments;
  add.choice<decltype(arguments.format)>("--format", arguments.format,
                                         {{"dot", to_dot}, {"att", to_att}, {"dzn", to_dzn}, {"grammar", to_grammar}},
                                         "Graphviz, OpenFst, MiniZinc or a right-linear grammar (dot)");
  add.choice<Machine::View>(
      "--view", arguments.view,
      {{"no-good", Machine::View::no_good}, {"dfa", Machine::View::dfa}, {"nfa", Machine::View::nfa}},
      "dfa and nfa are the Markov model alone (no-good; dfa for a grammar)");
  add.text("-o,--output", "FILE", arguments.output, "Where to write (standard output)");
  add.text("--symbols", "FILE", arguments.symbols, "Also write OpenFst's symbol table");
  add.number("--max-transitions", "N", arguments.max_transitions, std::uint64_t{1}, "Refuse a larger export (5000000)");
  info(add);
}

void replica(Options& add) {
  chain(add);
  draws(add, "How many sentences (as many as the corpus has)");
  corpus(add);
  orders(add);
}

void templates(Options& add) {
  add.text("--grammar", "FILE", add.arguments.grammar,
           "The text whose sentences give the parts of speech: CoNLL-U or plain");
  add.text("--tagger", "FILE.conllu", add.arguments.tagger, "What to learn from to tag plain text (the grammar)");
  add.parsed("--length", "N|MIN..MAX", "In tokens (5..15)",
             [&arguments = add.arguments](const std::string& text) { arguments.length = range("--length", text, 1); });
  draws(add);
  corpus(add);
  model(add);
  contents(add);
}

void attribute(Options& add) {
  AttributionOptions& attribution = add.arguments.attribution;
  add.texts("--author", "NAME=FILE", add.arguments.authors, "A file or folder by an author; a name may come again");
  text(add);
  add.number("--order", "K", attribution.order, 0, "Tokens of context (1)");
  add.number("--common", "N", attribution.common_tokens, 1, "Tell only the N commonest tokens apart (100)");
  add.number("--smoothing", "N", attribution.smoothing, 1e-9,
             "How far each estimate leans on a shorter context (3000)");
  reading(add);
  limits(add);
}

void check(Options& add) {
  text(add);
  add.text("--report", "FILE.html", add.arguments.report, "Also write a page with the chunks in colour");
  track(add);
  add.flag("--each-line", add.arguments.each_line, "Check each line as a text of its own");
  add.number("--min-chunk", "N", add.arguments.min_chunk, 1, "List copies of at least N tokens (the max order)");
  max_order(add);
  corpus(add);
  limits(add);
}

void vocabulary(Options& add) {
  add.flag("--dzn", add.arguments.dzn, "As MiniZinc data");
  corpus(add);
  limits(add);
}

void manual(Options& add) {
  add.choice<decltype(add.arguments.manual)>(
      "--format", add.arguments.manual,
      {{"man", man_page}, {"markdown", markdown_reference}, {"bash", bash_completion}}, "Which to print (man)");
}

constexpr auto table = std::to_array<Command>({
    {"sample", "Draw independent sequences from the exact distribution",
     "maxorder sample -c 5 book.txt\n"
     "maxorder sample --prefix Holmes --fix=-1=door --length 14 book.txt",
     sample, run_sample},
    {"solve", "Search with Gecode; no solution comes twice",
     "maxorder solve -c 5 --all-different book.txt\n"
     "maxorder solve --length 16 --rhyme 8,16 book.txt\n"
     "maxorder solve --best -c 3 book.txt",
     solve, run_solve},
    {"count", "Count the solutions exactly, and give their mass", "maxorder count --length 20 book.txt", count,
     run_count},
    {"check", "Find what a text copies from the corpus",
     "maxorder check --text essay.txt book.txt\n"
     "maxorder sample -c 100 book.txt | maxorder check --each-line book.txt",
     check, run_check},
    {"info", "Give the sizes of the corpus and the automaton", "maxorder info --order 1 --max-order 4 book.txt", info,
     run_info},
    {"verse", "Write a poem that scans and rhymes",
     "maxorder verse --form sonnet book.txt\n"
     "maxorder verse --scheme ABCB --meter 01010101,010101 --acrostic ship book.txt",
     verse, run_verse},
    {"melody", "Write a tune from MIDI files",
     "maxorder melody --bars 8 --time 6/8 -o tune.mid jigs/\n"
     "maxorder melody --key G --range D4..B5 --fix=1=G4 jigs/",
     melody, run_melody},
    {"replica", "Write a whole new work in the corpus's shape",
     "maxorder replica hamlet.txt tempest.txt\n"
     "maxorder replica --chain 3 -c 40 book.txt",
     replica, run_replica},
    {"template", "Fill one text's grammar with another's words",
     "maxorder template --grammar treebank.conllu -c 5 book.txt", templates, run_template},
    {"attribute", "Rank authors for a text",
     "maxorder attribute --author Hamilton=hamilton/ --author Madison=madison/ --text 49.txt", attribute,
     run_attribute},
    {"compare", "Run search and sampling side by side", "maxorder compare --length 20 --report report.html book.txt",
     compare, run_compare},
    {"export", "Write the automaton for another program",
     "echo ABRACADABRA | maxorder export --tokens chars --order 1 --max-order 4 - | dot -Tsvg\n"
     "maxorder export --format att --symbols book.syms book.txt",
     exporting, run_export},
    {"marginals", "Say which tokens can stand at each position, and how likely each is",
     "maxorder marginals --length 6 --suffix door book.txt", marginals, run_marginals},
    {"score", "Give the log probability of each line of a text",
     "echo 'I think that it was he.' | maxorder score book.txt", score, run_score},
    {"anti-patterns", "List likely phrases that the corpus never has",
     "maxorder anti-patterns --order 1 -c 10 book.txt", anti_patterns, run_anti_patterns},
    {"vocabulary", "List the tokens with their counts, the commonest first",
     "maxorder vocabulary --dzn book.txt > words.dzn", vocabulary, run_vocabulary},
    {"manual", "Print the man page, the reference or the shell completion", "source <(maxorder manual --format bash)",
     manual, run_manual},
});

}  // namespace

std::span<const Command> commands() { return table; }

void declare(const Command& command, CLI::App& parser, Arguments& arguments) {
  Options options(parser, arguments);
  command.declare(options);
  parser.footer("Examples:\n  " + CLI::detail::find_and_replace(command.examples, "\n", "\n  "));
}

}  // namespace maxorder::cli
