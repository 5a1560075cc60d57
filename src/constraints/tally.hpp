#pragma once

#include <span>
#include <vector>

#include "maxorder/constraints/total.hpp"

namespace maxorder {

/// Keeps many totals at once. A token costs only the totals that it adds to, so there can be one for each token.
class Tally {
 public:
  using Sums = std::vector<std::int64_t>;  ///< By total.

  struct Term {
    std::uint32_t total;
    int value;  ///< Never 0.
  };
  /// A total without its measure.
  struct Goal {
    std::int64_t min = 0;
    std::int64_t max = 0;
    Stretch stretch;
    int least = 0;  ///< Of the measure's values.
    int most = 0;
    std::int64_t unit = 1;  ///< Their greatest common divisor, or 1.

    double magnitude() const { return std::max(-1.0 * least, 1.0 * most); }
    bool allows(std::int64_t sum) const { return min <= sum && sum <= max; }
  };
  /// What is left of a sequence that is under way.
  struct Rest {
    int position;  ///< Of the next token.
    int fewest;    ///< The whole sequence has from `fewest` to `most` tokens.
    int most;
    bool is_open;  ///< Whether the sums so far were taken without knowing its length.

    static Rest of_length(int position, int length) { return {position, length, length, false}; }
    /// Each token to come takes at least one of the slots that are left.
    static Rest on_grid(int position, int slots) {
      return {position, position + std::min(slots, 1), position + slots, true};
    }
    /// The sequence may end now, or after any of so many more tokens.
    static Rest within(int position, int room) { return {position, position, position + room, true}; }
  };

  /// Throws InputError unless each measure lists tokens of the vocabulary, in order.
  Tally(std::span<const Total> totals, const Vocabulary& vocabulary);

  std::size_t size() const { return goals_.size(); }
  bool empty() const { return goals_.empty(); }
  std::size_t tokens() const { return begins_.size() - 1; }
  const Goal& operator[](std::size_t total) const { return goals_[total]; }
  std::span<const Term> terms(Token token) const {
    const auto index = static_cast<std::size_t>(token);
    return std::span(terms_).subspan(begins_[index], begins_[index + 1] - begins_[index]);
  }

  int value(std::size_t total, Token token) const {
    const auto own = terms(token);
    const auto term = std::ranges::find(own, total, &Term::total);
    return term == own.end() ? 0 : term->value;
  }

  /// Calls `visit` with each term of a token whose total covers its position.
  void for_each_term(Token token, int position, int length, const auto& visit) const {
    for (const Term& term : terms(token))
      if (is_whole_ || goals_[term.total].stretch.covers(position, length)) visit(term);
  }
  void add(Sums& sums, Token token, int position, int length) const {
    if (empty()) return;
    for_each_term(token, position, length, [&](const Term& term) { sums[term.total] += term.value; });
  }
  /// Of the first tokens of a sequence of that length.
  void add_up(Sums& sums, std::span<const Token> prefix, int length) const;

  bool holds(std::span<const Token> sequence) const;
  /// The sums so far from which a total can still be met, by its measure's range alone. If its stretch needs the
  /// length and that is open, any sum can.
  std::pair<std::int64_t, std::int64_t> leeway(std::size_t total, const Rest& rest) const;
  bool can_be_met(const Sums& sums, const Rest& rest) const;

 private:
  std::vector<Goal> goals_;
  std::vector<Term> terms_;          // in order of token
  std::vector<std::size_t> begins_;  // by token, where its terms begin
  bool is_whole_ = true;             // whether every stretch is
};

}  // namespace maxorder
