#include "layout/route/layered/route_builder.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kLoopParting = 5;
constexpr double kArchClearance = 3;
constexpr int kMostUnderArchEnd = 16;  // vertices that its bend is fitted round; route-free sees to the rest
constexpr double kLongestArchLeg = 300;
constexpr double kBypassLeg = 18;

// Appends the corners of the ring between two points outside the node.
void addWayRound(const Box& ring, const Box& node, Both<EdgeEnd, Point> ends, double side,
                 std::vector<Point>& bends) {
  const std::array<Point, 4> corners{
      {{ring.right, ring.top}, {ring.right, ring.bottom}, {ring.left, ring.bottom}, {ring.left, ring.top}}};
  const auto sideOf = [&](Point p) {  // side s lies before corner s, clockwise from the top
    const std::array<double, 4> beyond{node.top - p.y, p.x - node.right, p.y - node.bottom, node.left - p.x};
    return static_cast<int>(std::max_element(beyond.begin(), beyond.end()) - beyond.begin());
  };
  const int from = sideOf(ends[kFirst]);
  const int turns = (sideOf(ends[kLast]) - from + 4) % 4;
  const double lean = ends[kFirst].x + ends[kLast].x - 2 * centre(node).x;
  const bool viaRight = std::abs(lean) > 1 ? lean > 0 : side > 0;
  const bool clockwise = turns == 1 || (turns == 2 && (from % 2 == 1 ? from == 3 : viaRight == (from == 0)));
  for (int turn = 0; turn < (clockwise ? turns : (4 - turns) % 4); ++turn)
    bends.push_back(corners[(clockwise ? from + turn : from + 7 - turn) % 4]);
}

// From port to port along a ring round the node, the shorter way; on the outer side if it has a label.
void routeLoopRoundNode(RouteBuilder& builder, Horizontal side) {
  const LayeredEdge& edge = builder.edge();
  const Box node = boxAround(builder.centreOf(kFirst), builder.node(kFirst).size);
  Box ring = grown(node, edge.rings[kFirst]);
  const double outer = (side == kLeft ? ring.left : ring.right) =
      borderOf(node, sideOf(side)) + signOf(side) * edge.offset;
  Both<EdgeEnd, Point> onRing;
  Both<EdgeEnd, Point> escapes;
  for (const EdgeEnd which : {kFirst, kLast}) {
    escapes[which] = builder.lead(which, {{0, signOf(which) * height(node) / 4}}, side);
    onRing[which] = contains(node, escapes[which]) ? Point{outer, escapes[which].y} : escapes[which];
  }
  std::vector<Point> bends;
  const Point start = onRing[kFirst];
  if (start != escapes[kFirst]) bends.push_back(start);
  addWayRound(ring, node, onRing, signOf(side), bends);
  if (onRing[kLast] != escapes[kLast]) bends.push_back(onRing[kLast]);
  if (bends.empty() && distance(start, onRing[kLast]) < 1) {
    const Point outward = unit(start - centre(node));
    const Point across{-outward.y * edge.spread, outward.x * edge.spread};
    const Point inner = start - outward * (edge.spread / 2);
    bends = {inner + across, start, inner - across};
  }
  builder.finish(bends, {});
}

}  // namespace

void routeLoop(RouteBuilder& builder) {
  const LayeredEdge& edge = builder.edge();
  const Horizontal side = builder.problem.settings.labelSide;
  if (edge.rings[kFirst] > 0) return routeLoopRoundNode(builder, side);
  const Node& node = builder.node(kFirst);
  const auto placeAt = [&](double out, double along) {
    return Point{signOf(side) * (node.size.width / 2 + out), along};
  };
  const Point middle = builder.centreOf(kFirst);
  std::vector<Point> bends;
  for (const EdgeEnd which : {kFirst, kLast}) {
    const double way = signOf(which);
    const Point inside{0, way * std::min<double>(edge.spread, 0.4 * node.size.height) / 2};
    const auto start = exitPoint(builder.problem, node, inside, placeAt(kLoopReach, way * edge.spread * 1.2));
    builder.leadFromAnchor(which, {start.value_or(Point{}), true});
    const Point far = middle + placeAt(edge.offset, way * bulgeOf(edge));
    bends.push_back(far);
    if (edge.encloses == 0) continue;
    // It parts from the loops inside it before they have turned, and goes round their labels.
    bends.insert(which == kFirst ? bends.begin() : bends.end(),
                 middle + placeAt(kLoopParting, way * bulgeOf(edge)));
    for (const double out : {kLoopReach, edge.offset - kLoopReach})
      builder.avoid(middle + placeAt(out, way * edge.encloses));
  }
  builder.finish(bends, {});
}

void routeBetweenNeighbours(RouteBuilder& builder) {
  for (const EdgeEnd which : {kFirst, kLast})
    builder.lead(which, {{0, builder.edge().offset}}, inwardsFrom(which));
  builder.finish({}, {});
}

// The higher an arch, the nearer to the far side of its nodes it starts, so that arches nest.
void routeArch(RouteBuilder& builder) {
  const LayeredEdge& edge = builder.edge();
  const double y = builder.centreOf(kFirst).y;
  const double run = builder.centreOf(kLast).x - builder.centreOf(kFirst).x;
  Both<EdgeEnd, Point> bends;
  for (const EdgeEnd which : {kFirst, kLast}) {
    const Size size = builder.node(which).size;
    const double lean = signOf(inwardsFrom(which)) * std::min(size.width / 2, run / 4) *
                        std::min(1.0, 30 / (edge.offset - size.height / 2 + 1e-3));
    const Point escape = builder.lead(which, {{lean / 4, 0}}, inwardsFrom(which));
    const bool free = escape.y == y && edge.rings[which] == 0;
    bends[which] = {free ? builder.centreOf(which).x + lean : escape.x, y + signOf(edge.arch) * edge.offset};
  }
  for (int index = builder.vertex(kFirst) + 1; index < builder.vertex(kLast); ++index) {
    if (index - builder.vertex(kFirst) > kMostUnderArchEnd)
      index = std::max(index, builder.vertex(kLast) - kMostUnderArchEnd);
    const LayerVertex& vertex = builder.graph.vertices[index];
    if (!vertex.isBox()) continue;
    const double top = y + signOf(edge.arch) * (vertex.along[edge.arch] + kArchClearance);
    for (const Horizontal side : {kLeft, kRight})
      builder.avoid({vertex.face(side) + signOf(side) * kArchClearance, top});
  }
  builder.finish(bends, {}, std::min(3.0 * edge.offset, kLongestArchLeg));
}

// Between two layers to its track right of the drawing, and back.
void routeBypass(RouteBuilder& builder) {
  const Interval out = builder.gapBeside(kFirst);
  const Interval back = builder.gapBeside(kLast);
  const double x = builder.graph.right + builder.edge().offset;
  const std::array<Point, 4> bends{{{builder.lead(kFirst, {}, kRight).x, out.middle()},
                                    {x, out.middle()},
                                    {x, back.middle()},
                                    {builder.lead(kLast, {}, kRight).x, back.middle()}}};
  builder.finish(bends, {}, std::min({out.size() / 2, back.size() / 2, kBypassLeg}));
}

}  // namespace sugi::layout::route
