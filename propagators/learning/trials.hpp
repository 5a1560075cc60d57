#pragma once

// Gecode's constraints cannot be read, but they can be asked: clone the space, narrow the tokens, and see what
// propagation makes of that.

#include <functional>
#include <limits>
#include <memory>
#include <span>

#include "maxorder/constraints/unary.hpp"
#include "propagators/domains.hpp"

namespace maxorder {

/// A value for each variable: a sequence, and `no_token` after it.
using Values = std::vector<int>;
/// In place of a value, leaves its variable open.
inline constexpr int left_open = std::numeric_limits<int>::min();

/// Trials on one stable space, which they leave as it is. It serves one thread at a time.
class Trials {
 public:
  using Space = std::unique_ptr<Gecode::Space>;
  /// Finds the tokens' variables in any clone.
  using Locate = std::function<std::span<View>(Gecode::Space&)>;

  Trials(Gecode::Space& space, Locate locate) : space_(space), locate_(std::move(locate)), x_(locate_(space)) {}

  const Gecode::Space& space() const { return space_; }
  std::span<const View> x() const { return x_; }
  std::span<View> x(Gecode::Space& clone) const { return locate_(clone); }

  /// A clone in which `change(clone, variables)` has been propagated. Null if that fails, or `change` returns false.
  Space after(const auto& change) const {
    Space clone(space_.clone());
    return change(*clone, x(*clone)) && clone->status() != Gecode::SS_FAILED ? std::move(clone) : nullptr;
  }

  /// The same for an assignment.
  Space with(const Values& values) const {
    return after([&](Gecode::Space& clone, std::span<View> x) {
      return std::ranges::equal(x, values, [&](View variable, int value) {
        return value == left_open || !Gecode::me_failed(variable.eq(clone, value));
      });
    });
  }

  /// Whether the domains hold an assignment, which is quick to tell.
  bool can_hold(const Values& values) const {
    return std::ranges::equal(x_, values, [](View variable, int value) { return variable.in(value); });
  }

  Values padded(Sequence tokens) const {
    tokens.resize(x_.size(), no_token);
    return tokens;
  }

  /// The index of the first assignment that passes, or their number. It is quicker than `with` for each.
  std::size_t count_until_one_passes(std::span<const Values> batch) const;

  /// Trials on a clone in which this library's own propagators are silent.
  Trials muted() const;

 private:
  Trials(Space own, Locate locate) : Trials(*own, std::move(locate)) { own_ = std::move(own); }

  Gecode::Space& space_;
  Locate locate_;
  std::span<View> x_;
  Space own_;
};

/// What the domains allow, among so many tokens. Variables that may be `no_token` make a range of lengths.
Unary domains_of(std::span<const View> x, int tokens);

}  // namespace maxorder
