// The cost's own bound lets a sequence use the likeliest tokens again and again, so beside `distinct` it is far too
// low. Charge a toll for each token. Different tokens pay at most the sum of the highest tolls, so the cheapest
// sequence with tolls, less that sum, is a bound as well. That holds for any tolls, and Lagrangian relaxation finds
// good ones.

#include <numeric>

#include "maxorder/propagators.hpp"
#include "propagators/cost_table.hpp"
#include "propagators/learning/trials.hpp"
#include "propagators/max_order.hpp"
#include "src/inference/relaxation.hpp"

namespace maxorder {
namespace {

/// In sums of the circuit: some tenths of a second.
constexpr double effort_for_tolls = 2e8;

std::vector<int> tolls_for(const Automaton& automaton, Unary domains) {
  Constraints constraints(std::move(domains));
  constraints.all_different = true;
  Relaxation relaxation(automaton, Ladder(automaton, constraints).rung(0));
  relaxation.resume();
  relaxation.improve_for(effort_for_tolls, /*reached=*/-HUGE_VAL);
  std::vector<int> tolls;
  for (Token token = 0; std::cmp_less(token, automaton.vocabulary().size()); ++token)
    tolls.push_back(static_cast<int>(-units_a_nat * relaxation.steering()->tilt.log_weight({&token, 1})));
  return tolls;
}

}  // namespace

void all_different(Gecode::Home home, const Gecode::IntVarArgs& x, const Automaton& automaton, Gecode::IntVar cost) {
  const auto tokens = static_cast<int>(automaton.vocabulary().size());
  if (x.size() == 0 || x.size() > tokens || Gecode::same(x)) return home.fail();
  Gecode::dom(home, x, 0, tokens - 1);
  Gecode::distinct(home, x);
  if (home.failed()) return;
  std::vector<int> tolls = tolls_for(automaton, domains_of(std::vector<View>(x.begin(), x.end()), tokens));
  const Gecode::IntVar with_tolls(home, 0, Gecode::Int::Limits::max);
  keep_cost(home, x, std::make_shared<Prices>(automaton, x.size(), tolls), with_tolls, Gecode::IPL_DEF,
            Posted::with_model);
  std::ranges::sort(tolls, std::greater());
  Gecode::linear(home, Gecode::IntArgs{1, -1}, Gecode::IntVarArgs{with_tolls, cost}, Gecode::IRT_LQ,
                 std::accumulate(tolls.begin(), tolls.begin() + x.size(), 0));
}

}  // namespace maxorder
