#pragma once

// Backward messages as real numbers.
//
// Each layer has its own scale, so a long sequence does not underflow. The states of one layer can still differ by
// more than a float or a double holds, as when some lead only into a loop that is less likely than the rest. Such tiny
// values are raised to a floor. A bound on what that adds, or else a second pass that drops them instead, shows whether
// it mattered. If it did, or if a step could underflow all the same, `OutOfRange` is thrown and the caller starts again
// with `Wide` numbers. So a message is zero only if there is no way to finish.
//
// Errors add up along the sequence: that of rounding at each stage, and that of reusing a message at each round. So
// both are held to a share of what the whole length may have.

#include <limits>
#include <memory>
#include <mutex>
#include <type_traits>
#include <vector>

#include "maxorder/inference/draw.hpp"
#include "maxorder/inference/range.hpp"
#include "maxorder/inference/sweep.hpp"
#include "maxorder/support/lazy.hpp"
#include "maxorder/support/wide.hpp"

namespace maxorder {

struct OutOfRange {};

/// What becomes of a value far below the greatest of its layer.
enum class Tiny { kept, raised, dropped };

/// The most by which messages may misjudge the weight of a sample, of any length, as a share of it.
inline constexpr double sampling_error = 1e-3;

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

  Wide unit;
  bool is_plain = false;      ///< One move, which weighs every token the same.
  bool is_bounded = false;    ///< No longer context weighs more than a shorter one, as it can while a copy is owed.
  std::vector<Input> inputs;  ///< By move.
  std::vector<std::shared_ptr<const Layer<typename Semiring::Value>>> layers;  ///< Keeps the inputs alive.
  Lazy<std::unique_ptr<Proposals>> proposals;
};

template <class Semiring>
struct Message {
  std::shared_ptr<const Layer<typename Semiring::Value>> layer;
  Wide scale;  ///< True values are the layer's times this.
  Wide least;  ///< Of the layer's values above zero.
  Wide greatest;
  std::shared_ptr<const Outlook<Semiring>> outlook;

  // Far from both ends, messages settle into multiples of a few, which come round in turn and then serve for all. That
  // is found by comparing each with an earlier one, the anchor, which moves on after ever longer spans (Brent, 1980).
  struct Orbit {
    std::vector<Message> messages;
    Wide growth;  ///< In one round.
  };
  std::shared_ptr<const Layer<typename Semiring::Value>> anchor;
  Wide anchor_greatest;
  std::size_t span = 0;
  std::size_t steps = 0;  ///< From the anchor, or along the orbit.
  std::shared_ptr<const Orbit> orbit;
  Wide gained = 1;  ///< In the rounds so far.

  Wide at(State state) const { return scale * Wide((*layer)[state]); }
};

template <class Semiring>
class Backward {
 public:
  using Value = typename Semiring::Value;
  using Weight = typename Semiring::Weight;

  /// How far two passes may differ at each stage.
  static constexpr double rounding = 8 * (std::is_same_v<Value, float> ? 0x1p-23 : 0x1p-52);

  /// Messages are reused where that adds no more than `error` over the whole plan, or than rounding does.
  Backward(const Automaton& automaton, const Plan& plan, Tiny tiny, double error = 0)
      : states_(automaton.states()),
        plan_(plan),
        tiny_(tiny),
        error_(error),
        floor_share_(error > 0 ? sampling_floor : finest_floor),
        drift_(std::max(rounding, error / 2 / static_cast<double>(plan.longest()))),
        tokens_(static_cast<double>(automaton.vocabulary().size())),
        excess_(plan.stages.size()),
        sweep_(automaton, Semiring()) {
    for (const Step& step : states_.steps) {
      if (step.probability > 0) least_step_ = std::min(least_step_, step.probability);
      if (step.ending > 0) least_ending_ = std::min(least_ending_, step.ending);
    }
    require_range(least_step_);
  }

  double error() const { return error_; }
  /// How far a message may lie from one that stands in for it.
  double drift() const { return drift_; }

  /// Whether raised values cannot have added more than `drift` to the mass of a stage's state.
  bool vouches_for(std::uint32_t stage, Wide mass) const {
    return !has_raised_ || mass == 0 || (Semiring::keeps_probabilities && excess_[stage] <= mass * drift_);
  }

  /// `known(stage)` gives the message of an earlier stage.
  template <class Known>
  Message<Semiring> compute(std::uint32_t index, const Known& known) {
    Message<Semiring> message = work_out(index, known);
    // A row has at most every token, each raised by at most the floor, and its probabilities sum to at most 1.
    Wide excess = has_raised_ ? message.scale * message.greatest * floor_share_ * tokens_ : Wide();
    for (const Plan::Move& move : plan_.stages[index].moves)
      excess = excess + excess_[move.next] * plan_.weights[move.weights].heaviest();
    excess_[index] = excess;
    return message;
  }

 private:
  static constexpr std::size_t longest_orbit = 128;
  static constexpr bool is_wide = std::is_same_v<Value, Wide>;
  /// Where the greatest input is put: sums have room above it, and small values have most of the range below.
  static constexpr double ceiling = 0x1p90;
  /// Shares of a layer's greatest value. Messages settle only once the states that fall behind have reached the floor.
  static constexpr double finest_floor = std::is_same_v<Value, float> ? 0x1p-120 : 0x1p-600;
  static constexpr double sampling_floor = std::is_same_v<Value, float> ? 0x1p-120 : 0x1p-80;

