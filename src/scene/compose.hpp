// The one entry to the scene: a measured diagram and its coordinates become a display list.
#pragma once

#include "layout/result.hpp"
#include "measure/measured_graph.hpp"
#include "scene/scene.hpp"

namespace sugi::scene {

Scene compose(const measure::MeasuredGraph& diagram, const layout::Result& result, Reporter& reporter);

// A scene with names and nothing drawn, for the formats that need no layout.
Scene outline(const model::Graph& graph);

}  // namespace sugi::scene
