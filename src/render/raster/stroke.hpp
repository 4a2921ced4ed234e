// From lines to the outlines of their strokes: butt caps and mitre joins, as SVG has them by default.
#pragma once

#include <span>
#include <vector>

#include "render/raster/coverage.hpp"
#include "render/raster/paint_budget.hpp"

namespace sugi::render {

constexpr double kMitreLimit = 4;

// Neighbouring points differ; those of a closed line also around its end.
struct Polyline {
  std::span<const Point> points;
  bool closed = false;
};

struct Pen {
  double width = 1;
  double dash = 0;  // 0: solid
  double gap = 0;
};

// Dashes above `top` or below `bottom` are skipped. The others are paid for one by one, as they can be many.
void addStroke(const Polyline& line, const Pen& pen, double top, double bottom, Coverage& coverage,
               PaintBudget& budget);

// The part of the window that the stroke may touch. A long edge has little of its width in any one band.
PixelBox windowOfStroke(const Polyline& line, const Pen& pen, const PixelBox& window);

// A triangle together with its stroke, at a third of the cost: the usual arrowhead.
void addGrownTriangle(std::span<const Point> corners, double penWidth, Coverage& coverage);

}  // namespace sugi::render
