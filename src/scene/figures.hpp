// The outlines of nodes, clusters and tables.
#pragma once

#include "scene/builder.hpp"

namespace sugi::scene {

void drawFigure(Builder& builder, const measure::Figure& figure, Point middle, const measure::Fill& fill,
                const measure::Pen& pen);

void drawBox(Builder& builder, const Box& box, bool rounded, const measure::Fill& fill,
             const measure::Pen& pen);

}  // namespace sugi::scene
