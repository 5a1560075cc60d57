#include "maxorder/models/verse/verse.hpp"

#include <fmt/ranges.h>
#include <set>

#include "commands.hpp"
#include "json.hpp"
#include "maxorder/constraints/placement.hpp"
#include "numbers.hpp"
#include "request.hpp"
#include "rules.hpp"

namespace maxorder::cli {
namespace {

/// In a smaller corpus, few pairs of words have a choice of successor that also scans.
constexpr std::size_t tokens_for_order_two = 50'000;
constexpr std::chrono::seconds patience(60);

Form form_of(const Arguments& arguments) {
  const Form::Named& named = Form::find(arguments.form.empty() ? "quatrain" : arguments.form);
  const std::string_view meters = arguments.meter.empty() ? named.meters : arguments.meter;
  std::string scheme = arguments.scheme.empty() ? std::string(named.scheme) : arguments.scheme;
  if (arguments.form.empty() && arguments.scheme.empty() && meters.find_first_of(" ,/") != std::string_view::npos) {
    scheme.clear();
    for (std::size_t at = 0; (at = meters.find_first_not_of(" ,/", at)) != std::string_view::npos;
         at = meters.find_first_of(" ,/", at))
      scheme += Form::unrhymed;
  }
  Form form = Form::parse(scheme, meters);
  if (!arguments.acrostic.empty()) form.acrostic(arguments.acrostic);
  for (const std::string& given : arguments.last_words) {
    const auto [where, word] = split("--last-word", "LINE=WORD", given, '=');
    const auto line = number<std::size_t>("--last-word", where, 1);
    if (line > form.lines.size())
      throw InputError(fmt::format("--last-word: the poem has {} lines", form.lines.size()));
    form.lines[line - 1].last_word = word;
  }
  return form;
}

class Poet {
 public:
  Poet(const Arguments& arguments, const Corpus& corpus, const Form& form)
      : arguments_(arguments),
        corpus_(corpus),
        form_(form),
        lexicon_(corpus.vocabulary(), read_dictionary(arguments)),
        verse_(corpus, lexicon_, form) {
    const Lexicon::Coverage usable = lexicon_.coverage(corpus);
    note(fmt::format("{:.1f}% of the corpus can be pronounced: {:.0f}% of its distinct words, {:.0f}% by rule",
                     100 * usable.tokens, 100 * usable.distinct, 100 * usable.derived));
  }

  void write() {
    Request request{corpus_, automaton_options(arguments_), 1, form_.syllables()};
    request.rules = make_rules(arguments_, request);
    std::string name = "the form";
    for (const std::string& given : arguments_.last_words) name += fmt::format(" with --last-word {}", given);
    request.rules.insert(request.rules.begin(), {name, [&](AutomatonOptions&, Constraints& into) {
                                                   into.grid = verse_.constraints().grid;
                                                   into.rhymes = verse_.constraints().rhymes;
                                                 }});
    if (!arguments_.order && corpus_.learnt_size() < tokens_for_order_two) request.options.order = 1;
    Problem problem = request.build();
    progress("composing");
    if (compose(problem)) return;
    if (!arguments_.order && request.options.order == 2) {
      note("there is no such poem at order 2, so the order is 1");
      request.options.order = 1;
      if (compose(request.build())) return;
    }
    throw NoSolution(why_not(request, "poem"));
  }

 private:
  bool compose(const Problem& problem) {
    const std::uint64_t count = arguments_.count.value_or(1);
    const Proofreader& proofreader = problem.automaton.proofreader();
    if (!problem.constraints.needs_search()) {
      const Sampler sampler(problem.automaton, problem.constraints);
      try {
        sampler.stream(arguments_.seed, count, 0, [&](const std::vector<Sequence>& poems) {
          for (const Sequence& poem : poems) print_poem(poem, proofreader);
        });
      } catch (const NoSolution&) {
        return false;
      }
      return true;
    }
    auto last = std::chrono::steady_clock::now();
    const auto stop = [&] { return !arguments_.time_limit && std::chrono::steady_clock::now() > last + patience; };
    const SolveReport report =
        solve(problem, {.count = count, .seed = arguments_.seed, .stop = stop}, [&](const Sequence& poem) {
          print_poem(poem, proofreader);
          last = std::chrono::steady_clock::now();
        });
    if (report.stopped)
      throw LimitError("a minute of search found no poem; try a lower --order, or set a --time-limit");
    return report.solutions > 0 || count == 0;
  }

  void print_poem(const Sequence& poem, const Proofreader& proofreader) {
    const std::vector<Sequence> lines = verse_.lines(poem);
    Json words = Json::array();
    std::set<std::string_view> derived;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      words.push_back(spell(corpus_.vocabulary(), lines[i]));
      if (form_.lines[i].rhyme != Form::unrhymed && lexicon_[lines[i].back()].origin == Lexicon::Origin::derived)
        derived.insert(corpus_.vocabulary().spelling(lines[i].back()));
    }
    if (arguments_.json)
      print_json({{"lines", words},
                  {"text", verse_.text(poem)},
                  {"longest_copy", proofreader.longest_copy(poem, line_breaks(verse_.constraints(), poem))},
                  {"derived_rhymes", derived}});
    else
      print(fmt::format("{}{}\n", done_ > 0 ? "\n\n" : "", verse_.text(poem)));
    if (!arguments_.json && !derived.empty())
      note(fmt::format("rhymed by rule, as the dictionary lacks them: {}", fmt::join(derived, ", ")));
    progress("composing", ++done_, arguments_.count.value_or(1));
  }

  const Arguments& arguments_;
  const Corpus& corpus_;
  const Form& form_;
  Lexicon lexicon_;
  Verse verse_;
  std::uint64_t done_ = 0;
};

}  // namespace

Status run_verse(const Arguments& arguments) {
  const Form form = form_of(arguments);
  Poet(arguments, read_corpus(arguments), form).write();
  return Status::done;
}

}  // namespace maxorder::cli
