// A guide steers walks by the messages. A walk stands in a state of the automaton and at a stage of the plan. Its next
// state is drawn in proportion to that state's message at the next stage, which is the mass of all ways to finish from
// there. The ratios telescope, so a whole walk has probability weight / mass, and none meets a dead end.
//
// One step reads a row, its links, an alias table and a message, each far apart in memory. To hide those waits, walks
// go in groups: a `Flight` is one walk's step under way, and `fly` does each read for the whole group before the next.

#include "src/inference/guide.hpp"

#include "src/inference/messages.hpp"

namespace maxorder {
namespace {

constexpr std::size_t walks_in_flight = 64;
constexpr std::size_t walk_grain = 256;

double error_for(Guide::Use use, const Plan& plan) {
  constexpr double any_ratio = 2e6;  // of a message to the one that stands in for it
  if (use == Guide::Use::rough) return any_ratio * static_cast<double>(plan.longest());
  return use == Guide::Use::best ? 0 : sampling_error;
}

template <class Semiring>
class GuideOver final : public Guide {
 public:
  GuideOver(const Automaton& automaton, const Plan& plan, Use use)
      : Guide(automaton, plan, use),
        messages_(automaton, this->plan(), use != Use::sampling, use == Use::best ? Tiny::kept : Tiny::raised,
                  error_for(use, plan)) {}

  std::vector<Wide> masses() const override { return masses_; }
  bool is_whole() const override { return messages_.is_whole(); }

  int step(Walk& walk) const override {
    Flight flight{&walk};
    fly({&flight, 1}, *messages_.block(walk.stage));
    return flight.width;
  }

  std::vector<int> step(std::span<Walk> walks) const override {
    if (!is_whole()) return mapped(walks, [&](Walk& walk) { return step(walk); });
    std::vector<Flight> flights = mapped(walks, [](Walk& walk) { return Flight{&walk}; });
    for (std::size_t from = 0; from < flights.size(); from += walks_in_flight)
      fly(std::span(flights).subspan(from, std::min(walks_in_flight, flights.size() - from)),
          *messages_.block(Plan::end));
    return mapped(flights, &Flight::width);
  }

  Wide message(std::uint32_t stage, State state) const override { return (*messages_.block(stage))[stage].at(state); }

