#pragma once

// Far from both ends, messages settle into multiples of a few, which come round in turn and then serve for all. That is
// found by comparing each with an earlier one, the anchor, which moves on after ever longer spans (Brent, 1980).

#include "src/inference/message.hpp"

namespace maxorder {

template <class Semiring>
struct Orbit {
  using Message = maxorder::Message<Semiring>;
  static constexpr std::size_t longest = 128;

  /// The message before `next`, at a stage that repeats the next one. `step` works that out from any message. One may
  /// stand in for another if they differ by no more than `drift`.
  static Message before(const Message& next, const auto& step, double drift) {
    if (next.orbit) return go_round(next);
    Message message = step(next);
    if (next.anchor && is_multiple(message, *next.anchor, next.anchor_greatest, drift)) {
      message.orbit = trace(message, next.steps + 1, step);
      return message;
    }
    const bool keeps_anchor = next.steps + 1 < next.span;
    message.anchor = keeps_anchor ? next.anchor : message.layer;
    message.anchor_greatest = keeps_anchor ? next.anchor_greatest : message.greatest;
    message.span = keeps_anchor ? next.span : std::min(next.span + next.span / 2 + 1, longest);
    message.steps = keeps_anchor ? next.steps + 1 : 0;
    return message;
  }

  std::vector<Message> messages;
  Wide growth;  ///< In one round.

 private:
  static auto trace(const Message& first, std::size_t period, const auto& step) {
    auto orbit = std::make_shared<Orbit>();
    for (auto& round = orbit->messages; round.size() < period;)
      round.push_back(step(round.empty() ? first : round.back()));
    orbit->growth = orbit->messages.back().scale * orbit->messages.back().greatest / (first.scale * first.greatest);
    return orbit;
  }

  static Message go_round(const Message& next) {
    const auto& [round, gain] = *next.orbit;
    const bool is_new_round = next.steps == round.size();
    Message message = round[is_new_round ? 0 : next.steps];
    message.orbit = next.orbit;
    message.steps = is_new_round ? 1 : next.steps + 1;
    message.gained = is_new_round ? next.gained * gain : next.gained;
    message.scale = message.scale * message.gained;
    return message;
  }

  static bool is_multiple(const Message& a, const Layer<typename Semiring::Value>& b, Wide b_greatest, double drift) {
    using Weight = typename Semiring::Weight;
    if (a.greatest == 0 || b_greatest == 0) return false;
    const double slack = 1 + drift;
    const auto ratio = static_cast<Weight>(a.greatest / b_greatest);
    return std::ranges::equal(a.layer->values, b.values,
                              [&](Weight x, Weight y) { return x <= y * ratio * slack && y * ratio <= x * slack; });
  }
};

}  // namespace maxorder
