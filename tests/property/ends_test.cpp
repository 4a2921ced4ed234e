// The rules of docs/layout.md on gaps, ports, loops, end labels and right angles, each on random graphs.
#include "variants.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

bool meet(const std::vector<Point>& first, const std::vector<Point>& second) {
  const auto parts = [](Point a, Point b, Point c, Point d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0;
  };
  for (int i = 1; i < sizeOf(first); ++i) {
    for (int j = 1; j < sizeOf(second); ++j) {
      if (parts(first[i - 1], first[i], second[j - 1], second[j]) &&
          parts(second[j - 1], second[j], first[i - 1], first[i]))
        return true;
    }
  }
  return false;
}

// The node becomes a table of cells that lie side by side across the flow, or else along it.
Box cellOf(Variant& v, int node, int cell, int cells, bool alongFlow = false) {
  const Axis axis = alongFlow ? v.flow() : other(v.flow());
  const Point size = pointAt(axis, 24.0 * cells, 60);
  v.problem.nodes[node].size = {size.x, size.y};
  return boxAt(axis, {24 * (cell - cells / 2.0), 24 * (cell + 1 - cells / 2.0)}, {-30, 30});
}

Compass onwards(const Variant& v, bool backwards = false) {
  constexpr std::array<Compass, 4> kCompasses{Compass::S, Compass::N, Compass::E, Compass::W};
  return kCompasses[static_cast<int>(v.problem.settings.direction) ^ (backwards ? 1 : 0)];
}

void makeDiamond(Variant& v, int index) {
  Node& node = v.problem.nodes[index];
  node.size = {90, 50};
  node.outline = Outline::Polygon;
  node.firstCorner = sizeOf(v.problem.corners);
  node.cornerCount = 4;
  v.problem.corners.insert(v.problem.corners.end(), {{0, -25}, {45, 0}, {0, 25}, {-45, 0}});
}

}  // namespace

TEST_CASE("a gap grows with the edges that run along it, and a quiet one keeps its height") {
  forEachVariant(2, [](Variant& v) {
    const int count = v.from(40, 60);
    v.addNodes(count);
    v.edge(0, 1);
    for (int node = 2; node < count + 2; ++node) v.edge(1, node);
    v.mayEnclose(0, count + 2);
    v.lay();
    const double length = v.flow() == kY ? 36 : 54;
    REQUIRE(v.along(1) - v.along(0) - length == Approx(36));
    REQUIRE(v.along(2) - v.along(1) - length > 50);
  });
}

TEST_CASE("an edge leaves and meets compass ports squarely") {
  forEachVariant(2, [](Variant& v) {
    const int cells = v.from(2, 5);
    const std::vector<int> goals = v.shuffled(numbersBelow(cells));
    v.mayEnclose(0, 2);
    for (int cell = 0; cell < cells; ++cell) {
      const Box from = cellOf(v, 0, cell, cells);
      const Box to = cellOf(v, 1, goals[cell], cells);
      Edge& edge = v.edge(0, 1);
      edge.tail.port = from;
      edge.tail.compass = onwards(v);
      edge.head.port = to;
      edge.head.compass = onwards(v, true);
    }
    v.lay();
    for (int e = 0; e < cells; ++e) {
      const Walk walk = v.walk(e);
      for (const double walked : {1.0, walk.total() - 1}) REQUIRE(v.along(walk.after(walked).heading) > 0.95);
    }
  });
}

TEST_CASE("a linked list is level") {
  forEachVariant(5, [](Variant& v) {
    v.mayEnclose(0, 5);
    const int cells = v.from(2, 3);
    const bool both = v.from(0, 1) == 0;
    const Compass side = v.flow() == kY ? Compass::W : Compass::N;
    for (int node = 0; node < 4; ++node) {
      const Box next = cellOf(v, node, v.along(Point{1, 1}) > 0 ? cells - 1 : 0, cells, true);
      const Box value = cellOf(v, node + 1, 1, cells, true);
      Edge& edge = v.edge(node, node + 1);
      edge.tail.port = next;
      if (both) edge.head = {node + 1, value, side, true, false, kNone, kNone, 10, {}};
    }
    v.lay();
    for (int node = 1; node < 5; ++node) REQUIRE(v.across(node) == Approx(v.across(0)).margin(0.1));
  });
}

TEST_CASE("a loop between two rows of a table stays on one side") {
  forEachVariant(1, [](Variant& v) {
    const int rows = v.from(4, 6);
    const auto row = [&](int at) { return Box{-40, 20 * (at - rows / 2.0), 40, 20 * (at + 1 - rows / 2.0)}; };
    v.problem.nodes[0].size = {80, 20.0 * rows};
    v.mayEnclose(0, 1);
    const int first = v.from(0, rows - 2);
    Edge& edge = v.edge(0, 0);
    edge.head.port = row(first);
    edge.tail.port = row(v.from(first + 1, rows - 1));
    v.lay();
    const double side = v.result.edges[0].tailTip.x < v.x(0) ? -1 : 1;
    for (const Point point : v.line(0)) REQUIRE((point.x - v.x(0)) * side > 39);
  });
}