  void weigh(std::uint32_t stage, std::size_t move, Wide factor, std::span<const State> targets,
             std::span<Wide> masses) const override {
    const auto block = messages_.block(stage);
    const auto& input = (*block)[stage].outlook->inputs[move];
    const Wide unit = factor * (*block)[stage].scale;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i] >= states_.size()) continue;
      const Wide mass = unit * Outlook<Semiring>::weigh(states_, input, targets[i]);
      masses[i] = masses[i] == Wide() ? mass : add(masses[i], mass);
    }
  }

 private:
  using Weight = Semiring::Weight;
  using Block = Messages<Semiring>::Block;

  /// One step of one walk, as far as it has got.
  struct Flight {
    Walk* walk = nullptr;
    const Outlook<Semiring>* outlook = nullptr;
    const Row* row = nullptr;  // on the way to the complete one
    const Proposals* proposals = nullptr;
    const Proposals::Entry* entry = nullptr;
    double point = 0;
    State proposal = no_state;
    int width = 0;
  };

  void finish(std::span<Walk> walks) const override {
    while (const std::uint32_t stage =
               walks.empty() ? Plan::end : std::ranges::max_element(walks, {}, &Walk::stage)->stage) {
      const auto block = messages_.block(stage);
      in_pieces(walks.size(), walk_grain, [&](std::size_t from, std::size_t to) {
        for (; from < to; from += walks_in_flight)
          advance(walks.subspan(from, std::min(walks_in_flight, to - from)), *block);
      });
    }
  }

  /// Takes walks as far as a block reaches.
  void advance(std::span<Walk> walks, const Block& block) const {
    std::vector<Flight> flights = mapped(walks, [](Walk& walk) { return Flight{&walk}; });
    const auto has_landed = [&](const Flight& flight) {
      return flight.walk->stage == Plan::end || !block.holds(flight.walk->stage);
    };
    while (std::erase_if(flights, has_landed), !flights.empty()) fly(flights, block);
  }

  /// Calls `use` with the weight of a successor. The usual step has one move and no weights, and is worth its own code.
  void with_weights(const Outlook<Semiring>& outlook, const auto& use) const {
    if (!outlook.is_plain) return use([&](State target) { return outlook.weigh(states_, target); });
    use([&next = *outlook.inputs[0].next, size = states_.size()](State target) {
      return target < size ? Weight(next[target]) : Weight{};
    });
  }

  /// A step is a chain of cache misses. So each link of it is done for all walks, and asks for what the next will read.
  void fly(std::span<Flight> flights, const Block& block) const {
    for (Flight& flight : flights) {
      flight.outlook = block[flight.walk->stage].outlook.get();
      flight.row = &states_.rows[flight.walk->state];
    }
    for (bool is_linked = true; std::exchange(is_linked, false);)
      for (Flight& flight : flights) {
        const Row row = *flight.row;
        __builtin_prefetch(states_.symbol.data() + row.first);
        flight.outlook->prefetch(row.first);
        flight.row = row.link == no_state ? flight.row : states_.rows.data() + row.link;
        __builtin_prefetch(flight.row);
        is_linked |= row.link != no_state;
      }
    std::array<Flight*, walks_in_flight> proposing;  // NOLINT(*-member-init): filled as far as it is read
    std::array<Flight*, walks_in_flight> scanning;   // NOLINT(*-member-init)
    std::size_t long_rows = 0;
    std::size_t short_rows = 0;
    for (Flight& flight : flights) {
      proposing[long_rows] = scanning[short_rows] = &flight;
      const bool proposes = is_long(states_, *flight.row) & flight.outlook->is_bounded;
      long_rows += proposes ? 1 : 0;
      short_rows += proposes ? 0 : 1;
    }
    const std::span long_ones = std::span(proposing).first(long_rows);
    const Proposals::Index& index = index_.from(states_);
    for (const Flight* flight : long_ones) __builtin_prefetch(&index[*flight->row]);
    for (Flight* flight : long_ones) {
      flight->proposals = &flight->outlook->proposals.from(index);
      flight->point = flight->walk->random.uniform();
      with_weights(*flight->outlook, [&](const auto& weigh) {
        flight->entry = flight->proposals->locate(*flight->row, weigh, flight->point);
      });
      __builtin_prefetch(flight->entry);
    }
    for (Flight* flight : std::span(scanning).first(short_rows))
      with_weights(*flight->outlook, [&, &walk = *flight->walk](const auto& weigh) {
        land(*flight, flight->row->size == 1 ? states_.follow_until(walk.state, flight->row->first)
                                             : scan(states_, walk.state, *flight->row, weigh, walk.random));
      });
    for (Flight* flight : long_ones) {
      flight->proposal = flight->proposals->resolve(*flight->row, flight->entry, flight->point);
      __builtin_prefetch(&states_.symbol[flight->proposal]);
      flight->outlook->prefetch(flight->proposal);
    }
    for (Flight* flight : long_ones)
      with_weights(*flight->outlook, [&, &walk = *flight->walk](const auto& weigh) {
        land(*flight, accept(states_, walk.state, *flight->row, flight->proposal, *flight->proposals, weigh, weigh,
                             walk.random));
      });
  }

  void land(Flight& flight, State target) const {
    Walk& walk = *flight.walk;
    __builtin_prefetch(&states_.rows[walk.state = target]);
    walk.tokens.push_back(states_.symbol[target]);
    const auto& moves = plan().stages[walk.stage].moves;
    const Plan::Move& taken = moves[moves.size() == 1 ? 0 : pick_move(*flight.outlook, walk)];
    walk.stage = taken.next;
    flight.width = taken.width;
  }

  std::size_t pick_move(const Outlook<Semiring>& outlook, Walk& walk) const {
    thread_local std::vector<Weight> shares;
    thread_local std::vector<std::size_t> moves;
    shares.clear();
    moves.clear();
    outlook.for_each_move(states_, walk.state, [&](std::size_t move, Weight share) {
      moves.push_back(move);
      shares.push_back(share);
    });
    return moves[pick(shares.data(), shares.size(), walk.random)];
  }

  const States& states_ = automaton().states();
  Lazy<Proposals::Index> index_;
  Messages<Semiring> messages_;
  std::vector<Wide> masses_ = mapped(plan().starts, [&](const Plan::Start& start) { return messages_.mass(start); });
};

}  // namespace

std::vector<Wide> Guide::masses_of(int length) const {
  std::vector<Wide> own = masses();
  for (std::size_t i = 0; i < own.size(); ++i)
    if (length != 0 && plan_.starts[i].length != length) own[i] = Wide();
  return own;
}

void Guide::sample(std::span<Walk> walks, int length) const {
  std::vector<Wide> sums = masses_of(length);
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  const bool is_certain = sums.size() == 1 && sums[0] > Wide();
  const State root = automaton_.start();
  for (Walk& walk : walks) {
    const std::size_t start = is_certain ? 0 : draw_by_sums<Wide>(sums, walk.random);
    if (start == sums.size()) throw NoSolution();
    walk.stage = plan_.starts[start].stage;
    walk.state = root;
    walk.tokens.clear();
  }
  finish(walks);
}

std::shared_ptr<const Guide> Guide::make(const Automaton& automaton, Plan plan, Use use) {
  const auto over = [&]<class Semiring>(Semiring) -> std::shared_ptr<const Guide> {
    return std::make_shared<GuideOver<Semiring>>(automaton, plan, use);
  };
  if (use == Use::best) return in_range<MaxProduct, double>(over);
  const double float_error = 2 * Backward<SumProduct<float>>::rounding * static_cast<double>(plan.longest());
  return float_error <= sampling_error ? in_range<SumProduct, float>(over) : in_range<SumProduct, double>(over);
}

}  // namespace maxorder
