// The one entry to the scene: a measured graph and its coordinates become a display list.
#pragma once

#include "base/cancellation.hpp"
#include "layout/result.hpp"
#include "measure/measured_graph.hpp"
#include "scene/scene.hpp"

namespace sugi::scene {

// The result's points become the scene's, since in a large drawing they are most of its memory.
Scene compose(const measure::MeasuredGraph& measured, layout::Result result, Reporter& reporter,
              Cancellation cancellation = {});

}  // namespace sugi::scene
