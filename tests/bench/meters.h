#pragma once

#include <functional>

namespace barehand::bench {

/// How often `work` takes memory from the heap, on this thread, in any library.
int allocations_in(const std::function<void()>& work);

/// How many system calls `work` tries, on a thread of its own. They are not carried out. Those that an
/// ordinary lock, the heap and a thread's end need are let through and not counted.
int system_calls_in(const std::function<void()>& work);

}  // namespace barehand::bench
