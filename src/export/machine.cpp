#include "maxorder/export/machine.hpp"

#include <fmt/format.h>

#include "maxorder/automaton/structure.hpp"
#include "maxorder/support/error.hpp"
#include "src/automaton/states.hpp"
#include "src/support/hash.hpp"
#include "src/support/job.hpp"

namespace maxorder {
namespace {

void check_size(std::uint64_t transitions, std::uint64_t limit) {
  if (transitions > limit)
    throw LimitError(fmt::format("the export would have {} transitions, and the limit is {}", transitions, limit),
                     {Remedy::raise("max-transitions")});
  require_memory(200 * static_cast<double>(transitions), "the export");
}

/// By state, the one whose row it is in.
std::vector<State> parents(const States& states) {
  std::vector<State> found(states.size(), states.root());
  for (State state = 0; state < states.size(); ++state)
    if (const Row& row = states.rows[state]; row.first < states.size()) std::fill_n(&found[row.first], row.size, state);
  return found;
}

/// Breadth first. States that agree in their last `memory` tokens become one.
void write_out(const Automaton& automaton, std::size_t memory, Machine& machine) {
  const Structure structure = analyse(automaton);
  if (structure.useful == 0) throw NoSolution("the automaton accepts nothing, so there is nothing to export");
  if (machine.view == Machine::View::no_good) check_size(structure.transitions, machine.limit);
  const std::vector<State> parent = parents(automaton.states());
  std::vector<State> found;
  HashMap<Sequence, State> numbers;
  const auto number = [&](State state) {
    checkpoint();
    Sequence run;
    for (State at = state; at != automaton.start() && run.size() < memory; at = parent[at])
      run.push_back(automaton.symbol(at));
    std::ranges::reverse(run);
    const auto [entry, added] = numbers.try_emplace(run, static_cast<State>(found.size()));
    if (added) found.push_back(state), machine.nodes.push_back({run, automaton.ending(state)});
    return entry->second;
  };
  number(automaton.start());
  for (State from = 0; from < found.size(); ++from)
    for (const State target : automaton.successors(found[from]))
      if (structure.is_useful[target])
        machine.arcs.push_back({from, number(target), automaton.symbol(target), automaton.probability(target)});
}

/// Gives each transition of the model once for each time that the corpus takes it.
void repeat_arcs(const Automaton& model, Machine& machine) {
  const auto tokens = model.corpus().tokens();
  const auto marks = model.corpus().marks();
  const auto order = static_cast<std::size_t>(model.options().order);
  HashMap<Sequence, std::size_t> counts;  // by context and token
  for (const Corpus::File& file : model.corpus().files())
    for (std::size_t begin = file.begin; begin < file.end && file.weight > 0; ++begin) {
      checkpoint_at(begin);
      const bool can_start = model.options().start == Anchor::anywhere || (marks[begin] & Mark::start_boundary) != 0;
      for (std::size_t size = 1; size <= order + 1 && begin + size <= file.end; ++size) {
        if (size > 1 && (marks[begin + size - 1] & Mark::opens_sequence) != 0) break;
        if (size > order || can_start) ++counts[Sequence(&tokens[begin], &tokens[begin] + size)];
      }
    }
  std::vector<Machine::Arc> repeated;
  for (Machine::Arc arc : machine.arcs) {
    checkpoint();
    Sequence run = machine.nodes[arc.from].run;
    run.push_back(arc.token);
    arc.probability /= static_cast<double>(counts.at(run));
    repeated.insert(repeated.end(), counts.at(run), arc);
  }
  machine.arcs = std::move(repeated);
}

}  // namespace

Machine::Machine(const Automaton& automaton, View chosen, std::uint64_t most)
    : vocabulary(automaton.vocabulary()), view(chosen), limit(most) {
  AutomatonOptions options = automaton.options();
  if (view == View::no_good) {
    write_out(automaton, longest_run, *this);
    return;
  }
  if (view == View::nfa && options.highest_order > options.order) throw InputError("the nfa view needs a single order");
  options.max_order.reset();
  options.forbidden.clear();
  const Automaton model(automaton.corpus(), options);
  write_out(model, static_cast<std::size_t>(std::max(options.order, options.highest_order)), *this);
  if (view == View::nfa) repeat_arcs(model, *this);
  check_size(arcs.size(), limit);
}

}  // namespace maxorder
