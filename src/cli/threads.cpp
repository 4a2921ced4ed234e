#include "cli/threads.hpp"

#include <algorithm>
#include <system_error>
#include <thread>

#include "cli/system.hpp"

namespace sugi::cli {

int threadCount(int jobs) { return jobs > 0 ? jobs : processorCount(); }

void runOnThreads(int jobs, std::size_t tasks, const std::function<void()>& work) {
  const std::size_t count = tasks < 2 ? 1 : std::min<std::size_t>(tasks, threadCount(jobs));
  std::vector<std::thread> others;
  try {
    while (others.size() + 1 < count) others.emplace_back(std::cref(work));
  } catch (const std::system_error&) {
    // The threads that did start share the work.
  }
  work();
  for (std::thread& other : others) other.join();
}

}  // namespace sugi::cli
