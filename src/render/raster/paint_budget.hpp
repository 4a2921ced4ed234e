// Counts the work of painting one picture, to bound it and to poll for cancellation. A step is about one
// pixel looked up in a table. What every pixel costs in any case is bounded by Limits::pixels instead.
#pragma once

#include <cstdint>

#include "render/context.hpp"

namespace sugi::render {

constexpr std::int64_t kStepsPerCell = 4;   // that an outline crosses
constexpr std::int64_t kStepsPerPoint = 8;  // of an outline, in each band

class PaintBudget {
 public:
  explicit PaintBudget(const Context& context)
      : cancellation_(context.cancellation), limit_(context.limits.paintSteps), left_(limit_) {}

  // Refuses the picture past the limit. Scaling it down instead would break its image map.
  void spend(std::int64_t steps) {
    left_ -= steps;
    if (left_ < 0) refuse();
    cancellation_.count(steps / kStepsPerCounted + 1);
  }

  void poll() { cancellation_.poll(); }

 private:
  static constexpr std::int64_t kStepsPerCounted = 16;  // Cancellation's steps are spans, not pixels

  [[noreturn]] void refuse() const {
    throw Refusal("the picture takes " + beyondLimit(limit_, "steps to paint", "paintSteps") +
                  "; use svg or pdf, or make it smaller with the attribute size or dpi");
  }

  Cancellation& cancellation_;
  std::int64_t limit_;
  std::int64_t left_;
};

}  // namespace sugi::render
