// Shares work among threads. Tasks write to places of their own, so that results never depend on the number
// of threads; and they call none of the user's callbacks.
#pragma once

#include <cstddef>
#include <functional>

#include "base/cancellation.hpp"

namespace sugi {

class Workers {
 public:
  Workers() = default;
  explicit Workers(int threads) : threads_(threads < 1 ? 1 : threads) {}

  [[nodiscard]] int count() const { return threads_; }

  // No more threads than would each get `leastShare` of `size`.
  [[nodiscard]] Workers forSize(std::size_t size, std::size_t leastShare) const {
    const std::size_t shares = size / leastShare;
    return shares < static_cast<std::size_t>(threads_) ? Workers(static_cast<int>(shares)) : *this;
  }

  // Calls task(index) for each index below `tasks`, and waits for all. The calling thread takes part.
  // If tasks throw, later ones may be left out, and the exception of the lowest index is passed on.
  void run(int tasks, const std::function<void(int)>& task) const;

  // The same for tasks that count their work. Only those on the calling thread ask the user; the others stop
  // when one of those has.
  void run(int tasks, Cancellation& cancellation, const std::function<void(int, Cancellation&)>& task) const;

 private:
  int threads_ = 1;
};

}  // namespace sugi
