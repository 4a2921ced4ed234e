// Defaults and escapes let a small input ask for a lot, so all that is read or drawn is counted. The same
// counts pace the polls for cancellation.
#pragma once

#include <cstdint>
#include <vector>

#include "base/cancellation.hpp"
#include "base/diagnostics.hpp"
#include "model/graph.hpp"
#include "sugi/limits.hpp"

namespace sugi::measure {

// Beyond a limit its functions throw Refusal, and if the caller wants to stop, Cancelled.
class Budget {
 public:
  Budget(const model::Graph& graph, const Limits& limits, Cancellation cancellation);

  // Spends what reading an object's values may take. Steps do this for all their objects before they measure
  // the first, so that a refusal comes at once.
  void spendOn(model::Settings settings, Offset at);

  // Turns to an object, which a refusal then points at, and counts the work of reading these values.
  void turnTo(model::Settings settings, Offset at) {
    at_ = at;
    countWork(bytesOf(settings));
  }

  void spendBytes(std::size_t bytes) {
    bytes_ += static_cast<std::int64_t>(bytes);
    if (bytes_ > limits_.expandedBytes) refuseBytes();
    countWork(bytes);
  }

  void spendMarks(std::int64_t marks) {
    marks_ += marks;
    if (marks_ > limits_.marks) refuseMarks();
    cancellation_.count(marks);
  }

  // For work on so many bytes that no limit applies to.
  void countWork(std::size_t bytes) {
    cancellation_.count(static_cast<std::int64_t>(1 + bytes / kBytesInAStep));
  }

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] Cancellation& cancellation() { return cancellation_; }

 private:
  static constexpr std::size_t kBytesInAStep = 32;

  [[noreturn]] void refuseBytes() const;
  [[noreturn]] void refuseMarks() const;

  [[nodiscard]] std::size_t bytesOf(model::Settings settings) const {
    return listBytes_[settings.inherited] + listBytes_[settings.own];
  }

  const Limits& limits_;
  Cancellation cancellation_;
  std::vector<std::size_t> listBytes_;  // by list of settings
  std::int64_t bytes_ = 0;
  std::int64_t marks_ = 0;
  Offset at_ = kNowhere;
};

}  // namespace sugi::measure
