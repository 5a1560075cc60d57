#pragma once

// Far from both ends, messages settle into multiples of a few, which come round in turn and then serve for all.

#include "src/inference/message.hpp"

namespace maxorder {

template <class Semiring>
struct Orbit {
  using Message = maxorder::Message<Semiring>;
  using Shape = Message::Shape;

  /// The message before `next`, at a stage that repeats the next one. `step` works that out from any message. One may
  /// stand in for another if they differ by no more than `drift`.
  static Message before(const Message& next, const auto& step, double drift) {
    if (next.orbit) return go_round(next);
    Message message = step(next);
    const auto are_alike = [drift](const Shape& a, const Shape& b) { return is_multiple(a, b, drift); };
    auto shapes = next.shapes;
    if (const auto earlier = shapes.take({message.layer, message.greatest}, are_alike))
      message.orbit = trace(message, earlier->steps_ago, step);
    else
      message.shapes = std::move(shapes);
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

  static bool is_multiple(const Shape& a, const Shape& b, double drift) {
    using Weight = Semiring::Weight;
    if (a.greatest == 0 || b.greatest == 0) return false;
    const double slack = 1 + drift;
    const auto ratio = static_cast<Weight>(a.greatest / b.greatest);
    return std::ranges::equal(a.layer->values, b.layer->values,
                              [&](Weight x, Weight y) { return x <= y * ratio * slack && y * ratio <= x * slack; });
  }
};

}  // namespace maxorder
