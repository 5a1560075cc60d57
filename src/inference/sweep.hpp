#pragma once

// One step of a backward dynamic programme over the automaton, in any semiring.
//
// A layer holds, for each state that can stand at a stage of the plan, the probability of the step into it times the
// sum over all ways to finish from it. That is the paper's backward message.

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "maxorder/automaton/automaton.hpp"
#include "maxorder/support/error.hpp"
#include "src/automaton/circuit.hpp"
#include "src/constraints/plan.hpp"
#include "src/inference/routes.hpp"

namespace maxorder {

/// States worth a thread's while.
inline constexpr std::size_t state_grain = 1 << 15;

template <class Value>
struct Layer {
  explicit Layer(const Window& states) : window(states), values(states.size()) {}
  const Value& operator[](State state) const { return values[window.index(state)]; }

  /// Of any number at all.
  [[gnu::always_inline]] void prefetch(State state) const {
    __builtin_prefetch(values.data() + std::min(window.index(state), window.size()));
  }

  Window window;
  Buffer<Value> values;
};

inline Window window_of(const States& states, const Plan::Stage& stage) {
  return states.window(stage.earliest, stage.latest);
}

/// The states that one more token can lead to.
inline Window window_after(const States& states, const Window& window) {
  return states.window(window.earliest + 1, window.latest + 1);
}

inline bool permits(const States& states, Copying copying, State target) {
  return copying == Copying::either || (states.copies[target] != 0) == (copying == Copying::yes);
}

/// The limit for jobs whose work grows faster than their result.
inline constexpr double most_sums = 1e12;

/// What one pass over a plan costs.
inline double sums_in(const Automaton& automaton, const Plan& plan) {
  return static_cast<double>(plan.stages.size() * automaton.circuit().slots());
}

/// Throws unless the automaton's states know of the copies that are required, if any are.
inline void check_tracking(const Automaton& automaton, int min_copy) {
  if (min_copy != 0 && min_copy != automaton.options().tracked_copy)
    throw InputError("to require a copy, build the automaton with its length as tracked_copy");
}

/// Throws unless the plan speaks of this automaton's tokens and copies.
inline void check_fit(const Automaton& automaton, const Plan& plan) {
  for (const WeightTable& weights : plan.weights)
    if (const auto& listed = weights.sparse().listed; !listed.empty())
      automaton.vocabulary().check(listed.back().first);
  check_tracking(automaton, plan.min_copy);
}

/// A semiring has a `Value`, a `Weight` that may be wider, `lift` from a probability or a user's weight to a `Weight`,
/// and addition as its call operator. Multiplication is `*`. Unless it `keeps_probabilities`, each is 0 or 1.
template <class Semiring>
class Sweep {
 public:
  using Value = Semiring::Value;
  using Weight = Semiring::Weight;

  /// One move of a stage.
  struct Input {
    const Layer<Value>* next;
    const WeightTable* weights;
    Copying copying;
    Weight gain;
  };

  Sweep(const Automaton& automaton, Semiring semiring)
      : states_(automaton.states()), circuit_(automaton.circuit()), add_(semiring) {
    gains_.resize(automaton.vocabulary().size());
    const auto clear = [&](std::size_t from, std::size_t to) { std::fill(&slots_[from], slots_.data() + to, Value{}); };
    in_pieces(slots_.size(), 32 * state_grain, clear);
    for (const Step& step : states_.steps) entry_.push_back(static_cast<Value>(lift_step(step.probability)));
  }

  /// Sees each stretch of a new layer, on any thread, while that is still in the cache.
  using Inspect = std::function<void(std::span<const Value>)>;

  /// The layer of the plan's end.
  Layer<Value> ending(const Window& window, Weight gain, const Inspect& inspect = {}) const {
    return fill(window, inspect, [&](Value* out, State first, State count) {
      for (State i = 0; i < count; ++i) {
        const Step& step = states_.steps[states_.step[first + i]];
        out[i] = static_cast<Value>(gain * lift_step(step.probability) * lift_step(step.ending));
      }
    });
  }

