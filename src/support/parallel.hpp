#pragma once

#include <cstddef>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace maxorder {

/// Calls `work(from, to)` on pieces of [begin, end). Up to `grain` items are not worth waking a thread for.
template <class Index, class Work>
void in_parallel(Index begin, Index end, std::size_t grain, const Work& work) {
  if (end - begin <= grain) return work(begin, end);
  // Isolated, since a caller may hold a lock that an unrelated stolen task would wait for.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(tbb::blocked_range<Index>(begin, end, grain),
                      [&](const tbb::blocked_range<Index>& piece) { work(piece.begin(), piece.end()); });
  });
}

}  // namespace maxorder
