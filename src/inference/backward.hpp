#pragma once

// Backward messages as real numbers.
//
// Each layer has its own scale, so a long sequence does not underflow. The states of one layer can still differ by
// more than a float or a double holds. Every step checks for that beforehand and throws `OutOfRange`, upon which the
// caller starts again with `Wide` numbers. So a message is zero only if there is no way to finish.

#include <limits>
#include <memory>
#include <mutex>
#include <type_traits>
#include <vector>

#include "maxorder/inference/sweep.hpp"
#include "maxorder/support/lazy.hpp"
#include "maxorder/support/wide.hpp"

namespace maxorder {

struct OutOfRange {};

template <class Number>
struct SumProduct {
  using Value = Number;
  using Weight = std::conditional_t<std::is_same_v<Number, Wide>, Wide, double>;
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
  using Weight = typename Semiring::Weight;
  using Input = typename Sweep<Semiring>::Input;

  /// The weight of entering `target` by one move and finishing, over `unit`.
  static Weight weigh(const States& states, const Input& input, State target) {
    const double weight = (*input.weights)(states.symbol[target]);
    if (weight == 0 || !permits(states, input.copying, target)) return {};
    return input.gain * weight * static_cast<Weight>((*input.next)[target]);
  }

  Weight weigh(const States& states, State target) const {
    Weight sum{};
    if (target < states.size())
      for (const Input& input : inputs) sum = sum + weigh(states, input, target);
    return sum;
  }

  Window targets;
  Wide unit;
  std::vector<Input> inputs;                                                   ///< By move.
  std::vector<std::shared_ptr<const Layer<typename Semiring::Value>>> layers;  ///< Keeps the inputs alive.
  Lazy<Buffer<Weight>> cumulative;                                             ///< The sampler's tables.
};

template <class Semiring>
struct Message {
  std::shared_ptr<const Layer<typename Semiring::Value>> layer;
  Wide scale;  ///< True values are the layer's times this.
  Wide least;  ///< Of the layer's values above zero.
  Wide greatest;
  Wide growth;  ///< If not zero, the next stage's message times this is this one, to within rounding.
  std::shared_ptr<const Outlook<Semiring>> outlook;

  Wide at(State state) const { return scale * Wide((*layer)[state]); }
};

template <class Semiring>
class Backward {
 public:
  using Value = typename Semiring::Value;
  using Weight = typename Semiring::Weight;

  Backward(const Automaton& automaton, const Plan& plan)
      : states_(automaton.states()), plan_(plan), sweep_(automaton, Semiring()) {
    for (const Step& step : std::span(states_.steps).subspan(1)) {
      least_step_ = std::min(least_step_, step.probability);
      if (step.ending > 0) least_ending_ = std::min(least_ending_, step.ending);
    }
    require_range(least_step_);
  }

  /// `known(stage)` gives the message of an earlier stage.
  template <class Known>
  Message<Semiring> compute(std::uint32_t index, const Known& known) {
    const Plan::Stage& stage = plan_.stages[index];
    const Window window = window_of(states_, stage);
    if (index == Plan::end) {
      require_range(Wide(ceiling) * least_step_ * least_ending_);
      return measure(sweep_.ending(window, ceiling), 1 / ceiling);
    }

    // Far from both ends, messages settle into multiples of each other, and one layer serves them all.
    const Message<Semiring>& next = known(stage.moves[0].next);
    const bool repeats = repeats_next(stage, window);
    if (repeats && next.growth > 0) {
      Message<Semiring> message = next;
      message.scale = next.scale * next.growth;
      return message;
    }
    auto outlook = look_ahead(stage, window, known);
    Message<Semiring> message = measure(sweep_.step(window, outlook->inputs), outlook->unit);
    message.outlook = std::move(outlook);
    if (repeats && is_multiple(message, next))
      message.growth = message.scale * message.greatest / (next.scale * next.greatest);
    return message;
  }

 private:
  static constexpr bool is_wide = std::is_same_v<Value, Wide>;
  /// Where the greatest input is put: sums have room above it, and small values have most of the range below.
  static constexpr double ceiling = 0x1p90;

  static void require_range(Wide least) {
    if constexpr (!is_wide)
      if (least < Wide(4.0 * std::numeric_limits<Value>::min())) throw OutOfRange();
  }

