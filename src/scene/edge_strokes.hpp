// The line of an edge: plain, tapered, or in several colours side by side or in turn.
#pragma once

#include "scene/builder.hpp"

namespace sugi::scene {

// `curve` is a range of Scene::points. The line is left out behind `covers`, unless its look changes along
// it.
void drawEdgeStrokes(Builder& builder, Range curve, const measure::EdgeStyle& style,
                     std::span<const Box> covers);

// The unit vector to the left of a line at one of its points; zero if the line has no length.
Point normalAt(std::span<const Point> line, std::size_t index);

}  // namespace sugi::scene
