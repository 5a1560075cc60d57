#pragma once

#include <cstddef>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "src/support/job.hpp"

namespace maxorder {

/// Calls `work(from, to)` on pieces of [0, count). Up to `grain` items are not worth waking a thread for.
template <class Index>
void in_pieces(Index count, std::size_t grain, const auto& work) {
  if (count <= grain) return work(Index{0}, count);
  const auto as_this_job = [&, job = current_job, is_firm = is_uninterruptible](const auto& piece) {
    const Scoped joined(current_job, job);
    const Scoped likewise(is_uninterruptible, is_firm);
    work(piece.begin(), piece.end());
  };
  // Isolated, since a caller may hold a lock that an unrelated stolen task would wait for.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(tbb::blocked_range<Index>(0, count, grain), as_this_job); });
}

/// The same, with a call of `work(index)` for each item.
void in_parallel(std::size_t count, std::size_t grain, const auto& work) {
  in_pieces(count, grain, [&](std::size_t from, std::size_t to) {
    for (; from < to; ++from) work(from);
  });
}

/// Calls both, at once if they are worth a thread.
void side_by_side(bool are_long, const auto& first, const auto& second) {
  in_parallel(2, are_long ? 1 : 2, [&](std::size_t index) { index == 0 ? first() : second(); });
}

}  // namespace maxorder
