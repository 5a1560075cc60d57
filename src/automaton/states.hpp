#pragma once

// The no-good automaton with its failure links left in place, which keeps it linear in the corpus.
//
// A state is the longest run that the sequence so far ends with. Its row holds the tokens that follow that run in the
// corpus; for any other token it does what its link does, a shorter run that more tokens follow. A row without a link
// is complete: it holds every token that the Markov model allows there.
//
// States are numbered in three sections:
//   body   states that can stand at any position;
//   heads  states that only a sequence's first d tokens can spell, by d: the runs of up to `order` tokens, and longer
//          ones that occur wherever their first `order` tokens do. In a sparse model they are most states, and each
//          matters at one position only;
//   walls  no states, but the last tokens of no-goods, which keep a row from falling back on its link.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "maxorder/support/memory.hpp"
#include "src/automaton/trie.hpp"

namespace maxorder {

/// The index of the last of `size` ascending keys that is at most `wanted`, or 0. Unlike the standard searches it has
/// no branch, which would be as good as random.
template <class Index, class Key>
Index seek(Index size, Key wanted, const auto& key_at) {
  Index first = 0;
  for (; size > 1; size -= size / 2) first += key_at(first + size / 2) <= wanted ? size / 2 : 0;
  return first;
}

/// An array that its copies share.
template <class T>
class SharedBuffer : public std::span<T> {
 public:
  SharedBuffer() = default;
  explicit SharedBuffer(Buffer<T> items) : owner_(std::make_shared<Buffer<T>>(std::move(items))) {
    std::span<T>::operator=(*owner_);
  }

 private:
  std::shared_ptr<Buffer<T>> owner_;
};

struct Row {
  State first;  ///< The states that its own tokens lead to are neighbours, in order of token.
  std::uint32_t size;
  State link;
};

/// The states that can stand after `earliest` to `latest` tokens, and where a dense array of just those keeps each.
struct Window {
  std::size_t earliest;
  std::size_t latest;
  State body;
  State head_begin;
  State head_end;

  State size() const { return body + head_end - head_begin; }
  State index(State state) const { return state < body ? state : state - head_begin + body; }
  State state(State index) const { return index < body ? index : index - body + head_begin; }
  bool contains(State state) const { return state < body || (state >= head_begin && state < head_end); }
  bool holds_same(const Window& other) const {
    return body == other.body && head_begin == other.head_begin && head_end == other.head_end;
  }

  /// Calls `visit(index, state, count)` for the one or two stretches of states that the indices [from, to) hold.
  void for_each_stretch(State from, State to, const auto& visit) const {
    const State split = std::clamp(body, from, to);
    if (from < split) visit(from, from, split - from);
    if (split < to) visit(split, state(split), to - split);
  }
};

struct States {
  std::size_t order = 0;
  std::vector<State> heads;    ///< Where the heads of each depth begin, and where the last ones end.
  SharedBuffer<Token> symbol;  ///< The token that leads to a state or wall.
  SharedBuffer<Row> rows;
  SharedBuffer<std::uint32_t> step;  ///< An index into `steps`; 0 for a state that no transition enters.
  SharedBuffer<Step> steps;
  SharedBuffer<std::uint8_t> copies;  ///< Whether a state ends a copy of the tracked length, if there is one.

  State size() const { return heads.back(); }
  State root() const { return heads.front(); }
  bool is_live(State target) const { return target < size() && step[target] != 0; }
  double probability(State state) const { return steps[step[state]].probability; }
  double ending(State state) const { return steps[step[state]].ending; }

  Window window(std::size_t earliest, std::size_t latest) const {
    const auto head = [&](std::size_t depth) { return heads[std::min(depth, heads.size() - 1)]; };
    return {earliest, latest, latest > order ? root() : 0, head(earliest), head(latest + 1)};
  }

  /// The complete row at the end of a state's chain of links.
  const Row& complete_row(State state) const {
    while (rows[state].link != no_state) state = rows[state].link;
    return rows[state];
  }

  /// Where `token` leads in a state's own row: a state, which may not be live, a wall, or `no_state`.
  State child(State state, Token token) const {
    const Row& row = rows[state];
    if (row.size == 0) return no_state;
    const State nearest = nearest_in(row, token);
    return symbol[nearest] == token ? nearest : no_state;
  }

  /// The same by its own row, or else by its links'.
  State follow(State state, Token token) const {
    for (; state != no_state; state = rows[state].link)
      if (const State own = child(state, token); own != no_state) return own;
    return no_state;
  }

  /// Where a token of a state's complete row leads, given where it leads from that row.
  State follow_until(State state, State shallow) const {
    for (; rows[state].link != no_state; state = rows[state].link)
      if (const State own = child(state, symbol[shallow]); own != no_state) return own;
    return shallow;
  }

  /// Writes where each token of a state's complete row leads, in order of token.
  void targets(State state, const Row& complete, State* out) const {
    for (std::uint32_t i = 0; i < complete.size; ++i) out[i] = complete.first + i;
    for (const Row* row = &rows[state]; row->link != no_state; row = &rows[row->link])
      for (State own = row->first; own < row->first + row->size; ++own) {
        const State shallow = nearest_in(complete, symbol[own]);
        State& target = out[shallow - complete.first];
        target = target == shallow ? own : target;  // the longest context came first
      }
  }

  std::vector<State> targets(State state) const {
    const Row& complete = complete_row(state);
    std::vector<State> all(complete.size);
    targets(state, complete, all.data());
    return all;
  }

  State nearest_in(const Row& row, Token token) const {
    return row.first + seek(row.size, token, [tokens = &symbol[row.first]](State i) { return tokens[i]; });
  }
};

/// The same states, less those that hold one of the phrases: see `mask.cpp`. Nothing if that would not rule them all
/// out.
std::optional<States> masked(const States& states, const std::vector<Sequence>& phrases);

}  // namespace maxorder
