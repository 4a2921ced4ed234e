#include "scene/areas.hpp"

#include "base/bezier.hpp"
#include "base/trig.hpp"
#include "scene/edge_strokes.hpp"

namespace sugi::scene {
namespace {

constexpr double kRibbonReach = 2;        // to each side of an edge, at least
constexpr double kMostRibbonChords = 32;  // for one cubic

// A pointer needs less precision than an eye, and each corner costs bytes in a map.
double ribbonChords(const Cubic& curve) {
  const Point chord = unit(curve.to - curve.from);
  const auto away = [&](Point handle) {
    return chord == Point{} ? distance(handle, curve.from) : std::abs(cross(chord, handle - curve.from));
  };
  return std::min(kMostRibbonChords, std::sqrt(std::max(away(curve.fromHandle), away(curve.toHandle))));
}

void addRibbon(std::span<const Point> spline, double reach, std::vector<Point>& points) {
  std::vector<Point> line{spline.front()};
  for (std::size_t at = 0; at + 3 < spline.size(); at += 3) {
    const Cubic curve = Cubic::of(&spline[at]);
    appendChords(curve, ribbonChords(curve), line);
  }
  const std::size_t first = points.size();
  points.resize(first + 2 * line.size());
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Point side = normalAt(line, i) * reach;
    points[first + i] = line[i] + side;
    points[points.size() - 1 - i] = line[i] - side;
  }
}

void addArea(const Scene& scene, int index, double penWidth, Areas& result) {
  const Link& link = scene.links[index];
  const std::span<const Point> points = scene.pointsOf(link.points);
  const int first = sizeOf(result.points);
  AreaShape shape = link.region == Region::Rectangle ? AreaShape::Rectangle : AreaShape::Polygon;
  if (link.region == Region::Ellipse && std::abs(points[1].x - points[1].y) < 0.01) shape = AreaShape::Circle;

  if (link.region == Region::Curve) {
    addRibbon(points, std::max(kRibbonReach, penWidth / 2), result.points);
  } else if (link.region == Region::Ellipse && shape == AreaShape::Polygon) {
    for (int i = 0; i < link.samples; ++i) {
      const double angle = 2 * kPi * i / link.samples;
      result.points.push_back(points[0] + Point{points[1].x * cosine(angle), -points[1].y * sine(angle)});
    }
  } else {
    result.points.insert(result.points.end(), points.begin(), points.end());
  }
  result.areas.push_back({shape, index, {first, sizeOf(result.points) - first}});
}

// A link closes after those within it.
void addAreas(const Scene& scene, const Group& group, Cancellation& cancellation, Areas& result) {
  const std::size_t before = result.points.size();
  double penWidth = 0;
  for (const Mark& mark : scene.marksOf(group)) {
    if (mark.kind == MarkKind::Curve) penWidth = mark.penWidth;
    if (mark.kind == MarkKind::CloseLink) addArea(scene, mark.item, penWidth, result);
  }
  cancellation.count(group.marks.count + static_cast<std::int64_t>(result.points.size() - before));
}

}  // namespace

Areas areasOf(const Scene& scene, Cancellation& cancellation) {
  Areas result;
  result.areas.reserve(scene.links.size());
  result.points.reserve(2 * scene.links.size());
  const auto isGraph = [](const Group& group) {
    return group.kind == GroupKind::Graph || group.kind == GroupKind::Cluster;
  };
  for (const Group& group : scene.groups) {
    if (!isGraph(group)) addAreas(scene, group, cancellation, result);
  }
  // Backwards, so that a cluster comes before the one round it.
  for (auto group = scene.groups.rbegin(); group != scene.groups.rend(); ++group) {
    if (isGraph(*group)) addAreas(scene, *group, cancellation, result);
  }
  return result;
}

}  // namespace sugi::scene
