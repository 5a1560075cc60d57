// A count is found modulo enough word-sized primes and put together by the Chinese remainder theorem. That keeps big
// integers out of the inner loop, and memory independent of the length.

#include "maxorder/inference/totals.hpp"

#include <fmt/format.h>
#include <gmpxx.h>
#include <numbers>

#include "maxorder/support/error.hpp"
#include "src/inference/countable.hpp"
#include "src/inference/ladder.hpp"
#include "src/inference/roll.hpp"

namespace maxorder {
namespace {

constexpr int prime_bits = 62;

/// Counts paths, roughly.
template <class Number>
struct Paths : SumProduct<Number> {
  static constexpr bool keeps_probabilities = false;
};

/// Finds the path that a plan's weights alone favour most.
template <class Number>
struct Favourite : MaxProduct<Number> {
  static constexpr bool keeps_probabilities = false;
};

struct Residues {
  using Value = std::uint64_t;
  using Weight = std::uint64_t;
  static constexpr bool keeps_probabilities = false;
  static Weight lift(double weight) { return weight > 0 ? 1 : 0; }
  Value operator()(Value a, Value b) const { return std::min(a + b, a + b - prime); }
  Value prime;
};

template <template <class> class Semiring>
StartMasses totals(const Automaton& automaton, const Plan& plan) {
  check_fit(automaton, plan);
  require_memory(8.0 * automaton.states().root() * static_cast<double>(plan.width()), "summing over these constraints");
  return in_range<Semiring, double>([&]<class Numbers>(Numbers) {
    Backward<Numbers> backward(automaton, plan, Tiny::raised);
    StartMasses masses = start_masses(automaton, plan, backward);
    certify(automaton, plan, backward, masses);
    return masses;
  });
}

template <template <class> class Semiring>
Wide total(const Automaton& automaton, const Plan& plan) {
  Wide sum;
  for (const auto& [stage, mass] : totals<Semiring>(automaton, plan)) sum = sum + mass;
  return sum;
}

double log_paths(const Automaton& automaton, const Plan& plan) {
  return total<Paths>(automaton, plan.unweighed()).log();
}

std::uint64_t count_modulo(const Automaton& automaton, const Plan& plan, Residues residues) {
  using Counts = std::unique_ptr<Layer<std::uint64_t>>;
  Sweep sweep(automaton, residues);
  std::uint64_t sum = 0;
  const auto compute = [&](std::uint32_t stage, const std::vector<Counts>& known) {
    checkpoint();
    const Window window = window_of(automaton.states(), plan.stages[stage]);
    const auto inputs = mapped(plan.stages[stage].moves, [&](const Plan::Move& move) {
      return Sweep<Residues>::Input{known[move.next].get(), &plan.weights[move.weights], move.copying, 1};
    });
    return std::make_unique<Layer<std::uint64_t>>(inputs.empty() ? sweep.ending(window, 1)
                                                                 : sweep.step(window, inputs));
  };
  roll<Counts>(plan, compute, [&](auto /*stage*/, auto& start) { sum = residues(sum, (*start)[automaton.start()]); });
  return sum;
}

}  // namespace

std::vector<int> possible_lengths(const Automaton& automaton, const Constraints& constraints) {
  const Plan plan(automaton.vocabulary(), Ladder(automaton, constraints).rung(0).followed, Plan::Lengths::apart);
  const auto masses = totals<SumProduct>(automaton, plan);
  std::vector<int> lengths;
  for (const Plan::Start& start : plan.starts)
    if (masses.at(start.stage) > 0) lengths.push_back(start.length);
  return lengths;
}

double log_greatest_weight(const Automaton& automaton, const Plan& plan) {
  Wide greatest;
  for (const auto& [stage, weight] : totals<Favourite>(automaton, plan)) greatest = std::max(greatest, weight);
  return greatest.log();
}

double log_mass(const Automaton& automaton, const Plan& plan) { return total<SumProduct>(automaton, plan).log(); }

double log_mass(const Automaton& automaton, const Constraints& constraints) {
  return log_mass(automaton, whole_plan(automaton, constraints));
}

double log_count(const Automaton& automaton, const Constraints& constraints) {
  return log_paths(automaton, whole_plan(automaton, constraints));
}

std::string count(const Automaton& automaton, const Constraints& constraints) {
  const Plan plan = whole_plan(automaton, constraints);
  const double bits = log_paths(automaton, plan) / std::numbers::ln2 + 1;
  if (bits / prime_bits * sums_in(automaton, plan) > most_sums)
    throw LimitError(
        fmt::format("the count has about {:.0f} digits, and finding them all would pass the limit of {:g} sums",
                    bits * std::numbers::ln2 / std::numbers::ln10, most_sums),
        {Remedy::lower("length")});

  mpz_class count = 0;
  mpz_class modulus = 1;
  mpz_class prime = mpz_class(1) << prime_bits;
  for (int covered = 0; covered < bits; covered += prime_bits) {
    checkpoint("counting", static_cast<std::uint64_t>(covered), static_cast<std::uint64_t>(bits));
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    mpz_class inverse;
    mpz_invert(inverse.get_mpz_t(), modulus.get_mpz_t(), prime.get_mpz_t());
    const mpz_class residue = count_modulo(automaton, plan, {prime.get_ui()});
    count += modulus * ((residue + prime - count % prime) * inverse % prime);
    modulus *= prime;
  }
  return count.get_str();
}

}  // namespace maxorder
