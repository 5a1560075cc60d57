#pragma once

// Backward messages as real numbers, one stage at a time.
//
// Each layer has its own scale, so a long sequence does not underflow. If a step could underflow all the same, or if
// the floor of `floor.hpp` mattered, `OutOfRange` is thrown and the caller starts again with `Wide` numbers. So a
// message is zero only if there is no way to finish.
//
// Errors add up along the sequence: that of rounding at each stage, and that of reusing a message at each round of
// `orbit.hpp`. So both are held to a share of what the whole length may have.

#include <mutex>

#include "src/inference/floor.hpp"
#include "src/inference/orbit.hpp"

namespace maxorder {

/// The most by which messages may misjudge the weight of a sample, of any length, as a share of it.
inline constexpr double sampling_error = 1e-3;

template <class Semiring>
class Backward {
 public:
  using Value = Semiring::Value;
  using Weight = Semiring::Weight;

  /// How far two passes may differ at each stage.
  static constexpr double rounding = 8 * (std::is_same_v<Value, float> ? 0x1p-23 : 0x1p-52);

  /// Messages are reused where that adds no more than `error` over the whole plan, or than rounding does.
  Backward(const Automaton& automaton, const Plan& plan, Tiny tiny, double error = 0)
      : states_(automaton.states()),
        plan_(plan),
        error_(error),
        floor_(plan, automaton.vocabulary().size(), tiny, error > 0),
        sweep_(automaton, Semiring()) {
    for (const Step& step : states_.steps) {
      if (step.probability > 0) least_step_ = std::min(least_step_, step.probability);
      if (step.ending > 0) least_ending_ = std::min(least_ending_, step.ending);
    }
    require_range<Value>(least_step_);
  }

  double error() const { return error_; }
  /// How far a message may lie from one that stands in for it.
  double drift() const { return drift_; }

  /// Whether raised values cannot have added more than `drift` to the mass of a stage's state.
  bool vouches_for(std::uint32_t stage, Wide mass) const {
    return !floor_.is_reached() || mass == 0 ||
           (Semiring::keeps_probabilities && floor_.excess(stage) <= mass * drift_);
  }

  /// `known(stage)` gives the message of an earlier stage.
  Message<Semiring> compute(std::uint32_t index, const auto& known) {
    checkpoint("passing messages", index, plan_.stages.size());
    Message<Semiring> message = work_out(index, known);
    floor_.bound(index, message.scale * message.greatest);
    return message;
  }

 private:
  /// Where the greatest input is put: sums have room above it, and small values have most of the range below.
  static constexpr double ceiling = 0x1p90;

  Message<Semiring> work_out(std::uint32_t index, const auto& known) {
    const Plan::Stage& stage = plan_.stages[index];
    const Window window = window_of(states_, stage);
    if (index == Plan::end) {
      require_range<Value>(Wide(ceiling) * least_step_ * least_ending_);
      return measure([&](const auto& inspect) { return sweep_.ending(window, ceiling, inspect); }, 1 / ceiling);
    }

    if (!repeats_next(stage, window)) return step(stage, window, known);
    const auto step_from = [&](const auto& next) {
      return step(stage, window, [&](auto /*stage*/) { return std::cref(next); });
    };
    return Orbit<Semiring>::before(known(stage.moves[0].next), step_from, drift_);
  }

  Message<Semiring> step(const Plan::Stage& stage, const Window& window, const auto& known) {
    auto outlook = look_ahead(stage, known);
    Message<Semiring> message =
        measure([&](const auto& inspect) { return sweep_.step(window, outlook->inputs, inspect); }, outlook->unit);
    message.outlook = std::move(outlook);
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

  std::shared_ptr<Outlook<Semiring>> look_ahead(const Plan::Stage& stage, const auto& known) {
    auto outlook = std::make_shared<Outlook<Semiring>>();
    outlook->is_bounded = stage.moves[0].copying == Copying::either;
    outlook->is_plain = outlook->is_bounded && stage.moves.size() == 1 && stage.moves[0].weights == Plan::unweighted;
    for (const Plan::Move& move : stage.moves) {
      const Message<Semiring>& next = known(move.next);
      const double heaviest = plan_.weights[move.weights].heaviest();
      outlook->unit = std::max(outlook->unit, next.scale * next.greatest * heaviest / ceiling);
    }
    for (const Plan::Move& move : stage.moves) {
      const Message<Semiring>& next = known(move.next);
      const Wide gain = next.greatest > 0 ? next.scale / outlook->unit : Wide();
      const WeightTable& weights = plan_.weights[move.weights];
      if (gain > 0) require_range<Value>(gain * weights.lightest() * next.least * least_step_);
      if (gain > 0 && !std::is_same_v<Value, Wide> &&
          (std::min(gain, gain * weights.lightest()) < 1e-300 || std::max(gain, gain * weights.heaviest()) > 1e300))
        throw OutOfRange();
      outlook->inputs.push_back({next.layer.get(), &weights, move.copying, static_cast<Weight>(gain)});
      outlook->layers.push_back(next.layer);
    }
    outlook->routes = sweep_.routes_for(outlook->inputs);
    return outlook;
  }

  Message<Semiring> measure(const auto& make_layer, Wide scale) {
    Message<Semiring> message;
    std::mutex mutex;
    Layer<Value> layer = make_layer([&](std::span<const Value> values) {
      const auto [least, greatest] = positive_range(values);
      const std::scoped_lock lock(mutex);
      if (greatest > 0 && (message.greatest == 0 || least < message.least)) message.least = least;
      message.greatest = std::max(message.greatest, greatest);
    });
    message.least = floor_.apply(layer.values, message.least, message.greatest);
    message.layer = std::make_shared<Layer<Value>>(std::move(layer));
    message.scale = scale;
    return message;
  }

  const States& states_;
  const Plan& plan_;
  double error_;
  double drift_ = std::max(rounding, error_ / 2 / static_cast<double>(plan_.longest()));
  Floor<Value> floor_;
  Sweep<Semiring> sweep_;
  double least_step_ = 1;
  double least_ending_ = 1;
};

}  // namespace maxorder
