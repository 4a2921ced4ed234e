#include "cli/includes/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>

#include "cli/progress.hpp"
#include "cli/threads.hpp"

namespace sugi::cli {

void forEachFile(std::size_t count, const Request& request, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  std::mutex mutex;
  std::exception_ptr fault;
  ProgressLine progress(count, !request.quiet);
  runOnThreads(request.jobs, count, [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
        const std::lock_guard lock(mutex);
        progress.advance();
      }
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!fault) fault = std::current_exception();
      next = count;
    }
  });
  if (fault) std::rethrow_exception(fault);
}

}  // namespace sugi::cli
