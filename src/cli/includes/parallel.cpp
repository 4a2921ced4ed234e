#include "cli/includes/parallel.hpp"

#include <mutex>

#include "cli/progress.hpp"

namespace sugi::cli {

void forEachFile(std::size_t count, const Request& request, const std::function<void(std::size_t)>& work) {
  std::mutex mutex;
  ProgressLine progress(count, !request.quiet);
  workersFor(request).run(static_cast<int>(count), [&](int index) {
    work(static_cast<std::size_t>(index));
    const std::lock_guard lock(mutex);
    progress.advance();
  });
}

}  // namespace sugi::cli
