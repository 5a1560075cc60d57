// A count is found modulo enough word-sized primes and put together by the Chinese remainder theorem. That keeps big
// integers out of the inner loop, and memory independent of the length.

#include "maxorder/inference/totals.hpp"

#include <gmpxx.h>

#include <numbers>

#include "maxorder/inference/backward.hpp"

namespace maxorder {
namespace {

constexpr int prime_bits = 62;

/// Counts paths, roughly.
template <class Number>
struct Paths : SumProduct<Number> {
  static typename SumProduct<Number>::Weight lift(double weight) { return weight > 0 ? 1 : 0; }
};

struct Residues {
  using Value = std::uint64_t;
  using Weight = std::uint64_t;
  static Weight lift(double weight) { return weight > 0 ? 1 : 0; }
  Value operator()(Value a, Value b) const { return std::min(a + b, a + b - prime); }
  Value prime;
};

/// Works through the stages in order, keeping only the results that are still to be read.
/// `compute(stage, results)` makes one, and `collect` receives those of the starts.
template <class Result, class Compute, class Collect>
void roll(const Plan& plan, const Compute& compute, const Collect& collect) {
  std::vector<Result> results(plan.stages.size());
  std::vector<bool> is_start(plan.stages.size());
  for (const Plan::Start& start : plan.starts) is_start[start.stage] = true;
  for (std::uint32_t stage = 0; stage < plan.stages.size(); ++stage) {
    results[stage] = compute(stage, results);
    if (is_start[stage]) collect(results[stage]);
    for (const Plan::Move& move : plan.stages[stage].moves)
      if (plan.stages[move.next].last_reader == stage) results[move.next] = {};
    if (plan.stages[stage].last_reader == stage) results[stage] = {};
  }
}

template <template <class> class Semiring>
Wide total(const Automaton& automaton, const Plan& plan) {
  check_fit(automaton, plan);
  require_memory(8.0 * automaton.states().root() * static_cast<double>(plan.width()), "summing over these constraints");
  return in_range<Semiring, double>([&]<class Numbers>(Numbers) {
    Backward<Numbers> backward(automaton, plan);
    Wide sum;
    roll<Message<Numbers>>(
        plan,
        [&](std::uint32_t stage, const auto& known) {
          auto message = backward.compute(stage, [&](std::uint32_t next) -> const auto& { return known[next]; });
          message.outlook.reset();
          return message;
        },
        [&](const Message<Numbers>& start) { sum = sum + start.at(automaton.start()); });
    return sum;
  });
}

std::uint64_t count_modulo(const Automaton& automaton, const Plan& plan, Residues residues) {
  using Counts = std::unique_ptr<Layer<std::uint64_t>>;
  Sweep sweep(automaton, residues);
  std::uint64_t sum = 0;
  roll<Counts>(
      plan,
      [&](std::uint32_t stage, const auto& known) {
        const Window window = window_of(automaton.states(), plan.stages[stage]);
        std::vector<Sweep<Residues>::Input> inputs;
        for (const Plan::Move& move : plan.stages[stage].moves)
          inputs.push_back({known[move.next].get(), &plan.weights[move.weights], move.copying, 1});
        return std::make_unique<Layer<std::uint64_t>>(inputs.empty() ? sweep.ending(window, 1) : sweep.step(window, inputs));
      },
      [&](const Counts& start) { sum = residues(sum, (*start)[automaton.start()]); });
  return sum;
}

Plan plan_of(const Constraints& constraints) {
  if (constraints.all_different) throw InputError("all-different needs search: count what `solve --all` prints");
  return Plan(constraints);
}

}  // namespace

double log_mass(const Automaton& automaton, const Plan& plan) { return total<SumProduct>(automaton, plan).log(); }

double log_mass(const Automaton& automaton, const Constraints& constraints) {
  return log_mass(automaton, plan_of(constraints));
}

std::string count(const Automaton& automaton, const Constraints& constraints) {
  Plan plan = plan_of(constraints);
  for (TokenWeights& weights : plan.weights)
    for (auto& [token, weight] : weights.listed) weight = weight > 0 ? 1 : 0;
  const double bits = total<Paths>(automaton, plan).log() / std::numbers::ln2 + 1;

  mpz_class count = 0;
  mpz_class modulus = 1;
  mpz_class prime = mpz_class(1) << prime_bits;
  for (int covered = 0; covered < bits; covered += prime_bits) {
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
