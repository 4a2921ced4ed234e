// Appends marks to a scene, and turns the graph's inks into paints.
#pragma once

#include <initializer_list>
#include <map>

#include "base/cancellation.hpp"
#include "measure/measured_graph.hpp"
#include "scene/scene.hpp"

namespace sugi::scene {

// What a mark is painted with.
struct Brush {
  int fill = kNone;
  int stroke = kNone;
  double width = 1;
  Dash dash = Dash::Solid;

  [[nodiscard]] Brush unfilled() const { return {kNone, stroke, width, dash}; }
};

// Finds the flat paint with given colours and name, or adds it.
class PaintTable {
 public:
  int find(const Paint& paint, std::vector<Paint>& paints);

 private:
  std::map<std::pair<std::uint64_t, std::string_view>, int> indices_;
};

class Builder {
 public:
  Builder(const measure::MeasuredGraph& graph, Scene& drawn, Cancellation& cancellation)
      : measured(graph), scene(drawn), cancellation_(cancellation), paintByInk_(graph.inks.size(), kNone) {}

  int paint(int ink);

  // A gradient spans the box. Stripes and wedges are marks of their own, so they give kNone.
  int paint(const measure::Fill& fill, const Box& box);

  // In the pen's first colour.
  Brush brush(const measure::Pen& pen);

  // The points that are added between begin() and end() make one mark.
  void begin() { firstPoint_ = sizeOf(scene.points); }
  void add(Point point) { scene.points.push_back(point); }
  void add(std::initializer_list<Point> points) { scene.points.insert(scene.points.end(), points); }
  void end(MarkKind kind, const Brush& brush) { mark(kind, added(), brush); }
  [[nodiscard]] Range added() const { return {firstPoint_, sizeOf(scene.points) - firstPoint_}; }

  Range keep(std::initializer_list<Point> points) {
    begin();
    add(points);
    return added();
  }

  void mark(MarkKind kind, Range points, const Brush& brush, int item = 0) {
    cancellation_.count(1 + points.count);
    scene.marks.push_back({kind, part, brush.dash, item, points, brush.fill, brush.stroke, brush.width});
  }

  void polygon(std::initializer_list<Point> points, const Brush& brush) {
    mark(MarkKind::Polygon, keep(points), brush);
  }
  void polyline(std::initializer_list<Point> points, const Brush& brush) {
    mark(MarkKind::Polyline, keep(points), brush.unfilled());
  }
  void ellipse(Point middle, Point radii, const Brush& brush) {
    mark(MarkKind::Ellipse, keep({middle, radii}), brush);
  }
  void rectangle(const Box& box, const Brush& brush) {
    polygon({{box.left, box.bottom}, {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}},
            brush);
  }

  // These take an index of MeasuredGraph::links, or kNone for no link, and return one of Scene::links.
  int openLink(int link, Region region, Range points);
  int openLink(int link, const Box& box);
  void closeLink(int opened);

  const measure::MeasuredGraph& measured;
  Scene& scene;
  Part part = Part::Body;  // of the marks to come

 private:
  int gradient(const measure::Fill& fill, const Box& box);

  Cancellation& cancellation_;
  std::vector<int> paintByInk_;
  PaintTable paints_;
  int firstPoint_ = 0;
};

}  // namespace sugi::scene
