// The layout of a graph that has not changed is that of its earlier drawing.
#pragma once

#include "layout/result.hpp"
#include "measure/measured_graph.hpp"
#include "parse/like/positions.hpp"

namespace sugi::api {

// Nothing if the drawing is of another graph, or does not fit this one as it is measured now: its fonts may
// have been others, or someone may have edited it. The problem must know the earlier places.
std::optional<layout::Result> keptLayout(const parse::EarlierDrawing& earlier,
                                         const measure::MeasuredGraph& measured, Cancellation cancellation);

}  // namespace sugi::api