  template <class Known>
  Message<Semiring> work_out(std::uint32_t index, const Known& known) {
    const Plan::Stage& stage = plan_.stages[index];
    const Window window = window_of(states_, stage);
    if (index == Plan::end) {
      require_range(Wide(ceiling) * least_step_ * least_ending_);
      return measure([&](const auto& inspect) { return sweep_.ending(window, ceiling, inspect); }, 1 / ceiling);
    }

    const Message<Semiring>& next = known(stage.moves[0].next);
    const bool repeats = repeats_next(stage, window);
    if (repeats && next.orbit) return go_round(next);
    Message<Semiring> message = step(stage, window, known);
    if (!repeats) return message;
    if (next.anchor && is_multiple(message, *next.anchor, next.anchor_greatest)) {
      message.orbit = trace_orbit(stage, window, message, next.steps + 1);
    } else if (next.steps + 1 < next.span) {
      std::tie(message.anchor, message.anchor_greatest, message.span, message.steps) =
          std::tuple(next.anchor, next.anchor_greatest, next.span, next.steps + 1);
    } else {
      std::tie(message.anchor, message.anchor_greatest, message.span) =
          std::tuple(message.layer, message.greatest, std::min(next.span + next.span / 2 + 1, longest_orbit));
    }
    return message;
  }

  static void require_range(Wide least) {
    if constexpr (!is_wide)
      if (least < Wide(4.0 * std::numeric_limits<Value>::min())) throw OutOfRange();
  }

  template <class Known>
  Message<Semiring> step(const Plan::Stage& stage, const Window& window, const Known& known) {
    auto outlook = look_ahead(stage, known);
    Message<Semiring> message =
        measure([&](const auto& inspect) { return sweep_.step(window, outlook->inputs, inspect); }, outlook->unit);
    message.outlook = std::move(outlook);
    return message;
  }

  auto trace_orbit(const Plan::Stage& stage, const Window& window, const Message<Semiring>& first, std::size_t period) {
    auto orbit = std::make_shared<typename Message<Semiring>::Orbit>();
    for (auto& messages = orbit->messages; messages.size() < period;)
      messages.push_back(step(
          stage,
          window, [&](std::uint32_t /*next*/) -> const auto& { return messages.empty() ? first : messages.back(); }));
    orbit->growth = orbit->messages.back().scale * orbit->messages.back().greatest / (first.scale * first.greatest);
    return orbit;
  }

  static Message<Semiring> go_round(const Message<Semiring>& next) {
    const auto& [messages, growth] = *next.orbit;
    const bool is_new_round = next.steps == messages.size();
    Message<Semiring> message = messages[is_new_round ? 0 : next.steps];
    message.orbit = next.orbit;
    message.steps = is_new_round ? 1 : next.steps + 1;
    message.gained = is_new_round ? next.gained * growth : next.gained;
    message.scale = message.scale * message.gained;
    return message;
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
  std::shared_ptr<Outlook<Semiring>> look_ahead(const Plan::Stage& stage, const Known& known) {
    auto outlook = std::make_shared<Outlook<Semiring>>();
    outlook->is_bounded = stage.moves[0].copying == Copying::either;
    outlook->is_plain = outlook->is_bounded && stage.moves.size() == 1 && stage.moves[0].weights == Plan::unweighted;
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

  template <class MakeLayer>
  Message<Semiring> measure(const MakeLayer& make_layer, Wide scale) {
    Message<Semiring> message;
    std::mutex mutex;
    Layer<Value> layer = make_layer([&](std::span<const Value> values) {
      const auto [least, greatest] = positive_range(values);
      const std::lock_guard lock(mutex);
      if (greatest > 0 && (message.greatest == 0 || least < message.least)) message.least = least;
      message.greatest = std::max(message.greatest, greatest);
    });
    const Wide floor = message.greatest * floor_share_;
    if (!is_wide && tiny_ != Tiny::kept && message.least < floor) {
      const auto least = static_cast<Value>(static_cast<double>(message.least = floor));
      const Value instead = tiny_ == Tiny::raised ? least : Value{};
      for (Value& value : layer.values) value = value < least && value > Value{} ? instead : value;
      has_raised_ = true;
    }
    message.layer = std::make_shared<Layer<Value>>(std::move(layer));
    message.scale = scale;
    return message;
  }

  bool is_multiple(const Message<Semiring>& a, const Layer<Value>& b, Wide b_greatest) const {
    if (a.greatest == 0 || b_greatest == 0) return false;
    const double slack = 1 + drift_;
    const auto ratio = static_cast<Weight>(a.greatest / b_greatest);
    return std::ranges::equal(a.layer->values, b.values,
                              [&](Weight x, Weight y) { return x <= y * ratio * slack && y * ratio <= x * slack; });
  }

  const States& states_;
  const Plan& plan_;
  Tiny tiny_;
  double error_;
  double floor_share_;
  double drift_;
  double tokens_;
  bool has_raised_ = false;
  std::vector<Wide> excess_;  // by stage: the most that raised values add to a sum over a row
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
