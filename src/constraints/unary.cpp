#include "maxorder/constraints/unary.hpp"

#include <cmath>

#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

// Three weights can meet at one position, and their product must still be a double.
constexpr double least_weight = 1e-100;
constexpr double greatest_weight = 1e100;

void check(Token token) {
  if (token < 0) refuse("there is no token {}", token);
}

double weight_of(const std::map<Token, double>& weights, Token token) {
  const auto entry = weights.find(token);
  return entry == weights.end() ? 1 : entry->second;
}

void multiply(std::map<Token, double>& weights, Token token, double weight) {
  check(token);
  const double known = weight_of(weights, token);
  const auto is_valid = [](double value) { return value >= least_weight && value <= greatest_weight; };
  if (weight != 0 && !(is_valid(weight) && (known == 0 || is_valid(known * weight))))
    refuse("a weight must be 0, or from {:g} to {:g}", least_weight, greatest_weight);
  weights[token] = known * weight;
}

}  // namespace

Unary::Unary(int min_length, int max_length) : min_length_(min_length), max_length_(max_length) {
  if (min_length < 1) refuse("the length must be at least 1");
  if (max_length < min_length) refuse("the lengths {}..{} run backwards", min_length, max_length);
  if (max_length > longest_sequence)
    refuse<LimitError>("the length is {}, and the limit is {}", max_length, longest_sequence);
}

Unary::Position& Unary::position_at(int position) {
  if (position >= max_length_ || position < -max_length_)
    refuse("position {} is out of range for {} tokens", position, max_length_);
  return positions_[position];
}

Unary::Position& Unary::required_position(int position) {
  Position& found = position_at(position);
  min_length_ = std::max(min_length_, position < 0 ? -position : position + 1);
  return found;
}

Unary& Unary::fix(int position, Token token) {
  check(token);
  required_position(position).choices.insert(token);
  return *this;
}

Unary& Unary::restrict(int position, Sequence tokens) {
  std::ranges::for_each(tokens, check);
  TokenWeights& allowed = required_position(position).allowed;
  allowed = allowed * only(std::move(tokens));
  return *this;
}

Unary& Unary::add(const Unary& other) {
  for (const auto& [position, given] : other.positions_) {
    if (!given.choices.empty()) restrict(position, {given.choices.begin(), given.choices.end()});
    TokenWeights& allowed =
        (given.allowed.otherwise == 0 ? required_position(position) : position_at(position)).allowed;
    allowed = allowed * given.allowed;
    for (const auto& [token, weight] : given.weights) weigh(position, token, weight);
  }
  for (const auto& [token, weight] : other.everywhere_) weigh(token, weight);
  return *this;
}

Unary& Unary::narrow(int shortest, int longest) {
  for (const int length : {shortest, longest})
    if (length < min_length_ || length > max_length_) refuse("the length {} is out of range", length);
  if (longest < shortest) refuse("the lengths {}..{} run backwards", shortest, longest);
  min_length_ = shortest;
  max_length_ = longest;
  return *this;
}

Unary& Unary::prefix(std::span<const Token> phrase) {
  for (int position = 0; const Token token : phrase) restrict(position++, {token});
  return *this;
}

Unary& Unary::suffix(std::span<const Token> phrase) {
  for (int position = -static_cast<int>(phrase.size()); const Token token : phrase) restrict(position++, {token});
  return *this;
}

Unary& Unary::weigh(int position, Token token, double weight) {
  multiply(position_at(position).weights, token, weight);
  return *this;
}

Unary& Unary::weigh(Token token, double weight) {
  multiply(everywhere_, token, weight);
  return *this;
}

TokenWeights Unary::at(int position) const {
  const auto entry = positions_.find(position);
  if (entry == positions_.end()) return {1};
  const auto& [choices, weights, allowed] = entry->second;
  const TokenWeights weighed = allowed * TokenWeights{1, {weights.begin(), weights.end()}};
  return choices.empty() ? weighed : weighed * only({choices.begin(), choices.end()});
}

TokenWeights Unary::everywhere() const { return {1, {everywhere_.begin(), everywhere_.end()}}; }

double Unary::log_weight(std::span<const Token> sequence) const {
  const auto length = std::ssize(sequence);
  if (length < min_length_ || length > max_length_) return -HUGE_VAL;
  double sum = 0;
  if (!everywhere_.empty())
    for (const Token token : sequence) sum += std::log(weight_of(everywhere_, token));
  for (const auto& [position, given] : positions_) {
    if (position >= length || position < -length) continue;
    const Token token = sequence[static_cast<std::size_t>(from_start(position, static_cast<int>(length)))];
    const bool chosen = given.choices.empty() || given.choices.contains(token);
    sum += std::log(chosen ? given.allowed(token) * weight_of(given.weights, token) : 0);
  }
  return sum;
}

}  // namespace maxorder