  Layer<Value> step(const Window& window, std::span<const Input> inputs, const Inspect& inspect = {}) {
    const Window targets = window_after(states_, window);
    if (const auto routes = routes_for(inputs)) {
      feed_by_routes(targets, inputs, *routes);
    } else {
      feed<true>(targets, inputs.front());
      for (const Input& input : inputs.subspan(1)) feed<false>(targets, input);
    }
    circuit_.add_up(window, slots_.data(), add_);
    return fill(window, inspect, [&](Value* out, State first, State count) {
      const Semiring add = add_;
      const Value* slots = slots_.data();
      const Value* entry = entry_.data();
      const std::uint32_t* step = &states_.step[first];
      const Circuit::Sum* totals = &circuit_.totals[first];
      circuit_.gather(totals, count, slots,
                      [&](std::size_t i, Value a, Value b) { out[i] = entry[step[i]] * add(a, b); });
    });
  }

  /// Null unless the moves share the tokens out. Stages with the same weights have the same routes.
  std::shared_ptr<const Routes> routes_for(std::span<const Input> inputs) {
    const auto is_selective = [](const Input& input) { return input.weights->sparse().otherwise == 0; };
    if (inputs.size() == 1 || inputs.front().copying != Copying::either || std::ranges::none_of(inputs, is_selective))
      return nullptr;
    const auto entry = routes_.try_emplace(mapped(inputs, &Input::weights)).first;
    if (!entry->second) entry->second = std::make_shared<Routes>(entry->first, gains_.size());
    return entry->second;
  }

 private:
  static Weight lift_step(double probability) {
    return Semiring::lift(Semiring::keeps_probabilities ? probability : std::ceil(probability));
  }

  static void for_each_stretch(const Window& window, const auto& work) {
    in_pieces(window.size(), state_grain, [&](State from, State to) { window.for_each_stretch(from, to, work); });
  }

  static Layer<Value> fill(const Window& window, const Inspect& inspect, const auto& work) {
    Layer<Value> layer(window);
    for_each_stretch(window, [&](State index, State first, State count) {
      for (State done = 0, size = 0; done < count; done += size) {
        size = std::min<State>(count - done, 2 * state_grain);
        work(&layer.values[index + done], first + done, size);
        if (inspect) inspect({&layer.values[index + done], size});
      }
    });
    return layer;
  }

  /// One pass, however many moves there are.
  void feed_by_routes(const Window& targets, std::span<const Input> inputs, const Routes& routes) {
    for_each_stretch(targets, [&](State /*index*/, State first, State count) {
      const auto in = mapped(inputs, [&](const Input& input) { return std::pair(input.gain, &(*input.next)[first]); });
      for (State i = 0; i < count; ++i) {
        Value sum{};
        for (const auto [weight, move] : routes.of(states_.symbol[first + i]))
          sum = add_(sum, static_cast<Value>(in[move].first * Semiring::lift(weight) * in[move].second[i]));
        slots_[first + i] = sum;
      }
    });
  }

  template <bool First>
  void feed(const Window& targets, const Input& input) {
    const auto feed_with = [&](auto gain_of) {
      for_each_stretch(targets, [&](State /*index*/, State first, State count) {
        const Value* in = &(*input.next)[first];
        Value* out = &slots_[first];
        for (State i = 0; i < count; ++i) {
          const auto value = static_cast<Value>(gain_of(first + i) * in[i]);
          out[i] = First ? value : add_(out[i], value);
        }
      });
    };
    const TokenWeights& weights = input.weights->sparse();
    const Weight usual = input.gain * Semiring::lift(weights.otherwise);
    if (weights.listed.empty() && input.copying == Copying::either)
      return feed_with([usual](State /*state*/) { return usual; });

    std::ranges::fill(gains_, usual);
    for (const auto& [token, weight] : weights.listed)
      gains_[static_cast<std::size_t>(token)] = input.gain * Semiring::lift(weight);
    const auto by_token = [gains = gains_.data(), symbol = states_.symbol.data()](State state) {
      return gains[symbol[state]];
    };
    if (input.copying == Copying::either) return feed_with(by_token);
    feed_with([&](State state) { return permits(states_, input.copying, state) ? by_token(state) : Weight{}; });
  }

  const States& states_;
  const Circuit& circuit_;
  Semiring add_;
  Buffer<Value> entry_;  // by step, its probability
  Buffer<Value> slots_ = Buffer<Value>(circuit_.slots());
  std::vector<Weight> gains_;  // by token
  std::map<std::vector<const WeightTable*>, std::shared_ptr<const Routes>> routes_;
};

}  // namespace maxorder
