#include "maxorder/inference/guide.hpp"

#include "maxorder/inference/draw.hpp"
#include "maxorder/inference/messages.hpp"

namespace maxorder {
namespace {

/// Walks that take their steps in turns, so that one's cache misses overlap another's work.
constexpr std::size_t walks_in_flight = 32;
constexpr std::size_t walk_grain = 256;

template <class Semiring>
class GuideOver final : public Guide {
 public:
  GuideOver(const Automaton& automaton, const Plan& plan, Use use)
      : Guide(automaton, plan, use),
        states_(automaton.states()),
        messages_(automaton, this->plan(), use != Use::sampling) {
    for (const Plan::Start& start : plan.starts) masses_.push_back(messages_.mass(start));
  }

  std::vector<Wide> masses() const override { return masses_; }
  bool is_whole() const override { return messages_.is_whole(); }

  void sample(std::span<Walk> walks) const override {
    std::vector<Wide> masses;
    for (Walk& walk : walks) {
      const std::size_t start = pick((masses = masses_).data(), masses_.size(), walk.random);
      if (start == masses_.size()) throw NoSolution();
      walk.stage = plan().starts[start].stage;
      walk.state = states_.root();
      walk.tokens.clear();
    }
    const LongRows& rows = long_rows();
    while (const std::uint32_t stage =
               walks.empty() ? Plan::end : std::ranges::max_element(walks, {}, &Walk::stage)->stage) {
      const auto block = messages_.block(stage);
      in_parallel(std::size_t{0}, walks.size(), walk_grain, [&](std::size_t from, std::size_t to) {
        for (; from < to; from += walks_in_flight)
          advance(walks.subspan(from, std::min(walks_in_flight, to - from)), *block, rows);
      });
    }
  }

  int step(Walk& walk) const override {
    return step(walk, *(*messages_.block(walk.stage))[walk.stage].outlook, long_rows()).width;
  }

  Wide message(std::uint32_t stage, State state) const override { return (*messages_.block(stage))[stage].at(state); }

  void weigh(std::uint32_t stage, std::size_t move, Wide factor, std::span<const State> targets,
             std::span<Wide> masses) const override {
    const auto block = messages_.block(stage);
    const auto& input = (*block)[stage].outlook->inputs[move];
    const Wide unit = factor * (*block)[stage].scale;
    for (std::size_t i = 0; i < targets.size(); ++i)
      if (targets[i] < states_.size())
        masses[i] = add(masses[i], unit * Outlook<Semiring>::weigh(states_, input, targets[i]));
  }

 private:
  using Weight = typename Semiring::Weight;
  using Block = typename Messages<Semiring>::Block;

  const LongRows& long_rows() const {
    return rows_.get([&] { return LongRows(states_); });
  }

  /// Takes walks as far as a block reaches.
  void advance(std::span<Walk> walks, const Block& block, const LongRows& rows) const {
    const auto is_due = [&](const Walk& walk) { return walk.stage != Plan::end && block.holds(walk.stage); };
    while (std::ranges::any_of(walks, is_due))
      for (Walk& walk : walks)
        if (is_due(walk)) step(walk, *block[walk.stage].outlook, rows);
  }

  const Plan::Move& step(Walk& walk, const Outlook<Semiring>& outlook, const LongRows& rows) const {
    const auto& moves = plan().stages[walk.stage].moves;
    const auto draw = [&](const auto& weigh) {
      // While a copy is owed, a longer context can weigh more, and the complete row is no bound.
      const bool bounded = moves[0].copying == Copying::either;
      const Weight* table =
          bounded ? outlook.cumulative.get([&] { return rows.tabulate(outlook.targets, weigh); }).data() : nullptr;
      walk.state = rows.draw(walk.state, table, weigh, weigh, walk.random);
      walk.tokens.push_back(states_.symbol[walk.state]);
      __builtin_prefetch(&states_.rows[walk.state]);
    };
    if (moves.size() == 1 && moves[0].weights == Plan::unweighted && moves[0].copying == Copying::either) {
      const auto& next = *outlook.inputs[0].next;
      draw([&, size = states_.size()](State target) { return target < size ? Weight(next[target]) : Weight{}; });
      walk.stage = moves[0].next;
      return moves[0];
    }
    draw([&](State target) { return outlook.weigh(states_, target); });
    thread_local std::vector<Weight> shares;
    shares.clear();
    for (const auto& input : outlook.inputs) shares.push_back(outlook.weigh(states_, input, walk.state));
    const Plan::Move& taken = moves[pick(shares.data(), shares.size(), walk.random)];
    walk.stage = taken.next;
    return taken;
  }

  const States& states_;
  Messages<Semiring> messages_;
  std::vector<Wide> masses_;
  Lazy<LongRows> rows_;
};

}  // namespace

std::shared_ptr<const Guide> Guide::make(const Automaton& automaton, Plan plan, Use use) {
  const auto over = [&]<class Semiring>(Semiring) -> std::shared_ptr<const Guide> {
    return std::make_shared<GuideOver<Semiring>>(automaton, plan, use);
  };
  return use == Use::best ? in_range<MaxProduct, double>(over) : in_range<SumProduct, float>(over);
}

}  // namespace maxorder
