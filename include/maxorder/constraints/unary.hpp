#pragma once

#include <map>
#include <set>
#include <span>

#include "maxorder/constraints/token_weights.hpp"

namespace maxorder {

/// The limit for the length of a sequence.
inline constexpr int longest_sequence = 1'000'000;

/// The same position counted from 0, if it counts from the end.
inline int from_start(int position, int length) { return position < 0 ? position + length : position; }

/// A sequence's length, and what each position allows or prefers on its own.
/// Positions count from 0, or from the end if negative: -1 is the last.
class Unary {
 public:
  explicit Unary(int length) : Unary(length, length) {}
  /// Pools the solutions of every length in the range.
  Unary(int min_length, int max_length);

  /// Repeat a position to allow a choice. Lengths that lack the position drop out.
  Unary& fix(int position, Token token);
  /// Allows only these tokens at a position, whatever else is fixed there.
  Unary& restrict(int position, Sequence tokens);
  Unary& prefix(std::span<const Token> phrase);
  Unary& suffix(std::span<const Token> phrase);
  Unary& ban(int position, Token token) { return weigh(position, token, 0); }
  Unary& ban(Token token) { return weigh(token, 0); }
  /// Multiplies a sequence's weight if it has the token at that position.
  Unary& weigh(int position, Token token, double weight);
  /// Multiplies a sequence's weight each time that it has the token.
  Unary& weigh(Token token, double weight);

  /// Takes on all that another asks, but for its lengths.
  Unary& add(const Unary& other);
  /// Keeps one length of the range.
  Unary& narrow(int length) { return narrow(length, length); }
  /// Keeps a part of the range.
  Unary& narrow(int shortest, int longest);

  /// The least length that has every fixed position.
  int min_length() const { return min_length_; }
  int max_length() const { return max_length_; }

  /// The weights that were given for exactly this position; `at(-1)` and `at(length - 1)` are kept apart.
  TokenWeights at(int position) const;
  TokenWeights everywhere() const;

  bool mentions(int position) const { return positions_.contains(position); }
  /// How many positions from the start reach the furthest one that is mentioned.
  int reach_from_start() const { return positions_.empty() ? 0 : std::max(positions_.rbegin()->first + 1, 0); }
  /// How many positions from the end reach the furthest negative one.
  int reach_from_end() const { return positions_.empty() ? 0 : std::max(-positions_.begin()->first, 0); }

  /// The natural logarithm of the product of a sequence's weights.
  double log_weight(std::span<const Token> sequence) const;

 private:
  struct Position {
    std::set<Token> choices;
    std::map<Token, double> weights;
    TokenWeights allowed{1};
  };
  Position& position_at(int position);
  Position& required_position(int position);

  int min_length_;
  int max_length_;
  std::map<int, Position> positions_;
  std::map<Token, double> everywhere_;
};

}  // namespace maxorder
