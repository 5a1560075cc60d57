#pragma once

// How large arrays get their pages. Page faults and TLB misses would otherwise take a third of the time.

#include <cstddef>

namespace maxorder {

/// For the start of a program that does one job and ends: has its heap keep and reuse freed memory.
void prepare_heap();
/// Faults in the start of a prepared heap, which an idle thread can do ahead of need.
void fault_heap_in(std::size_t bytes);

/// Null if the system has no more. A prepared heap gives back what it keeps once it is larger than `limit`.
void* take_from_heap(std::size_t bytes, std::size_t limit);
void return_to_heap(void* memory, std::size_t bytes, std::size_t limit);

/// Has all threads fault a large array in.
void touch_in_parallel(void* memory, std::size_t bytes);

}  // namespace maxorder
