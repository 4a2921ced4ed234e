// The one entry to the scene: a measured graph and its coordinates become a display list.
#pragma once

#include "base/cancellation.hpp"
#include "layout/result.hpp"
#include "measure/measured_graph.hpp"
#include "scene/scene.hpp"

namespace sugi::scene {

Scene compose(const measure::MeasuredGraph& measured, const layout::Result& result, Reporter& reporter,
              Cancellation cancellation = {});

}  // namespace sugi::scene
