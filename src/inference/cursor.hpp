#pragma once

#include <vector>

#include "src/inference/guide.hpp"

namespace maxorder {

/// Where a prefix has led. It weighs what can follow by a guide's messages, and so the guide must outlive it.
class Cursor {
 public:
  struct Option {
    Token token = 0;
    int width = 1;
    Wide mass;  ///< Of the solutions that go on this way, the prefix included. Never zero.
  };

  /// At all of the plan's starts, or at the one for `length`.
  explicit Cursor(const Guide& guide, int length = 0);

  /// By width, and then by token.
  std::vector<Option> options() const;
  /// The weight of the prefix as a whole solution; zero if it is none.
  Wide stop() const;
  void advance(Token token, int width = 1);

  /// Sets a walk to go on from here, as an exact sample would. False if nothing can.
  bool resume(Walk& walk) const;

 private:
  /// The prefix may not tell yet how far off the end is.
  struct Thread {
    std::uint32_t stage = 0;
    Wide weight;
  };

  const Guide* guide_;
  State state_;
  std::vector<Thread> threads_;
};

}  // namespace maxorder
