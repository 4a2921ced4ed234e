// Path data in few bytes, for compact SVG.
#pragma once

#include "render/buffer.hpp"
#include "scene/scene.hpp"

namespace sugi::render::svg {

// Of a polygon, polyline or curve, with `floor` taken from every y. Points are rounded to a tenth before
// their steps are taken, so errors do not add up.
void writeLeanPath(Buffer& out, scene::MarkKind kind, std::span<const Point> points, double floor);

}  // namespace sugi::render::svg
