#include "propagators/cost_table.hpp"

#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

constexpr auto hull = [](Costs a, Costs b) { return Costs::hull(a, b); };

Costs cost_of(double probability) {
  return probability > 0 ? Costs::exactly(static_cast<int>(std::lround(-units_a_nat * std::log(probability))))
                         : Costs();
}

/// By token, whether a variable can be it.
std::vector<std::uint8_t> flags_of(View variable, std::size_t tokens) {
  std::vector<std::uint8_t> flags(tokens);
  for (Gecode::Int::ViewRanges<View> range(variable); range(); ++range)
    std::fill(flags.begin() + range.min(), flags.begin() + range.max() + 1, 1);
  return flags;
}

}  // namespace

Prices::Prices(Automaton priced, int length, std::vector<int> token_tolls)
    : automaton(std::move(priced)), tolls(std::move(token_tolls)) {
  int dearest = 0;
  for (const Step& step : states.steps) {
    entering.push_back(cost_of(step.probability));
    ending.push_back(cost_of(step.ending));
    dearest = std::max({dearest, entering.back().most, ending.back().most});
  }
  if (!tolls.empty()) dearest += std::ranges::max(tolls);
  if ((length + 1.0) * dearest >= Costs::beyond)
    refuse<LimitError>("the cost of {} tokens might not fit in a variable; this corpus allows {}", length,
                       Costs::beyond / dearest - 2);
}

CostTable::CostTable(std::shared_ptr<const Prices> prices, int length)
    : prices_(std::move(prices)), columns_(static_cast<std::size_t>(length)) {}

Costs CostTable::through(const Views& x, State state) const {
  const Costs entering = prices_->of_entering(state);
  if (entering.is_empty()) return entering;
  if (x.size() == 1) return entering + prices_->of_ending(state);
  return is_made() ? (*columns_[first(x)].costs)[state] : Costs{entering.least, Costs::beyond};
}

int CostTable::stale_layers(const Views& x) const {
  if (!is_made()) return x.size();
  for (int count = x.size(); count > 1; --count)
    if (x[count - 1].size() < columns_[first(x) + static_cast<std::size_t>(count) - 1].tokens) return count;
  return 0;
}

CostTable CostTable::revised(const Views& x) const {
  CostTable table = *this;
  Buffer<Costs> slots(prices_->automaton.circuit().slots());
  for (int i = stale_layers(x); i-- > 0;) {
    checkpoint();
    const std::size_t column = first(x) + static_cast<std::size_t>(i);
    table.columns_[column] = {std::make_shared<Layer<Costs>>(table.layer_at(column, x[i], slots)), x[i].size()};
  }
  return table;
}

// The slots may hold what an earlier layer left there. Only states that cannot stand at this position read that.
Layer<Costs> CostTable::layer_at(std::size_t column, View variable, Buffer<Costs>& slots) const {
  const States& states = prices_->states;
  const Circuit& circuit = prices_->automaton.circuit();
  Layer<Costs> layer(states.window(column + 1, column + 1));
  const bool is_last = column + 1 == columns_.size();
  if (!is_last) {
    const Layer<Costs>& next = *columns_[column + 1].costs;
    next.window.for_each_stretch(0, next.window.size(), [&](State index, State state, State count) {
      std::copy_n(&next.values[index], count, &slots[state]);
    });
    circuit.add_up(layer.window, slots.data(), hull);
  }
  const std::vector<std::uint8_t> is_allowed = flags_of(variable, prices_->automaton.vocabulary().size());
  in_pieces(layer.window.size(), state_grain, [&](State from, State to) {
    for (State index = from; index < to; ++index) {
      const State state = layer.window.state(index);
      if (!states.is_live(state) || is_allowed[static_cast<std::size_t>(states.symbol[state])] == 0) continue;
      const auto [a, b] = circuit.totals[state];
      layer.values[index] =
          prices_->of_entering(state) + (is_last ? prices_->of_ending(state) : hull(slots[a], slots[b]));
    }
  });
  return layer;
}

std::vector<Sequence> CostTable::supports(const Views& x, State state, Costs spent, Costs wanted) const {
  const States& states = prices_->states;
  const Circuit& circuit = prices_->automaton.circuit();
  const std::size_t tokens = prices_->automaton.vocabulary().size();
  std::vector<Sequence> supported;
  Buffer<std::pair<State, Costs>> reached{{state, spent}};
  Buffer<Costs> slots;
  for (std::size_t column = first(x); column < columns_.size(); ++column) {
    checkpoint();
    slots.assign(circuit.slots(), Costs());
    for (const auto& [from, so_far] : reached)
      for (const Slot slot : {circuit.totals[from].a, circuit.totals[from].b}) slots[slot] = hull(slots[slot], so_far);
    circuit.hand_down(states.window(column, column), slots.data(), hull);

    reached.clear();
    const Layer<Costs>& layer = *columns_[column].costs;
    const std::vector<std::uint8_t> is_allowed = flags_of(x[static_cast<int>(supported.size())], tokens);
    std::vector<std::uint8_t> is_supported(tokens);
    for (State index = 0; index < layer.window.size(); ++index) {
      const State to = layer.window.state(index);
      if (!(slots[to] + layer.values[index]).meets(wanted)) continue;
      const auto token = static_cast<std::size_t>(states.symbol[to]);
      if (is_allowed[token] == 0) continue;
      is_supported[token] = 1;
      reached.emplace_back(to, slots[to] + prices_->of_entering(to));
    }
    Sequence& own = supported.emplace_back();
    for (std::size_t token = 0; token < tokens; ++token)
      if (is_supported[token] != 0) own.push_back(static_cast<Token>(token));
  }
  return supported;
}

}  // namespace maxorder
