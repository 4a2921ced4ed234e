#include "base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace sugi {

void Workers::run(int tasks, const std::function<void(int)>& task) const {
  if (threads_ == 1 || tasks < 2) {
    for (int index = 0; index < tasks; ++index) task(index);
    return;
  }
  std::atomic<int> next{0};
  std::mutex mutex;
  std::exception_ptr fault;
  int faulty = tasks;
  const auto work = [&] {
    for (int index = next++; index < tasks; index = next++) {
      try {
        task(index);
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (index < faulty) fault = std::current_exception();
        faulty = std::min(faulty, index);
        next = tasks;
      }
    }
  };
  const auto helperCount = static_cast<std::size_t>(std::min(threads_, tasks) - 1);
  std::vector<std::thread> helpers;
  helpers.reserve(helperCount);
  try {
    while (helpers.size() < helperCount) helpers.emplace_back(work);
  } catch (const std::exception&) {
    // The threads that did start share the work.
  }
  work();
  for (std::thread& helper : helpers) helper.join();
  if (fault) std::rethrow_exception(fault);
}

}  // namespace sugi
