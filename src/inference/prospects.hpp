#pragma once

// What search expects of the rest of a sequence: that its tokens add to the totals what they add in the guide's
// samples.

#include "src/constraints/screen.hpp"
#include "src/inference/steering.hpp"

namespace maxorder {

/// How well a prefix's sums stand, as the logarithm of a chance. Minus infinity if a total can no longer be met.
class Prospects {
 public:
  /// Both must outlive it. `slots` is the length, or the size of the grid.
  Prospects(const Steering& steering, const Screen& screen, int slots);

  /// After so many tokens, which fill so many slots.
  double of(const Tally::Sums& sums, int tokens, int filled);
  /// What it costs, in the same measure, to use a token up that ends after so many slots.
  double price(Token token, int filled) const;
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

}  // namespace maxorder
