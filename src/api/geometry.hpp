// A composed drawing as the public Geometry.
#pragma once

#include "measure/measured_graph.hpp"
#include "scene/scene.hpp"
#include "sugi/drawn.hpp"

namespace sugi::api {

Geometry geometryOf(const measure::MeasuredGraph& measured, const scene::Scene& scene,
                    layout::Direction direction);

}  // namespace sugi::api