  bool repeats_next(const Plan::Stage& stage, const Window& window) const {
    const Plan::Move& move = stage.moves[0];
    const auto& next_moves = plan_.stages[move.next].moves;
    const Window next_window = window_of(states_, plan_.stages[move.next]);
    return stage.moves.size() == 1 && next_moves.size() == 1 && next_moves[0].weights == move.weights &&
           next_moves[0].copying == move.copying && window.holds_same(next_window) &&
           window_after(states_, window).holds_same(window_after(states_, next_window));
  }

  template <class Known>
  std::shared_ptr<Outlook<Semiring>> look_ahead(const Plan::Stage& stage, const Window& window, const Known& known) {
    auto outlook = std::make_shared<Outlook<Semiring>>();
    outlook->targets = window_after(states_, window);
    for (const Plan::Move& move : stage.moves) {
      const auto& next = known(move.next);
      const double heaviest = plan_.weights[move.weights].heaviest();
      outlook->unit = std::max(outlook->unit, next.scale * next.greatest * heaviest / ceiling);
    }
    for (const Plan::Move& move : stage.moves) {
      const auto& next = known(move.next);
      const Wide gain = next.greatest > 0 ? next.scale / outlook->unit : Wide();
      if (gain > 0) {
        const double lightest = plan_.weights[move.weights].lightest();
        const double heaviest = plan_.weights[move.weights].heaviest();
        require_range(gain * lightest * next.least * least_step_);
        if (!is_wide && (std::min(gain, gain * lightest) < 1e-300 || std::max(gain, gain * heaviest) > 1e300))
          throw OutOfRange();
      }
      outlook->inputs.push_back(
          {next.layer.get(), &plan_.weights[move.weights], move.copying, static_cast<Weight>(gain)});
      outlook->layers.push_back(next.layer);
    }
    return outlook;
  }

  static Message<Semiring> measure(Layer<Value> layer, Wide scale) {
    Message<Semiring> message;
    std::mutex mutex;
    in_parallel(std::size_t{0}, layer.values.size(), 4 * state_grain, [&](std::size_t from, std::size_t to) {
      const auto [least, greatest] = positive_range(std::span(layer.values).subspan(from, to - from));
      const std::lock_guard lock(mutex);
      if (greatest > 0 && (message.greatest == 0 || least < message.least)) message.least = least;
      message.greatest = std::max(message.greatest, greatest);
    });
    message.layer = std::make_shared<Layer<Value>>(std::move(layer));
    message.scale = scale;
    return message;
  }

  static std::pair<Wide, Wide> positive_range(std::span<const Value> values) {
    if constexpr (is_wide) {
      Wide greatest;
      for (const Wide value : values) greatest = std::max(greatest, value);
      return {greatest, greatest};  // the least does not matter where nothing underflows
    } else {
      // Such numbers order as their bits do, which the compiler will compare in vectors. Zero wraps round to the top.
      using Bits = std::conditional_t<sizeof(Value) == 4, std::int32_t, std::int64_t>;
      constexpr Bits top = std::numeric_limits<Bits>::max();
      Bits least = top;
      Bits greatest = 0;
      for (const Value value : values) {
        least = std::min(least, (std::bit_cast<Bits>(value) - 1) & top);
        greatest = std::max(greatest, std::bit_cast<Bits>(value));
      }
      if (greatest == 0) return {};
      return {std::bit_cast<Value>(least + 1), std::bit_cast<Value>(greatest)};
    }
  }

  static bool is_multiple(const Message<Semiring>& a, const Message<Semiring>& b) {
    if (a.greatest == 0 || b.greatest == 0) return false;
    constexpr double slack = 1 + 8 * (is_wide ? 0x1p-52 : std::is_same_v<Value, float> ? 0x1p-23 : 0x1p-52);
    const auto ratio = static_cast<Weight>(a.greatest / b.greatest);
    return std::ranges::equal(a.layer->values, b.layer->values,
                              [&](Weight x, Weight y) { return x <= y * ratio * slack && y * ratio <= x * slack; });
  }

  const States& states_;
  const Plan& plan_;
  Sweep<Semiring> sweep_;
  double least_step_ = 1;
  double least_ending_ = 1;
};

/// Calls `work` with the semiring over `Narrow`, and again over `Wide` if that was not enough.
template <template <class> class Semiring, class Narrow, class Work>
auto in_range(const Work& work) {
  try {
    return work(Semiring<Narrow>());
  } catch (const OutOfRange&) {
    return work(Semiring<Wide>());
  }
}

}  // namespace maxorder
