// The commands that ask about a request and generate nothing.

#include <fmt/format.h>

#include "commands/common.hpp"
#include "maxorder/automaton/structure.hpp"
#include "maxorder/inference/totals.hpp"
#include "src/inference/countable.hpp"

namespace maxorder::commands {
namespace {

/// Rejection cannot count, so it is worth more to make no-goods of the cycles.
Request prepared_for_sums(Request request) {
  constexpr std::uint64_t effort = 100'000'000;
  request.cycle_effort = std::max(request.cycle_effort, effort);
  return prepared(request);
}

/// Those that `export` takes too.
bool shapes_automaton(const Rule& rule) {
  return find_option(rule.option, "export") != nullptr || find_option(rule.option) == nullptr;
}

/// With all the no-goods, for sequences of any length.
Automaton whole_automaton(Request request) {
  request.max_length = longest_sequence;
  const auto [automaton, constraints] = prepared_for_sums(request).build();
  countable(automaton.vocabulary(), constraints);
  return automaton;
}

/// Gives a sequence's log weight and log probability.
using Scorer = std::function<std::pair<double, double>(const Sequence&)>;

Scorer by_chains(const Request& request) {
  if (request.has_own_order() || request.max_length != 0 || !request.rules.empty() || !request.clauses.empty())
    throw InputError({Setting{"chain"}, " takes no ", Setting{"order"}, ", ", Setting{"length"}, " or constraints"});
  const Chains chains(request.corpus.vocabulary(), sentences_of(request.corpus), request.chain,
                      request.options.max_order);
  return [chains](const Sequence& tokens) {
    const double product = chains.log_probability(tokens);
    return std::pair(product, product);
  };
}

/// Without a length, each line is weighed against the solutions of its own.
Scorer by_solutions(Request request, std::size_t longest_line) {
  const bool has_length = request.max_length != 0;
  if (!has_length) std::tie(request.min_length, request.max_length) = std::pair(1, longest_sequence);
  request = prepared_for_sums(request);
  // No line has a longer cycle, and short ones are quick to make no-goods of.
  for (Clause& clause : request.clauses)
    if (int& period = clause.constraints.cycle_period; !has_length)
      period = std::min(period, static_cast<int>(longest_line / 2));
  const Problem problem = request.build();
  countable(problem.automaton.vocabulary(), problem.constraints);
  return [problem, has_length, masses = std::map<std::size_t, double>()](const Sequence& tokens) mutable {
    if (!problem.accepts(tokens)) return std::pair(-HUGE_VAL, -HUGE_VAL);
    const auto [mass, is_new] = masses.try_emplace(has_length ? 0 : tokens.size());
    if (is_new) {
      Constraints constraints = problem.constraints;
      if (!has_length) constraints.unary.narrow(static_cast<int>(tokens.size()));
      mass->second = log_mass(problem.automaton, constraints);
    }
    const double weight = problem.log_weight(tokens);
    return std::pair(weight, weight - mass->second);
  };
}

}  // namespace

Count count(const Request& request) {
  const Request ready = prepared_for_sums(request);
  const auto [automaton, constraints] = ready.build();
  Count found{.solutions = maxorder::count(automaton, constraints), .log_mass = log_mass(automaton, constraints)};
  if (std::isinf(found.log_mass)) found.why_not = [ready] { return why_not(ready); };
  return found;
}

std::vector<Position> marginals(const Request& request) {
  const Request ready = prepared_for_sums(request);
  const Problem problem = ready.build();
  auto rows = explaining(ready, [&] { return maxorder::marginals(problem.automaton, problem.constraints); });
  return mapped(rows, [&](std::vector<Marginal>& row) {
    const std::size_t possible = row.size();
    row.resize(std::min<std::uint64_t>(possible, request.count.value_or(possible)));
    return Position{possible, std::move(row)};
  });
}

std::vector<Score> score(const Request& request, const Receive<Score>& receive) {
  const std::string text = decoded(request, given_bytes(request));
  const std::vector<std::string_view> lines = lines_of(text);
  const std::vector<Reading> readings = request.corpus.vocabulary().read(lines);
  std::size_t longest = 2;
  for (const Reading& line : readings) longest = std::max(longest, line.tokens.size());
  const Scorer scorer = request.chain != 0 ? by_chains(request) : by_solutions(request, longest);
  Sink<Score> sink{receive};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    checkpoint("scoring", i, lines.size());
    if (readings[i].tokens.empty()) continue;
    const auto [log_weight, log_probability] = scorer(readings[i].tokens);
    sink.add(Score{std::string(lines[i]), log_weight, log_probability});
  }
  return std::move(sink.kept);
}

