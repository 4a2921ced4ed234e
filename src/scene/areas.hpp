// Where the links of a scene respond, for image maps and PDF.
#pragma once

#include "base/cancellation.hpp"
#include "scene/scene.hpp"

namespace sugi::scene {

enum class AreaShape : std::uint8_t {
  Rectangle,  // two points: top left and bottom right
  Circle,     // two points: the centre, and the radius in x and y
  Polygon,
};

struct Area {
  AreaShape shape = AreaShape::Rectangle;
  int link = 0;
  Range points;  // of Areas::points, in the drawing's coordinates
};

struct Areas {
  std::vector<Area> areas;
  std::vector<Point> points;
};

// In dot's order, in which the first match wins: cells before their table, clusters after nodes and edges,
// the graph last. An edge is a ribbon along its curve.
Areas areasOf(const Scene& scene, Cancellation& cancellation);

}  // namespace sugi::scene
