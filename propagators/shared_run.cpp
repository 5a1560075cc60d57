// Two arrays share a run where a diagonal of their grid has that many matches in a row. When a variable is assigned,
// only the diagonals through its own row have changed. Where one of those is a single pair short of a run, and one
// side of that pair is known, the other side loses that token.

#include "maxorder/propagators.hpp"
#include "propagators/domains.hpp"
#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

struct Arrays {
  int size;   // of a run
  int split;  // where the second array begins, among the variables of both
  std::vector<bool> is_read;
};

class NoSharedRun : public OnDomains<NoSharedRun, Arrays, Gecode::NaryPropagator<View, Gecode::Int::PC_INT_VAL>> {
 public:
  using OnDomains::OnDomains;

  Gecode::ExecStatus filter(Gecode::Space& home) {
    for (bool has_read = true; std::exchange(has_read, false);)
      for (int i = 0; i < x.size(); ++i) {
        if (!x[i].assigned() || is_read[static_cast<std::size_t>(i)]) continue;
        is_read[static_cast<std::size_t>(i)] = has_read = true;
        if (!read(home, i)) return Gecode::ES_FAILED;
      }
    return x.assigned() ? home.ES_SUBSUMED(*this) : Gecode::ES_FIX;
  }

 private:
  /// A variable of the first array, and one of the second.
  struct Pair {
    int first;
    int second;

    Pair operator+(int steps) const { return {first + steps, second + steps}; }
  };

  bool exists(Pair pair) const {
    return pair.first >= 0 && pair.first < split && pair.second >= split && pair.second < x.size();
  }
  bool has_token(int i) const { return x[i].assigned() && x[i].val() >= 0; }
  bool matches(Pair pair) const {
    return exists(pair) && has_token(pair.first) && has_token(pair.second) &&
           x[pair.first].val() == x[pair.second].val();
  }
  /// How many matches follow a pair in one direction, as far as that matters.
  int run_from(Pair pair, int direction) const {
    int run = 0;
    while (run < size && matches(pair + direction * (run + 1))) ++run;
    return run;
  }

  /// Looks along each diagonal through a variable that has been assigned, and says whether all is well.
  bool read(Gecode::Space& home, int i) {
    if (!has_token(i)) return true;
    const bool is_first = i < split;
    for (int other = is_first ? split : 0; other < (is_first ? x.size() : split); ++other) {
      const Pair pair = is_first ? Pair{i, other} : Pair{other, i};
      if (!keep_apart(home, pair)) return false;
      if (!matches(pair)) continue;
      for (const int direction : {-1, 1})
        if (!keep_apart(home, pair + direction * (run_from(pair, direction) + 1))) return false;
    }
    return true;
  }

  /// Keeps a pair from matching, if that would complete a run.
  bool keep_apart(Gecode::Space& home, Pair pair) {
    if (!exists(pair) || run_from(pair, -1) + 1 + run_from(pair, 1) < size) return true;
    if (has_token(pair.first)) return !Gecode::me_failed(x[pair.second].nq(home, x[pair.first].val()));
    return !has_token(pair.second) || !Gecode::me_failed(x[pair.first].nq(home, x[pair.second].val()));
  }
};

}  // namespace

void no_shared_run(Gecode::Home home, const Gecode::IntVarArgs& x, const Gecode::IntVarArgs& y, int size) {
  if (size < 1) refuse("a shared run has at least 1 token, not {}", size);
  GECODE_POST;
  if (size > std::min(x.size(), y.size())) return;
  const Views both(home, x + y);
  new (home) NoSharedRun(home, {size, x.size(), std::vector<bool>(static_cast<std::size_t>(both.size()))}, both);
}

}  // namespace maxorder
