#pragma once

// One position of any dynamic programme on the automaton, as a straight-line programme of two-term sums.
//
// Each state needs the sum of some value over its successors. Written out, that is one term an edge, and a book has
// hundreds of millions. But a state differs from its link in a few tokens only, so it can share nearly all of the
// link's partial sums. The circuit holds those as junctions, about as many as there are states. It only ever adds:
// nothing cancels, a zero stays a zero, and the same circuit serves probabilities, counts, maxima and truth values.

#include <cstdint>
#include <vector>

#include "src/automaton/states.hpp"
#include "src/automaton/trie.hpp"
#include "src/support/parallel.hpp"

namespace maxorder {

/// A place in the working array: one for each state, then one that is always zero, then one for each junction.
using Slot = std::uint32_t;

struct Circuit {
  struct Sum {
    Slot a;
    Slot b;
    bool operator==(const Sum&) const = default;
  };

  Slot zero = 0;
  std::size_t order = 0;
  Buffer<Sum> junctions;  ///< Each reads earlier slots only.
  Buffer<Sum> totals;     ///< By state: the two slots that together cover its successors, each once.
  /// By depth of state: bounds of stretches of junctions that do not read each other.
  std::vector<std::vector<std::uint32_t>> waves;

  std::size_t slots() const { return std::size_t{zero} + 1 + junctions.size(); }

  /// Calls `use(i, a, b)` with the terms of each sum in turn. Slots too many for the cache are asked for ahead.
  template <class Value>
  void gather(const Sum* sums, std::size_t count, const Value* values, const auto use) const {
    constexpr std::size_t lookahead = 128;
    constexpr std::size_t cached_bytes = 16 << 20;
    std::size_t i = 0;
    if (slots() * sizeof(Value) > cached_bytes)
      for (; i + lookahead < count; ++i) {
        __builtin_prefetch(values + sums[i + lookahead].a);
        __builtin_prefetch(values + sums[i + lookahead].b);
        use(i, values[sums[i].a], values[sums[i].b]);
      }
    for (; i < count; ++i) use(i, values[sums[i].a], values[sums[i].b]);
  }

  /// Fills in the junctions that the totals of a window's states read, from the slots of their successors.
  template <class Value>
  void add_up(const Window& window, Value* values, const auto& add) const {
    for (std::size_t depth = 0; depth < waves.size(); ++depth) {
      if (!serves(depth, window)) continue;
      const auto& bounds = waves[depth];
      const std::size_t grain = 16 / std::min<std::size_t>(sizeof(Value), 8);
      in_pieces(bounds.size() - 1, grain, [&](std::size_t from, std::size_t to) {
        Value* const out = values + zero + 1 + bounds[from];
        gather(junctions.data() + bounds[from], bounds[to] - bounds[from], values,
               [out, add](std::size_t i, Value a, Value b) { out[i] = add(a, b); });
      });
    }
  }

  /// The transpose: hands what the junctions hold on to the successors that they cover.
  template <class Value>
  void hand_down(const Window& window, Value* values, const auto& add) const {
    const Value* const in = values + zero + 1;
    const Sum* const sums = junctions.data();
    for (std::size_t depth = waves.size(); depth-- > 0;) {
      if (!serves(depth, window)) continue;
      for (std::size_t i = waves[depth].back(), end = waves[depth].front(); i-- > end;) {
        const Sum sum = sums[i];
        const Value value = in[i];
        values[sum.a] = add(values[sum.a], value);
        values[sum.b] = add(values[sum.b], value);
      }
    }
  }

 private:
  bool serves(std::size_t depth, const Window& window) const {
    return depth <= window.latest && (depth >= order || depth >= window.earliest);
  }
};

/// Numbers the trie's nodes as states, links their rows, and wires the circuit. Frees the trie as it goes.
void lay_out(Trie trie, const AutomatonOptions& options, States& states, Circuit& circuit);

}  // namespace maxorder
