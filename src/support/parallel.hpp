#pragma once

#include <cstddef>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "src/support/job.hpp"

namespace maxorder {

/// Calls `work(from, to)` on pieces of [begin, end). Up to `grain` items are not worth waking a thread for.
template <class Index, class Work>
void in_parallel(Index begin, Index end, std::size_t grain, const Work& work) {
  if (static_cast<std::size_t>(end - begin) <= grain) return work(begin, end);
  // Isolated, since a caller may hold a lock that an unrelated stolen task would wait for.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(tbb::blocked_range<Index>(begin, end, grain),
                      [&, job = current_job(), is_firm = is_uninterruptible()](const auto& piece) {
                        const Scoped joined(current_job(), job);
                        const Scoped likewise(is_uninterruptible(), is_firm);
                        work(piece.begin(), piece.end());
                      });
  });
}

/// Calls both, at once if they are worth a thread.
template <class First, class Second>
void side_by_side(bool are_long, const First& first, const Second& second) {
  in_parallel(0, 2, are_long ? 1 : 2, [&](int from, int to) {
    if (from == 0) first();
    if (to == 2) second();
  });
}

}  // namespace maxorder
