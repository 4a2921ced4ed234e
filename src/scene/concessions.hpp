// Tells the author what layout could not grant.
#pragma once

#include "base/diagnostics.hpp"
#include "layout/result.hpp"
#include "measure/measured_graph.hpp"

namespace sugi::scene {

void warnOfConcessions(const measure::MeasuredGraph& measured, const layout::Result& result,
                       Reporter& reporter);

}  // namespace sugi::scene
