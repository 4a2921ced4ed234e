// Spreads work over threads.
#pragma once

#include <cstddef>
#include <functional>

namespace sugi::cli {

// What -j asks for; 0 is one for each processor.
int threadCount(int jobs);

// Runs `work` on threadCount(jobs) threads, this one included, but on no more than `tasks`.
// `work` must not throw, and takes tasks until none is left.
void runOnThreads(int jobs, std::size_t tasks, const std::function<void()>& work);

}  // namespace sugi::cli
