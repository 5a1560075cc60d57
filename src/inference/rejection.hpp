#pragma once

// Exact samples on one rung: its messages propose, and what they could not know is rejected.
//
// Each attempt at a sample has random numbers of its own, and the sample is the first attempt that is kept. So many
// attempts can be made side by side, and how many changes nothing.

#include "src/constraints/screen.hpp"
#include "src/inference/steering.hpp"
#include "src/support/lazy.hpp"

namespace maxorder {

/// The last word on a walk that a plan allows.
bool keeps(const Screen& screen, Walk& walk);

class Rejection {
 public:
  /// Hears how many tokens have been drawn and how many samples kept, and may throw.
  using Doubt = std::function<void(double tokens, std::size_t kept)>;

  Rejection(const Automaton& automaton, const Rung& rung)
      : screen_(automaton, rung.checked), steering_(steer(automaton, rung, Guide::Use::sampling)) {}

  const Screen& screen() const { return screen_; }
  const Steering& steering() const { return steering_; }
  bool is_refuted() const { return steering_.is_refuted; }

  /// Makes each walk an exact sample. Throws NoSolution if that is refuted.
  void draw(std::span<Walk> walks, const Doubt& doubt) const;

  /// How many tokens are drawn for each sample, by a trial that ends with `enough` samples or at about `budget` tokens.
  /// Nothing if it finds none.
  std::optional<double> tokens_a_sample(double budget, std::size_t enough) const;

 private:
  /// Draws the attempts, and says which are kept.
  std::vector<std::uint8_t> attempt(const Guide& guide, std::span<Walk> attempts) const;
  /// After the first round, the same messages are all kept at hand if they fit.
  const Guide& guide_for(int round) const;
  /// For a round with so many samples still open, where one has so far taken `usual` attempts.
  std::size_t attempts_each(const Guide& guide, std::size_t open, double usual) const;

  Screen screen_;
  Steering steering_;
  Lazy<std::shared_ptr<const Guide>> roomy_;
};

}  // namespace maxorder
