#include "base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace sugi {

// WebAssembly has no threads.
#ifndef __EMSCRIPTEN__
namespace {

void runOnThreads(int threads, int tasks, const std::function<void(int)>& task) {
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
  const auto helperCount = static_cast<std::size_t>(std::min(threads, tasks) - 1);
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

}  // namespace
#endif

void Workers::run(int tasks, const std::function<void(int)>& task) const {
#ifndef __EMSCRIPTEN__
  if (threads_ > 1 && tasks > 1) {
    runOnThreads(threads_, tasks, task);
    return;
  }
#endif
  for (int index = 0; index < tasks; ++index) task(index);
}

void Workers::run(int tasks, Cancellation& cancellation,
                  const std::function<void(int, Cancellation&)>& task) const {
#ifdef __EMSCRIPTEN__
  run(tasks, [&](int index) { task(index, cancellation); });
#else
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> stopped{false};
  run(tasks, [&](int index) {
    const bool asksUser = std::this_thread::get_id() == caller;
    Cancellation following([&] { return stopped.load(); });
    try {
      task(index, asksUser ? cancellation : following);
    } catch (...) {
      // What stopped the first task is passed on, not the cancellations that follow from it.
      if (!stopped.exchange(true)) throw;
    }
  });
#endif
}

}  // namespace sugi
