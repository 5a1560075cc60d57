#pragma once

// Many prefixes at once, for what weights alone seldom meet: ten keywords, or 150 different words.
//
// Each step draws a few successors for every prefix by the messages, and drops those that break a constraint. The rest
// are weighed by how their outlook has changed: the chance that each total still comes right, if the tokens to come add
// what they add in the guide's samples. Then a fixed number of them go on, chosen at random by weight (priority
// sampling: Duffield, Lund and Thorup, 2007). It may find nothing although there is a solution.

#include "src/constraints/screen.hpp"
#include "src/inference/steering.hpp"

namespace maxorder {

struct Found {
  Sequence tokens;
  std::vector<int> widths;  ///< In slots.
};

/// How well a prefix's sums stand, as the logarithm of a chance. Minus infinity if a total can no longer be met.
class Prospects {
 public:
  /// Both must outlive it. `slots` is the length, or the size of the grid.
  Prospects(const Steering& steering, const Screen& screen, int slots);

  /// After so many tokens, which fill so many slots.
  double of(const Tally::Sums& sums, int tokens, int filled);
  /// What to give `Tally::add` as the length.
  int length() const { return has_grid_ ? screen_.constraints().unary.max_length() : slots_; }

 private:
  double of_total(std::size_t total, std::int64_t sum, int tokens, int filled) const;

  /// Prefixes mostly share their sums.
  static constexpr std::size_t memos_a_total = 64;
  struct Memo {
    std::int64_t sum = 0;
    int tokens = -1;
    int filled = 0;
    double outlook = 0;
  };

  const Steering& steering_;
  const Screen& screen_;
  int slots_;
  bool has_grid_;
  std::vector<Memo> memos_;
};

/// Sequences that pass the screen, the preferred first. `allows(slot, token)` may rule out a token that ends there.
std::vector<Found> search_beam(const Steering& steering, const Screen& screen, int slots, std::size_t width,
                               Random& random, const std::function<bool(int, Token)>& allows = {});

/// How many successors that draws for each prefix and position.
inline constexpr std::size_t draws_a_prefix = 4;

}  // namespace maxorder