std::vector<AntiPattern> anti_patterns(const Request& request) {
  check_inputs(request);
  std::vector<AntiPattern> found = maxorder::anti_patterns(request.corpus, request.options, request.threshold);
  if (found.empty())
    note({fmt::format("no absent phrase is expected {:g} times; lower ", request.threshold), Setting{"threshold"}});
  found.resize(std::min<std::uint64_t>(found.size(), request.count.value_or(found.size())));
  return found;
}

std::vector<std::pair<std::string, std::optional<std::uint64_t>>> info(const Request& request) {
  Request bare = request;
  std::erase_if(bare.rules, [](const Rule& rule) { return !shapes_automaton(rule); });
  const Automaton automaton = whole_automaton(bare);
  const Corpus& corpus = request.corpus;
  const auto marked = [&](std::uint8_t mark) {
    std::size_t count = 0;
    for (const Corpus::File& file : corpus.files())
      for (std::size_t i = file.begin; i < file.end && file.weight > 0; ++i)
        count += (corpus.marks()[i] & mark) != 0 ? 1U : 0U;
    return count;
  };
  checkpoint("analysing the automaton");
  const Structure structure = analyse(automaton);
  return {{"files", corpus.files().back().source + 1},
          {"tokens", corpus.learnt_size()},
          {"protected_tokens", corpus.tokens().size() - corpus.learnt_size()},
          {"vocabulary", std::ranges::count_if(corpus.counts(), std::identity())},
          {"sequences", marked(Mark::opens_sequence)},
          {"start_boundaries", marked(Mark::start_boundary)},
          {"order", request.options.order},
          {"max_order", request.options.max_order},
          {"states", structure.states},
          {"reachable_states", structure.reachable},
          {"useful_states", structure.useful},
          {"useful_transitions", structure.transitions},
          {"strong_components", structure.components},
          {"cyclic_components", structure.cyclic_components},
          {"largest_component", structure.largest_component},
          {"longest_sequence", structure.longest}};
}

std::vector<Sampler::Choice> encodings(const Request& request) {
  if (request.clauses.empty() && std::ranges::all_of(request.rules, shapes_automaton)) return {};
  const Problem problem = prepared(request).build();
  return Sampler(problem.automaton, problem.constraints, Method::bp).choices();
}

std::vector<std::pair<std::string, std::size_t>> vocabulary(const Request& request) {
  check_inputs(request);
  const Corpus& corpus = request.corpus;
  std::vector<std::pair<std::string, std::size_t>> listed;
  const std::vector<std::size_t> counts = corpus.counts();
  for (std::size_t i = 0; i < counts.size(); ++i)
    if (counts[i] > 0) listed.emplace_back(corpus.vocabulary().spelling(static_cast<Token>(i)), counts[i]);
  return listed;
}

std::string export_automaton(const Request& request) {
  check_outputs(request, {request.output, request.symbols}, /*prints=*/request.output.empty());
  const Automaton automaton = whole_automaton(request);
  const Machine::View usual = request.format == Format::grammar ? Machine::View::dfa : Machine::View::no_good;
  checkpoint("writing out the transitions");
  const auto write = std::array{to_dot, to_att, to_dzn, to_grammar}.at(static_cast<std::size_t>(request.format));
  std::string text = write(Machine(automaton, request.view.value_or(usual), request.max_transitions));
  if (!request.symbols.empty()) write_file(request.symbols, att_symbols(automaton.vocabulary()));
  if (!request.output.empty()) write_file(request.output, std::exchange(text, {}));
  return text;
}

}  // namespace maxorder::commands
