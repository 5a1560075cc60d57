#pragma once

#include <map>
#include <mutex>

#include "maxorder/models/sequence/model.hpp"
#include "maxorder/models/sequence/post.hpp"
#include "propagators/learning/trials.hpp"

namespace maxorder {

/// The user's own constraints alone, in a space for each length. They may not be made for threads, so it lets one in at
/// a time.
class SideConstraints : public Condition {
 public:
  SideConstraints(const Problem& problem, Post post);
  ~SideConstraints() override;

  Wording::Part name() const override { return "the constraints of `post`"; }
  bool holds(std::span<const Token> sequence) const override;

  /// For one thread, before any other has this. Nothing if propagation rules the length out. Not for a grid.
  std::optional<Trials> trials(int length) const;

 private:
  class Row;

  /// Null if it has failed.
  Row* root(int size) const;

  Post post_;
  int tokens_;
  mutable std::optional<Poster> on_grid_;
  mutable std::mutex mutex_;
  mutable std::map<int, std::unique_ptr<Row>> roots_;
};

/// The lengths that are worth a space. Throws LimitError if one is too long for that.
std::vector<int> lengths_to_try(const Problem& problem);

}  // namespace maxorder
