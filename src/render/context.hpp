// What every writer is given beside the drawing.
#pragma once

#include <cstdint>

#include "base/cancellation.hpp"
#include "base/diagnostics.hpp"
#include "base/workers.hpp"
#include "sugi/limits.hpp"

namespace sugi::render {

class Bitmaps;

// What writing one mark, area or attribute counts for Cancellation, beside a step for each point.
constexpr std::int64_t kStepsPerElement = 16;

struct Context {
  Reporter& reporter;
  Cancellation& cancellation;
  Limits limits{};
  Workers workers{};
  const Bitmaps* decoded = nullptr;  // the drawing's images, if they were decoded before it was measured
  bool embedImages = false;          // in SVG, whatever the graph says
};

}  // namespace sugi::render
