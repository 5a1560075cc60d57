#include "maxorder/request/request.hpp"

#include <cmath>

#include "maxorder/request/options.hpp"
#include "src/constraints/rules/rules.hpp"
#include "src/constraints/screen.hpp"
#include "src/inference/sweep.hpp"
#include "src/request/lengths.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

/// One automaton serves all lengths. Above this max order, those that cannot reach it get a smaller one without it.
constexpr int deepest_shared = 12;

/// The values that the rules give an option, with alternatives together.
std::vector<std::vector<Given>> groups_of(const Option& option, const std::vector<Rule>& rules) {
  std::map<std::int64_t, std::vector<Given>> groups;
  for (const Rule& rule : rules) {
    if (rule.option != option.name) continue;
    const Given given{rule.option, rule.value};
    std::int64_t group = std::ssize(groups);
    if (option.repeats == Option::Repeats::as_choice) group = 0;
    if (option.repeats == Option::Repeats::as_choice_by_position) group = given.split(option.form).first.number<int>();
    groups[group].push_back(given);
  }
  return mapped(groups, [](auto& group) { return std::move(group.second); });
}

}  // namespace

bool Problem::accepts(std::span<const Token> sequence) const {
  const auto meets = [&](const Acceptor& acceptor) { return acceptor.accepts(sequence); };
  const auto adds_up = [&](const Total& total) { return total.holds(sequence); };
  if (!automaton.accepts(sequence) || std::isinf(constraints.log_weight(sequence)) ||
      !std::ranges::all_of(constraints.acceptors, meets) || !std::ranges::all_of(constraints.totals, adds_up))
    return false;
  check_tracking(automaton, constraints.min_copy);
  bool owes_copy = constraints.min_copy > 0;
  for (State state = automaton.start(); const Token token : sequence) {
    state = automaton.states().follow(state, token);
    owes_copy = owes_copy && automaton.states().copies[state] == 0;
  }
  Constraints rest = constraints;
  rest.totals.clear();  // a screen would make tables of them first
  return !owes_copy && Screen(automaton, std::move(rest)).passes(sequence);
}

Request Request::resolved() const {
  for (const Rule& rule : rules)
    if (const Option* option = find_option(rule.option); option == nullptr || option->read == nullptr)
      refuse("there is no constraint '{}'", rule.option);
  Request read = *this;
  read.rules.clear();
  std::tie(read.min_length, read.max_length) = lengths_of(*this);
  rules::Reader reader{corpus, options.max_order, read.max_length, depth, dictionary};
  // In the order of the table, so that the order in which they were given changes no draw.
  for (const Option& option : all_options())
    for (const std::vector<Given>& values : groups_of(option, rules)) {
      Clause& clause = read.clauses.emplace_back(Clause{{}, Unary(1, read.max_length)});
      for (const char* gap = ""; const Given& given : values)
        clause.name += {std::exchange(gap, " "), Setting{option.name, std::string(given.text)}};
      reader.values = values;
      option.read(reader, clause.constraints);
      for (Total& total : clause.constraints.totals) total.name = clause.name;
    }
  if (min_length == 0 && max_length == 0) suit_lengths_to_characters(read);
  return read;
}

Problem Request::build() const {
  if (!rules.empty() || min_length == 0 || max_length == 0) return resolved().build();
  AutomatonOptions settings = options;
  Constraints all(Unary(min_length, max_length));
  check(settings, corpus.vocabulary());
  std::vector<Sequence> no_goods = std::exchange(settings.forbidden, {});
  Blueprint blueprint{corpus, settings, no_goods, all, cycle_effort};
  for (const auto& [name, own] : clauses) {
    all.unary.add(own.unary);
    extend(all.acceptors, own.acceptors);
    extend(all.totals, own.totals);
    all.min_copy = std::max(all.min_copy, own.min_copy);
    if (own.grid.size() > 0 && all.grid.size() > 0) refuse("a request has at most one grid");
    if (own.grid.size() > 0) all.grid = own.grid;
    for (const auto& condition : own.conditions())
      if (!condition->plan(blueprint)) all.others.push_back(condition);
  }
  settings.forbidden = std::move(no_goods);
  settings.tracked_copy = all.min_copy;
  // A few tokens may print as more words.
  if (settings.max_order > std::max(max_length, deepest_shared) &&
      !corpus.proofreader().with_max_order(settings.max_order).is_needed())
    settings.max_order.reset();
  return {corpus.automaton(settings), std::move(all)};
}

}  // namespace maxorder
