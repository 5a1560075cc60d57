#pragma once

#include <memory>
#include <vector>

#include "propagators/domains.hpp"
#include "src/inference/cursor.hpp"

namespace maxorder {

/// Reads a Gecode array from the left. Each variable is a slot of the plan's grid, if it has one: a token stands in
/// the last slot that it fills, and the others hold `no_token`.
class Trail {
 public:
  /// For an array of `size` variables.
  Trail(std::shared_ptr<const Guide> guide, int size)
      : guide_(std::move(guide)), cursor_(*guide_, guide_->plan().has_grid ? 0 : size) {}

  void read(int value) {
    if (value == no_token) return void(++covered_);
    cursor_.advance(value, std::exchange(covered_, 0) + 1);
  }

  /// What the next variable can be, in order.
  std::vector<Cursor::Option> values() const {
    std::vector<Cursor::Option> found;
    Wide wider;
    for (const Cursor::Option& option : cursor_.options()) {
      if (option.width == covered_ + 1) found.push_back(option);
      if (option.width > covered_ + 1) wider = guide_->add(wider, option.mass);
    }
    if (wider > 0) found.insert(found.begin(), {no_token, 0, wider});
    return found;
  }

  const Cursor& cursor() const { return cursor_; }
  /// The weight of what has been read, as a whole solution.
  Wide weight() const { return covered_ == 0 ? cursor_.stop() : Wide(); }

 private:
  std::shared_ptr<const Guide> guide_;
  Cursor cursor_;
  int covered_ = 0;
};

}  // namespace maxorder
