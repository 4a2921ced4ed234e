// Arrowheads.
#pragma once

#include "scene/builder.hpp"

namespace sugi::scene {

// From the end of the curve to the tip; it shrinks if they are closer than its length.
void drawArrow(Builder& builder, const measure::Arrow& arrow, double scale, Point base, Point tip,
               const Brush& brush);

}  // namespace sugi::scene
