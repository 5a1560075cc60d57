// `to_reg`, apart from the rest so that only programs that call it load Gecode's modelling library.

#include <map>
#include <set>

#include "maxorder/automaton/structure.hpp"
#include "maxorder/propagators.hpp"
#include "maxorder/support/error.hpp"

namespace maxorder {
namespace {

constexpr double most_symbols = 20'000;
constexpr std::size_t most_reg_states = 2'000;

/// A graph with regular expressions on its edges, whose nodes are taken out one by one.
class Elimination {
 public:
  struct Label {
    Gecode::REG expression;
    double symbols;  // once expanded
  };

  void connect(State from, State to, Label label) {
    const auto [edge, added] = edges_[from].try_emplace(to, label);
    if (!added) edge->second = {edge->second.expression | label.expression, edge->second.symbols + label.symbols};
    sources_[to].insert(from);
    if (edge->second.symbols > most_symbols) refuse();
  }

  /// Takes out `inner`, always the node with the fewest paths through it, and returns what joins the other two.
  std::optional<Gecode::REG> reduce(std::set<State> inner, State source, State sink) {
    while (!inner.empty())
      remove(inner.extract(std::ranges::min(inner, {}, [&](State node) { return growth(node); })).value());
    const auto whole = edges_[source].find(sink);
    return whole == edges_[source].end() ? std::nullopt : std::optional(whole->second.expression);
  }

  [[noreturn]] static void refuse() {
    throw LimitError("this automaton is too large for a Gecode REG; post it with max_order, or convert it with to_dfa");
  }

 private:
  double growth(State node) {
    double symbols = 0;
    for (const auto& [to, label] : edges_[node]) symbols += label.symbols * static_cast<double>(sources_[node].size());
    for (const State from : sources_[node])
      symbols += edges_[from].at(node).symbols * static_cast<double>(edges_[node].size());
    return symbols;
  }

  void remove(State node) {
    Label loop{Gecode::REG(), 0};
    if (auto own = edges_[node].extract(node)) loop = {*own.mapped().expression, own.mapped().symbols};
    sources_[node].erase(node);
    for (const State from : sources_[node]) {
      Label in = edges_[from].extract(node).mapped();
      for (const auto& [to, out] : edges_[node])
        connect(from, to, {in.expression + loop.expression + out.expression, in.symbols + loop.symbols + out.symbols});
    }
    for (const auto& [to, out] : edges_[node]) sources_[to].erase(node);
  }

  std::map<State, std::map<State, Label>> edges_;
  std::map<State, std::set<State>> sources_;
};

}  // namespace

Gecode::REG to_reg(const Automaton& automaton) {
  const Structure structure = analyse(automaton);
  if (structure.useful > most_reg_states || static_cast<double>(structure.transitions) > most_symbols)
    Elimination::refuse();
  const State sink = automaton.size();
  Elimination graph;
  std::set<State> inner;
  for (State state = 0; state < automaton.size(); ++state) {
    if (!structure.is_useful[state]) continue;
    if (state != automaton.start()) inner.insert(state);
    for (const State target : automaton.successors(state)) {
      if (!structure.is_useful[target]) continue;

      const Elimination::Label step{Gecode::REG(automaton.symbol(target)), 1};
      graph.connect(state, target, step);
      if (automaton.ending(target) > 0) graph.connect(state, sink, step);
    }
  }
  // No REG is empty, but one can ask for a token that there is not.
  return graph.reduce(inner, automaton.start(), sink).value_or(Gecode::REG(unknown_token));
}

}  // namespace maxorder
