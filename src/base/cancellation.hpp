// Lets the caller stop a long drawing. Loops report their work, and the caller is asked once for every so
// much.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <utility>

namespace sugi {

struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "layout was cancelled"; }
};

// For the calling thread only: a worker's task may not run the user's callbacks.
class Cancellation {
 public:
  // A step is the work of one turn of an inner loop: one segment, box or span of pixels.
  static constexpr std::int64_t kStepsPerPoll = 1 << 15;

  Cancellation() = default;
  explicit Cancellation(std::function<bool()> wanted) : wanted_(std::move(wanted)) {}

  // Both throw Cancelled if the caller wants to stop.
  void count(std::int64_t steps = 1) {
    stepsLeft_ -= steps;
    if (stepsLeft_ <= 0) poll();
  }

  void poll() {
    stepsLeft_ = kStepsPerPoll;
    if (wanted_ && wanted_()) throw Cancelled();
  }

 private:
  std::function<bool()> wanted_;
  std::int64_t stepsLeft_ = kStepsPerPoll;
};

}  // namespace sugi
