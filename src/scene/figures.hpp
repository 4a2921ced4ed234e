// The outlines of nodes, clusters and tables.
#pragma once

#include "scene/canvas.hpp"

namespace sugi::scene {

void drawFigure(Canvas& canvas, const measure::Figure& figure, Point middle, const measure::Fill& fill,
                const measure::Pen& pen);

void drawBox(Canvas& canvas, const Box& box, bool rounded, const measure::Fill& fill,
             const measure::Pen& pen);

}  // namespace sugi::scene
