#pragma once

// What a backward message is, and the numbers that it is made of.

#include <limits>
#include <memory>
#include <type_traits>
#include <vector>

#include "src/inference/draw.hpp"
#include "src/inference/sweep.hpp"
#include "src/support/lazy.hpp"
#include "src/support/recurrence.hpp"

namespace maxorder {

struct OutOfRange {};

/// Throws OutOfRange if a value that stands for more than zero comes near underflow as a `Number`.
template <class Number>
void require_range(const auto& positive) {
  if constexpr (!std::is_same_v<Number, Wide>)
    if (positive < 4.0 * std::numeric_limits<Number>::min()) throw OutOfRange();
}

/// Calls `work` with the semiring over `Narrow`, and again over `Wide` if that was not enough.
template <template <class> class Semiring, class Narrow>
auto in_range(const auto& work) {
  try {
    return work(Semiring<Narrow>());
  } catch (const OutOfRange&) {
    return work(Semiring<Wide>());
  }
}

template <class Number>
struct SumProduct {
  using Value = Number;
  using Weight = std::conditional_t<std::is_same_v<Number, Wide>, Wide, double>;
  static constexpr bool keeps_probabilities = true;
  static Weight lift(double weight) { return weight; }
  Value operator()(Value a, Value b) const { return a + b; }
};

template <class Number>
struct MaxProduct : SumProduct<Number> {
  Number operator()(Number a, Number b) const { return std::max(a, b); }
};

/// What a stage's moves lead to: all that is needed to weigh the next token.
template <class Semiring>
struct Outlook {
  using Weight = Semiring::Weight;
  using Input = Sweep<Semiring>::Input;

  /// The weight of entering `target` by one move and finishing, over `unit`.
  static Weight weigh(const States& states, const Input& input, State target) {
    const double weight = (*input.weights)(states.symbol[target]);
    if (weight == 0 || !permits(states, input.copying, target)) return {};
    return input.gain * weight * static_cast<Weight>((*input.next)[target]);
  }

  Weight weigh(const States& states, State target) const {
    Weight sum{};
    if (target < states.size())
      for_each_move(states, target, [&](auto /*move*/, Weight weight) { sum = sum + weight; });
    return sum;
  }

  /// Calls `visit(move, weight)` for at least each move by which `target` can be entered.
  void for_each_move(const States& states, State target, const auto& visit) const {
    if (routes) {
      for (const auto [weight, move] : routes->of(states.symbol[target]))
        visit(move, inputs[move].gain * weight * static_cast<Weight>((*inputs[move].next)[target]));
    } else {
      for (std::size_t move = 0; move < inputs.size(); ++move) visit(move, weigh(states, inputs[move], target));
    }
  }

  /// Most stages have one move, or one to go on and one to end.
  [[gnu::always_inline]] void prefetch(State target) const {
    inputs.front().next->prefetch(target);
    if (!is_plain) inputs.back().next->prefetch(target);
  }

  Wide unit;
  bool is_plain = false;      ///< One move, which weighs every token the same.
  bool is_bounded = false;    ///< No longer context weighs more than a shorter one, as it can while a copy is owed.
  std::vector<Input> inputs;  ///< By move.
  std::shared_ptr<const Routes> routes;                                        ///< May be null.
  std::vector<std::shared_ptr<const Layer<typename Semiring::Value>>> layers;  ///< Keeps the inputs alive.
  Lazy<Proposals> proposals;
};

template <class Semiring>
struct Orbit;

template <class Semiring>
struct Message {
  std::shared_ptr<const Layer<typename Semiring::Value>> layer;
  Wide scale;  ///< True values are the layer's times this.
  Wide least;  ///< Of the layer's values above zero.
  Wide greatest;
  std::shared_ptr<const Outlook<Semiring>> outlook;

  // For `orbit.hpp`.
  struct Shape {
    std::shared_ptr<const Layer<typename Semiring::Value>> layer;
    Wide greatest;
  };
  Recurrence<Shape, 1> shapes;  ///< Until there is an orbit. Comparing with more than one costs more than it saves.
  std::shared_ptr<const Orbit<Semiring>> orbit;
  std::size_t steps = 0;  ///< Along the orbit.
  Wide gained = 1;        ///< In the rounds so far.

  Wide at(State state) const { return scale * Wide((*layer)[state]); }
};

}  // namespace maxorder
