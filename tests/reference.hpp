#pragma once

// The definitions of the manual, written the slow and obvious way, and random cases to try them on.

#include <functional>
#include <gtest/gtest.h>
#include <map>
#include <random>

#include "maxorder/maxorder.hpp"

namespace maxorder::test {

using Weights = std::map<Sequence, double>;

class Dice {
 public:
  explicit Dice(int seed) : engine_(static_cast<unsigned>(seed)) {}
  int between(int least, int most) {
    return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
  }
  bool one_in(int times) { return between(1, times) == 1; }
  Sequence phrase(int shortest, int longest, int tokens);

 private:
  std::mt19937 engine_;
};

bool contains(std::span<const Token> text, std::span<const Token> phrase);

/// A small corpus and a model of it.
struct Toy {
  explicit Toy(Dice& dice);

  int tokens() const { return static_cast<int>(corpus.vocabulary().size()); }
  std::size_t longest_copy(const Sequence& sequence, bool learnt_only = false) const;
  double occurrences(std::span<const Token> phrase, bool at_start = false, bool at_end = false) const;
  double weight(const Sequence& sequence) const;
  /// Every sequence of these lengths that the automaton should accept.
  Weights accepted(int shortest, int longest) const;

  std::vector<Sequences> files;
  Corpus corpus;
  AutomatonOptions options;
};

/// A model with a random mix of constraints.
struct Case {
  enum class Kinds { messages, rejection, search };
  Case(int seed, Kinds kinds);

  Dice dice;
  Toy model;
  Request request;
  Weights solutions;
  double mass = 0;
};

/// Does the work with a memory budget of its own.
inline void within(double megabytes, const std::function<void()>& work) { Context{.megabytes = megabytes}.run(work); }

/// Pearson's test, as a number of standard deviations.
double misfit(const std::vector<Sequence>& samples, const Weights& weights);

}  // namespace maxorder::test
