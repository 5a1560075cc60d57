#include "src/automaton/numbering.hpp"

#include <array>

#include "src/support/parallel.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

/// A state's number is at first its section above its place in that section.
enum Section : State { body, head, wall };
constexpr int section_shift = 30;
constexpr State section_limit = State{1} << section_shift;

}  // namespace

// Whether a node has siblings is as good as random, so its section is worked out without branches.
Numbering number(Trie& trie, States& states) {
  std::array<std::size_t, 3> sizes{0, 1, 0};
  std::vector<std::size_t> heads{0, 1};
  Numbering numbering;
  std::vector<Buffer<State>>& numbers = numbering.levels;
  numbers.emplace_back(1, head << section_shift);
  for (std::size_t depth = 1; depth < trie.levels.size(); ++depth) {
    const std::span<Trie::Node> nodes = trie.levels[depth].nodes;
    Buffer<State> own = std::move(trie.levels[depth].parents);  // each number takes the place of its node's parent
    Trie::Node* const above = trie.levels[depth - 1].nodes.data();
    const State* const numbers_above = numbers.back().data();
    const State is_shallow = depth <= states.order ? 1 : 0;
    const State may_be_head = depth < trie.depth ? 1 : 0;
    std::size_t with_siblings = 0;
    bool is_first = true;
    for (std::size_t i = 0, walls_end = 0; i < nodes.size(); ++i) {
      const std::uint32_t parent = own[i];
      const auto is_sibling = [&](std::size_t later) { return later < nodes.size() && own[later] == parent; };
      if (nodes[i].dead && is_first) {
        std::size_t end = i;
        while (is_sibling(end) && nodes[end].dead) ++end;
        if (!is_sibling(end)) walls_end = end;
      }
      const bool is_last = !is_sibling(i + 1);
      const State is_only = State{std::exchange(is_first, is_last)} & State{is_last};
      nodes[i].is_last_child = is_last;
      above[parent].has_children = true;
      const State follows_head =
          is_only & may_be_head & State{!above[parent].stops} & numbers_above[parent] >> section_shift;
      const State section = i < walls_end ? wall : is_shallow | follows_head;
      own[i] = section << section_shift | static_cast<State>(sizes[section]++);
      with_siblings += 1 - is_only;
    }
    numbering.with_siblings.push_back(with_siblings);
    numbers.push_back(std::move(own));
    if (sizes[head] > heads.back()) heads.push_back(sizes[head]);
  }
  const std::size_t total = sizes[body] + sizes[head] + sizes[wall];
  if (total >= section_limit)
    refuse<LimitError>("the automaton would pass {} states; lower the max order", section_limit);
  for (const std::size_t begin : heads) states.heads.push_back(static_cast<State>(sizes[body] + begin));
  states.symbol = SharedBuffer(Buffer<Token>(total));
  const std::array<State, 3> begins{0, states.root(), states.size()};
  for (std::size_t depth = 0; depth < numbers.size(); ++depth)
    in_parallel(numbers[depth].size(), nodes_worth_a_thread, [&](std::size_t i) {
      State& state = numbers[depth][i];
      state = begins[state >> section_shift] + state % section_limit;
      states.symbol[state] = trie.levels[depth].nodes[i].symbol;
    });
  return numbering;
}

}  // namespace maxorder
