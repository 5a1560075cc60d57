#pragma once

// What a batch of samples says about the totals, and which strengths it suggests.
//
// Rejection keeps the share mass × least tilt / tilted mass of all samples. So the best strengths minimise the
// logarithm of the tilted mass, less Σ strength × anchor. That function is convex. Its slope is the samples' mean sums
// less the anchors, and its curvature is their covariance, which gives a step of Newton's method.

#include "src/inference/steering.hpp"

namespace maxorder {

class Pilot {
 public:
  /// The mean sums that will do for a total.
  struct Aim {
    double min;
    double max;
    double longest_step = 0;  ///< For its strength.

    double anchor(double strength) const { return strength > 0 ? min : strength < 0 ? max : 0; }
  };
  struct Step {
    std::vector<double> strengths;
    double gain;
  };

  /// The same `round` draws the same samples. The guide must have a solution.
  Pilot(const Guide& guide, const Tally& tally, std::uint64_t round);

  /// The share of the samples that meet every total; under a tilt, the share that rejection keeps.
  double kept(const Tilt& tilt = {}) const;
  double mean(std::size_t total) const { return moments_[total].mean; }
  double mean_length() const;
  /// By token, how often a sample has it.
  std::vector<double> token_counts() const;
  Steering::Rate rate(std::size_t total, double strength) const;

  Step step(const std::vector<double>& strengths, const std::vector<Aim>& aims) const;
  /// By how much the function should fall on the way from the strengths of these samples to others.
  double gain(const std::vector<double>& from, const std::vector<double>& to, const std::vector<Aim>& aims) const;

 private:
  /// A total's sum in one sample. Most are 0, and are left out.
  struct Entry {
    std::size_t sample;
    double sum;
  };
  struct Moments {
    double mean;
    double variance;
  };

  double size() const { return static_cast<double>(walks_.size()); }
  Moments moments(std::size_t total) const;

  const Tally* tally_;
  std::vector<Walk> walks_;
  std::vector<std::vector<Entry>> columns_;  // by total
  std::vector<Moments> moments_;
};

}  // namespace maxorder
