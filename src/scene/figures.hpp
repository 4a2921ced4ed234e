// The outlines of nodes, clusters and tables.
#pragma once

#include "scene/builder.hpp"

namespace sugi::scene {

void drawFigure(Builder& builder, const measure::Figure& figure, Point middle, const measure::Fill& fill,
                const measure::Pen& pen);

void drawBox(Builder& builder, const Box& box, bool rounded, const measure::Fill& fill,
             const measure::Pen& pen);

// The corners of the innermost periphery, relative to the centre. An ellipse gives `samples` points, a record
// or a point none, and a shape that is neither ellipse nor polygon those of its box.
Range addVertices(Builder& builder, const measure::Figure& figure, int samples);

}  // namespace sugi::scene
