// The commands that ask about a request and generate nothing.

#include <fmt/ranges.h>

#include "commands.hpp"
#include "json.hpp"
#include "maxorder/automaton/no_goods.hpp"
#include "maxorder/automaton/structure.hpp"
#include "maxorder/corpus/files.hpp"
#include "maxorder/inference/marginals.hpp"
#include "maxorder/inference/totals.hpp"
#include "maxorder/models/replica/chains.hpp"
#include "maxorder/support/error.hpp"
#include "request.hpp"

namespace maxorder::cli {
namespace {

void print_score(const Arguments& arguments, std::string_view line, double log_weight, double log_probability) {
  if (arguments.json)
    print_json({{"text", line}, {"logp", log_weight}, {"log_probability", log_probability}});
  else
    print(fmt::format("{:.6f}\t{:.6f}\t{}\n", log_weight, log_probability, line));
}

Status score_chains(const Arguments& arguments, const std::vector<std::string_view>& lines) {
  const Corpus corpus = read_corpus(arguments);
  if (arguments.order || arguments.length || !make_request(arguments, corpus).rules.empty())
    throw InputError("--chain takes no --order, --length or constraints");
  const Chains chains(corpus.vocabulary(), sentences_of(corpus), arguments.chain, arguments.model.max_order);
  for (std::size_t i = 0; const Reading& line : corpus.vocabulary().read(lines)) {
    const double product = chains.log_probability(line.tokens);
    if (!line.tokens.empty()) print_score(arguments, lines[i], product, product);
    ++i;
  }
  return Status::done;
}

}  // namespace

Status run_count(const Arguments& arguments) {
  const Request request = question(arguments, read_corpus(arguments));
  const auto [automaton, constraints] = request.build();
  progress("counting");
  const double mass = log_mass(automaton, constraints);
  const std::string solutions = count(automaton, constraints);
  if (arguments.json)
    print_json({{"count", solutions}, {"log_mass", mass}});
  else
    print(fmt::format("{} solution{}, of log mass {:.6g}\n", solutions, solutions == "1" ? "" : "s", mass));
  if (!arguments.json && std::isinf(mass)) note(why_not(request));
  return Status::done;
}

Status run_marginals(const Arguments& arguments) {
  const Request request = question(arguments, read_corpus(arguments));
  const auto [automaton, constraints] = request.build();
  std::vector<std::vector<Marginal>> rows;
  try {
    rows = marginals(automaton, constraints);
  } catch (const NoSolution&) {
    throw NoSolution(why_not(request));
  }
  for (int position = 1; const std::vector<Marginal>& row : rows) {
    const std::size_t shown =
        std::min<std::uint64_t>(arguments.count.value_or(arguments.json ? row.size() : 5), row.size());
    std::string line = fmt::format("{:3} {:7} possible ", position, row.size());
    Json tokens = Json::array();
    for (const auto& [token, probability] : std::span(row).first(shown)) {
      line += fmt::format(" {} {:.3g}", automaton.vocabulary().spelling(token), probability);
      tokens.push_back({{"token", automaton.vocabulary().spelling(token)}, {"probability", probability}});
    }
    print((arguments.json ? dump({{"position", position}, {"possible", row.size()}, {"tokens", tokens}}) : line) +
          '\n');
    ++position;
  }
  return Status::done;
}

Status run_score(const Arguments& arguments) {
  const std::string text = given_text(arguments);
  if (arguments.chain != 0) return score_chains(arguments, lines_of(text));
  const Corpus corpus = read_corpus(arguments);
  const std::vector<std::string_view> lines = lines_of(text);
  const std::vector<Reading> readings = corpus.vocabulary().read(lines);
  std::size_t longest = 2;
  for (const Reading& line : readings) longest = std::max(longest, line.tokens.size());
  // Without --length, each line is weighed against the solutions of its own length.
  Arguments asked = arguments;
  asked.length = arguments.length.value_or(Range{1, longest_sequence});
  if (!arguments.length) asked.cycle_period = std::min(arguments.cycle_period, static_cast<int>(longest / 2));
  const Problem problem = question(asked, corpus).build();
  require_countable(problem.constraints);
  std::map<int, double> masses;  // by length
  const auto mass_for = [&](int length) {
    const auto [mass, is_new] = masses.try_emplace(arguments.length ? 0 : length);
    if (!is_new) return mass->second;
    Constraints constraints = problem.constraints;
    if (!arguments.length) constraints.unary.narrow(length);
    return mass->second = log_mass(problem.automaton, constraints);
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Sequence& tokens = readings[i].tokens;
    if (tokens.empty()) continue;
    const double weight = problem.accepts(tokens) ? problem.log_weight(tokens) : -HUGE_VAL;
    print_score(arguments, lines[i], weight,
                std::isinf(weight) ? weight : weight - mass_for(static_cast<int>(tokens.size())));
  }
  return Status::done;
}

Status run_anti_patterns(const Arguments& arguments) {
  const Corpus corpus = read_corpus(arguments);
  std::vector<AntiPattern> found = anti_patterns(corpus, automaton_options(arguments), arguments.threshold);
  if (found.empty())
    note(fmt::format("no absent phrase is expected {:g} times; lower --threshold", arguments.threshold));
  found.resize(std::min<std::uint64_t>(found.size(), arguments.count.value_or(found.size())));
  for (const auto& [tokens, expected] : found) {
    if (arguments.json)
      print_json({{"tokens", spell(corpus.vocabulary(), tokens)}, {"expected", expected}});
    else
      print(fmt::format("{:.3g}\t{}\n", expected, corpus.vocabulary().join(tokens)));
  }
  return Status::done;
}

Status run_info(const Arguments& arguments) {
  const Automaton automaton = whole_automaton(arguments);
  const Corpus& corpus = automaton.corpus();
  const AutomatonOptions& options = automaton.options();
  const auto marked = [&](std::uint8_t mark) {
    std::size_t count = 0;
    for (const Corpus::File& file : corpus.files())
      for (std::size_t i = file.begin; i < file.end && file.weight > 0; ++i)
        count += (corpus.marks()[i] & mark) != 0 ? 1U : 0U;
    return count;
  };
  progress("analysing the automaton");
  const Structure structure = analyse(automaton);
  const Json facts{{"files", corpus.files().back().source + 1},
                   {"tokens", corpus.learnt_size()},
                   {"protected_tokens", corpus.tokens().size() - corpus.learnt_size()},
                   {"vocabulary", std::ranges::count_if(corpus.counts(), [](std::size_t count) { return count > 0; })},
                   {"sequences", marked(Mark::opens_sequence)},
                   {"start_boundaries", marked(Mark::start_boundary)},
                   {"order", options.order},
                   {"max_order", options.max_order ? Json(*options.max_order) : Json()},
                   {"states", structure.states},
                   {"reachable_states", structure.reachable},
                   {"useful_states", structure.useful},
                   {"useful_transitions", structure.transitions},
                   {"strong_components", structure.components},
                   {"cyclic_components", structure.cyclic_components},
                   {"largest_component", structure.largest_component},
                   {"longest_sequence", structure.longest ? Json(*structure.longest) : Json()}};
  if (arguments.json) return print_json(facts), Status::done;
  for (const auto& [key, value] : facts.items()) {
    std::string name = key;
    std::ranges::replace(name, '_', ' ');
    const char* absent = key == "max_order" ? "none" : "any length";
    print(fmt::format("{:20}{}\n", name, value.is_null() ? absent : dump(value)));
  }
  return Status::done;
}

}  // namespace maxorder::cli