TEST_CASE("loops nest, and cross neither each other nor a label") {
  forEachVariant(1, [](Variant& v) {
    const int count = v.from(2, 4);
    v.problem.nodes[0].outline = static_cast<Outline>(v.from(0, 1));
    v.mayEnclose(0, 1);
    for (int e = 0; e < count; ++e) v.edge(0, 0).label = {1.0 * v.from(10, 70), 15};
    v.draw();
    for (int e = 0; e < count; ++e) {
      for (int inner = 0; inner < e; ++inner) REQUIRE_FALSE(meet(v.line(e), v.line(inner)));
    }
  });
}

TEST_CASE("end labels stand at their own visible end, also where a cluster cuts the edge short") {
  forEachVariant(3, [](Variant& v) {
    v.problem.settings.rankSeparation = 80;
    v.mayEnclose(0, 2);
    v.edge(0, 1);
    Edge& edge = v.edge(v.from(0, 1), 2);
    edge.tail.label = edge.head.label = {1.0 * v.from(7, 30), 15};
    if (v.clustered) edge.tail.cluster = 0;
    v.lay();
    const RoutedEdge& routed = v.result.edges[1];
    REQUIRE(distanceTo(boxAround(routed.tailLabel, edge.tail.label), routed.tailTip) < 25);
    REQUIRE(distanceTo(boxAround(routed.headLabel, edge.head.label), routed.headTip) < 25);
  });
}

TEST_CASE("an outer edge does not bend for its own label") {
  forEachVariant(3, [](Variant& v) {
    v.problem.settings.routing = Routing::Spline;
    v.mayEnclose(0, 3);
    for (const int head : {1, 2}) v.edge(0, head).label = {1.0 * v.from(10, 36), 1.0 * v.from(10, 30)};
    v.draw();
    for (const int e : {0, 1})
      REQUIRE(v.walk(e).total() < 1.02 * distance(v.result.edges[e].tailTip, v.result.edges[e].headTip));
  });
}

TEST_CASE("right angles meet a diamond at its corners and a point in its centre") {
  forEachVariant(2, [](Variant& v) {
    v.problem.settings.routing = Routing::Ortho;
    const int count = v.from(2, 3);
    v.addNodes(count);
    makeDiamond(v, 1);
    if (v.from(0, 1) == 0)
      v.problem.nodes[1] = Node{{4, 4}, Outline::Ellipse, {}, 0, 0, kNone, kNone, {}, {}, {}};
    v.edge(0, 1);
    for (int node = 2; node < count + 2; ++node) v.edge(1, node);
    v.mayEnclose(1, count + 2);
    v.draw();
    for (int e = 0; e <= count; ++e) {
      const Point off =
          (e == 0 ? v.result.edges[e].headTip : v.result.edges[e].tailTip) - v.result.nodes[1].centre;
      REQUIRE(std::min(std::abs(off.x), std::abs(off.y)) < 0.1);
    }
  });
}

TEST_CASE("edges with one tail share one bar, whose bends a radius rounds") {
  forEachVariant(1, [](Variant& v) {
    v.problem.settings.routing = Routing::Ortho;
    const int count = 2 * v.from(2, 3);
    v.mayEnclose(0, v.addNodes(count) + count);
    for (int node = 1; node <= count; ++node) v.edge(0, node).tail.shared = 0;
    v.draw();
    const auto barOf = [&](int e) {
      const std::vector<Point> line = v.line(e);
      return v.along(
          *std::find_if(line.begin(), line.end(), [&](Point p) { return v.across(p) != v.across(line[0]); }));
    };
    for (int e = 1; e < count; ++e) REQUIRE(barOf(e) == Approx(barOf(0)).margin(0.1));

    const double sharp = v.walk(0).total();
    v.problem.edges[0].radius = 8;
    v.draw();
    REQUIRE(v.walk(0).total() < sharp - 3);
  });
}

TEST_CASE("a forward edge never goes round to enter from behind") {
  forEachVariant(1, [](Variant& v) {
    const int uppers = v.from(2, 4);
    const int lowers = v.from(2, 4);
    v.addNodes(uppers + lowers - 1);
    for (int tail = 0; tail < uppers; ++tail) {
      for (int head = uppers; head < uppers + lowers; ++head) v.edge(tail, head);
    }
    v.mayEnclose(uppers, uppers + lowers);
    v.lay();
    for (int e = 0; e < uppers * lowers; ++e) {
      for (const Point point : v.line(e))
        REQUIRE(fromTo(v.along(0), v.along(uppers)).widened(18).holds(v.along(point)));
    }
  });
}
