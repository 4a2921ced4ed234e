// Spreads work over threads.
#pragma once

#include <cstddef>
#include <functional>

namespace sugi::cli {

// Runs `work` on `jobs` threads (0: one for each processor), this one included, but on no more than `tasks`.
// `work` must not throw, and takes tasks until none is left.
void runOnThreads(int jobs, std::size_t tasks, const std::function<void()>& work);

}  // namespace sugi::cli
