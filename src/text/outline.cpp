#include "text/outline.hpp"

#include <algorithm>
#include <cmath>

namespace sugi::text {
namespace {

using Kind = OutlineStep::Kind;

constexpr double kFarthestUnit = 16383;

void addBoxContour(Outline& outline, int fromX, int bottom, int toX, int top) {
  outline.steps.insert(outline.steps.end(), {{Kind::Move, fromX, bottom},
                                             {Kind::Line, fromX, top},
                                             {Kind::Line, toX, top},
                                             {Kind::Line, toX, bottom},
                                             {Kind::Line, fromX, bottom}});
}

// Changes the end and the handle of every step.
template <class Change>
void changePoints(Outline& outline, Change change) {
  for (OutlineStep& step : outline.steps) {
    if (step.kind == Kind::Quadratic) change(step.handleX, step.handleY);
    change(step.x, step.y);
  }
}

// The ends and handles of each contour, in the order in which changePoints() meets them.
std::vector<std::vector<Point>> controlPolygons(const Outline& outline) {
  std::vector<std::vector<Point>> polygons;
  for (const OutlineStep& step : outline.steps) {
    if (step.kind == Kind::Move || polygons.empty()) polygons.emplace_back();
    if (step.kind == Kind::Quadratic) polygons.back().push_back({1.0 * step.handleX, 1.0 * step.handleY});
    polygons.back().push_back({1.0 * step.x, 1.0 * step.y});
  }
  return polygons;
}

// Appends how each corner moves when all sides move by 1 to their right. Repeated corners move together.
void appendMitres(const std::vector<Point>& polygon, std::vector<Point>& mitres) {
  constexpr double kLeastDivisor = 0.5;  // keeps sharp corners from growing spikes
  std::vector<Point> corners = polygon;
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  const auto normalAfter = [&](std::size_t corner) {
    const Point side = corners[(corner + 1) % corners.size()] - corners[corner % corners.size()];
    return Point{side.y, -side.x} * (1 / std::max(std::sqrt(dot(side, side)), 1.0));
  };
  std::size_t corner = corners.size();
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (i > 0 && polygon[i] != polygon[i - 1]) ++corner;
    const Point before = normalAfter(corner - 1);
    const Point after = normalAfter(corner);
    mitres.push_back((before + after) * (1 / std::max(1 + dot(before, after), kLeastDivisor)));
  }
}

}  // namespace

int wholeUnits(double units) {
  return static_cast<int>(std::clamp(std::floor(units + 0.5), -kFarthestUnit, kFarthestUnit));
}

// A cubic strays from its midpoint quadratic by at most a twentieth of its third difference, and cutting it
// in n pieces divides that by the cube of n.
void appendCubic(Point from, Point first, Point second, Point to, Outline& outline) {
  constexpr int kMostPieces = 8;
  const Point linear = (first - from) * 3;
  const Point square = (second - first) * 3 - linear;
  const Point cube = to - from - linear - square;
  int pieces = 1;
  while (pieces < kMostPieces && 20.0 * pieces * pieces * pieces < std::sqrt(dot(cube, cube))) ++pieces;

  const auto at = [&](double t) { return from + (linear + (square + cube * t) * t) * t; };
  const auto slope = [&](double t) { return linear + (square * 2 + cube * (3 * t)) * t; };
  for (int piece = 0; piece < pieces; ++piece) {
    const double start = 1.0 * piece / pieces;
    const double stop = (piece + 1.0) / pieces;
    const Point end = piece + 1 == pieces ? to : at(stop);
    const Point handle = (at(start) + end) * 0.5 + (slope(start) - slope(stop)) * (0.25 / pieces);
    outline.steps.push_back(
        {Kind::Quadratic, wholeUnits(end.x), wholeUnits(end.y), wholeUnits(handle.x), wholeUnits(handle.y)});
  }
}

// The control polygons are offset. Horizontal strokes gain less, since Chinese characters stack many of them.
void embolden(Outline& outline) {
  constexpr Point kGain{kOutlineUnitsPerEm / 48.0, kOutlineUnitsPerEm / 96.0};  // on each side of a stroke
  std::vector<Point> mitres;
  double area = 0;
  for (const std::vector<Point>& polygon : controlPolygons(outline)) {
    appendMitres(polygon, mitres);
    for (std::size_t i = 1; i < polygon.size(); ++i)
      area += polygon[i - 1].x * polygon[i].y - polygon[i].x * polygon[i - 1].y;
  }
  const double outwards = area > 0 ? 1 : -1;  // TrueType runs clockwise, and CFF the other way
  auto mitre = mitres.begin();
  changePoints(outline, [&](int& x, int& y) {
    x = wholeUnits(x + outwards * kGain.x * mitre->x);
    y = wholeUnits(y + outwards * kGain.y * mitre->y);
    ++mitre;
  });
}

void slant(Outline& outline) {
  constexpr double kShear = 0.2;
  constexpr int kPivot = kOutlineUnitsPerEm / 3;  // the height that stays in place
  changePoints(outline, [](int& x, const int& y) { x = wholeUnits(x + kShear * (y - kPivot)); });
}

void scaleWidth(Outline& outline, double factor) {
  changePoints(outline, [factor](int& x, const int& /*y*/) { x = wholeUnits(x * factor); });
  outline.advance = wholeUnits(outline.advance * factor);
}

Outline hollowBox(double advance) {
  constexpr int kGap = 200;
  constexpr int kWall = 140;
  constexpr int kTop = 1500;
  Outline box;
  box.advance = static_cast<int>(advance * kOutlineUnitsPerEm);
  addBoxContour(box, kGap, 0, box.advance - kGap, kTop);
  addBoxContour(box, box.advance - kGap - kWall, kWall, kGap + kWall, kTop - kWall);
  return box;
}

}  // namespace sugi::text
