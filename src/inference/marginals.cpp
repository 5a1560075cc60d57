// The forward pass carries the probability that an exact sample stands in each state. It runs the circuit backwards:
// a state's probability, over the sum of its successors' messages, is handed down to each of them.

#include "maxorder/inference/marginals.hpp"

#include "src/inference/countable.hpp"
#include "src/inference/messages.hpp"

namespace maxorder {
namespace {

template <class Semiring>
class Forward {
 public:
  using Number = Semiring::Value;

  Forward(const Automaton& automaton, const Plan& plan) : automaton_(automaton), plan_(plan) {}

  std::vector<std::vector<Marginal>> run() {
    Wide mass;
    for (const Plan::Start& start : plan_.starts) mass = mass + messages_.mass(start);
    if (mass == 0) throw NoSolution();
    for (const Plan::Start& start : plan_.starts) {
      const Wide share = messages_.mass(start) / mass;
      if (share > 0) require_range<Number>(share);
      later(start.stage, states_.window(0, 0)).values[0] = static_cast<Number>(share);
    }

    std::vector<std::vector<Marginal>> result;
    for (std::size_t position = 0; later_.erase(Plan::end), !later_.empty(); ++position) {
      checkpoint("working out the marginals", position, plan_.longest());
      by_token_.assign(automaton_.vocabulary().size(), Number());
      const auto current = std::exchange(later_, {});
      for (const auto& [stage, layer] : current) advance(stage, layer);
      std::vector<Marginal> row;
      for (std::size_t i = 0; i < by_token_.size(); ++i)
        if (by_token_[i] > 0)
          row.push_back({static_cast<Token>(i), std::max(static_cast<double>(by_token_[i]), 0x1p-1022)});
      if (row.empty()) break;
      std::ranges::stable_sort(row, std::greater(), &Marginal::probability);
      result.push_back(std::move(row));
    }
    return result;
  }

 private:
  void advance(std::uint32_t stage, const Layer<Number>& here) {
    const auto block = messages_.block(stage);
    const Message<Semiring>& message = (*block)[stage];
    const Circuit& circuit = automaton_.circuit();
    slots_.assign(circuit.slots(), Number());
    for (State i = 0; i < here.window.size(); ++i) {
      if (here.values[i] == Number()) continue;
      const State state = here.window.state(i);
      const Number share = here.values[i] * (states_.probability(state) / (*message.layer)[state]);
      require_range<Number>(share);
      for (const Slot slot : {circuit.totals[state].a, circuit.totals[state].b}) slots_[slot] = slots_[slot] + share;
    }
    circuit.hand_down(here.window, slots_.data(), std::plus<>());

    const Window targets = window_after(states_, here.window);
    for (std::size_t move = 0; const auto& input : message.outlook->inputs) {
      Layer<Number>& next = later(plan_.stages[stage].moves[move++].next, targets);
      for (State i = 0; i < targets.size(); ++i) {
        const State target = targets.state(i);
        if (slots_[target] == Number()) continue;
        const Number weight = Outlook<Semiring>::weigh(states_, input, target);
        const Number probability = slots_[target] * weight;
        if (weight > 0) require_range<Number>(probability);
        next.values[i] = next.values[i] + probability;
        Number& sum = by_token_[static_cast<std::size_t>(states_.symbol[target])];
        sum = sum + probability;
      }
    }
  }

  Layer<Number>& later(std::uint32_t stage, const Window& window) {
    const auto [entry, is_new] = later_.try_emplace(stage, window);
    if (is_new) std::ranges::fill(entry->second.values, Number());
    return entry->second;
  }

  const Automaton& automaton_;
  const States& states_ = automaton_.states();
  const Plan& plan_;
  Messages<Semiring> messages_{automaton_, plan_, /*keep_all=*/true, Tiny::kept};
  std::map<std::uint32_t, Layer<Number>, std::greater<>> later_;  // by stage, at the next position
  std::vector<Number> by_token_;
  Buffer<Number> slots_;
};

}  // namespace

std::vector<std::vector<Marginal>> marginals(const Automaton& automaton, const Constraints& constraints) {
  const Plan plan = whole_plan(automaton, constraints);
  require_memory(16.0 * constraints.unary.max_length() * static_cast<double>(automaton.vocabulary().size()),
                 "a marginal for every token and position");
  return in_range<SumProduct, double>(
      [&]<class Semiring>(Semiring) { return Forward<Semiring>(automaton, plan).run(); });
}

}  // namespace maxorder
