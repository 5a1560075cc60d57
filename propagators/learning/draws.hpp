#pragma once

#include <memory>

#include "src/inference/beam.hpp"

namespace maxorder {

/// A stream of samples from steered messages, which are drawn in batches that grow.
class Draws {
 public:
  /// A `length` of 0 stands for all that the messages have.
  Draws(std::shared_ptr<const Steering> steering, std::shared_ptr<const Screen> screen, int length, Random random)
      : steering_(std::move(steering)), screen_(std::move(screen)), length_(length), random_(random) {}

  Draws afresh(int length, Random random) const { return {steering_, screen_, length, random}; }

  const Steering& steering() const { return *steering_; }
  int length() const { return length_; }
  bool is_empty() const { return is_empty_; }
  Wide mass() const { return std::ranges::fold_left(masses_, Wide(), std::plus()); }

  /// Valid until the next.
  Walk& next() {
    if (used_ == batch_.size()) draw_batch();
    return batch_[used_++];
  }

  /// Whether a sample meets the totals that the messages do not follow. Those that do are free of their weights' bias.
  bool keeps(Walk& walk) const {
    return steering_->tilt.keeps(walk.tokens, walk.random) && screen_->passes(walk.tokens);
  }

  /// Whether so few samples meet the totals that a beam may do better.
  bool calls_for_beam() const { return steering_->kept < kept_without_beam; }
  std::vector<Found> beam(std::size_t width, Random& random) const {
    const int length = steering_->guide->plan().starts[pick(masses_, random)].length;
    return search_beam(*steering_, *screen_, {length, width}, random);
  }

 private:
  static constexpr std::size_t most_tokens_a_batch = 1 << 14;
  /// Messages that are not all at hand are worked out again for each batch.
  static constexpr std::size_t samples_a_pass = 256;
  static constexpr double kept_without_beam = 0.01;

  void draw_batch() {
    const Guide& guide = *steering_->guide;
    const std::size_t most = std::max<std::size_t>(most_tokens_a_batch / guide.plan().longest(), 1);
    batch_.resize(guide.is_whole() ? std::min(2 * batch_.size() + 1, most) : samples_a_pass, {random_});
    for (Walk& walk : batch_) walk.random = random_.for_attempt(drawn_++);
    used_ = batch_.size();  // if it throws
    guide.sample(batch_, length_);
    used_ = 0;
  }

  std::shared_ptr<const Steering> steering_;
  std::shared_ptr<const Screen> screen_;
  int length_;
  Random random_;
  std::vector<Wide> masses_ = steering_->guide ? steering_->guide->masses_of(length_) : std::vector<Wide>();
  bool is_empty_ = steering_->is_refuted || mass() == 0;
  std::vector<Walk> batch_;
  std::size_t used_ = 0;
  std::uint64_t drawn_ = 0;
};

}  // namespace maxorder
