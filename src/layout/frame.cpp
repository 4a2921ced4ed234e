#include "layout/frame.hpp"

#include <array>

#include "base/bezier.hpp"
#include "base/bounds.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {
namespace {

constexpr double kClusterClearance = 8;   // between a cluster and the drawing's border, as in dot
constexpr double kArrowHalfWidth = 0.35;  // as a share of the arrow's length

Point outOfFrame(Point p, Flow flow) {
  return flow == Flow::RightToLeft ? Point{-p.y, p.x} : intoFrame(p, flow);
}

Box intoFrame(const Box& box, Flow flow) {
  return spanned(intoFrame(Point{box.left, box.top}, flow), intoFrame(Point{box.right, box.bottom}, flow));
}

Compass intoFrame(Compass compass, Flow flow) {
  if (compass == Compass::Any || compass == Compass::Centre) return compass;
  const int eighths = static_cast<int>(compass) - static_cast<int>(Compass::N);  // clockwise from north
  constexpr std::array<int, 4> kNorthBecomes{0, 4, 6, 6};
  const bool mirrored = flow == Flow::BottomToTop || flow == Flow::LeftToRight;
  const int turned = (kNorthBecomes[static_cast<int>(flow)] + (mirrored ? 8 - eighths : eighths)) % 8;
  return static_cast<Compass>(static_cast<int>(Compass::N) + turned);
}

template <class Move>
void moveAll(Result& result, Move move) {
  for (Point& point : result.points) point = move(point);
  for (PlacedNode& node : result.nodes) node = {move(node.centre), move(node.outerLabel)};
  for (RoutedEdge& edge : result.edges) {
    for (Point* point :
         {&edge.tailTip, &edge.headTip, &edge.label, &edge.outerLabel, &edge.tailLabel, &edge.headLabel}) {
      *point = move(*point);
    }
  }
  for (PlacedCluster& cluster : result.clusters) {
    if (!cluster.drawn) continue;
    const Box box = cluster.box;
    cluster.box = spanned(move({box.left, box.top}), move({box.right, box.bottom}));
    cluster.title = move(cluster.title);
  }
}

Box boundsOf(const Problem& problem, const Result& result) {
  Box bounds = kNoBox;
  const auto addLabel = [&](Point middle, Size size) {
    if (!isEmpty(size)) bounds = united(bounds, boxAround(middle, size));
  };
  for (int node = 0; node < sizeOf(problem.nodes); ++node) {
    bounds = united(bounds, boxAround(result.nodes[node].centre, problem.nodes[node].size));
    addLabel(result.nodes[node].outerLabel, problem.nodes[node].outerLabel);
  }
  for (const PlacedCluster& cluster : result.clusters) {
    if (cluster.drawn) bounds = united(bounds, grown(cluster.box, kClusterClearance));
  }
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    const RoutedEdge& routed = result.edges[index];
    addLabel(routed.label, edge.label);
    addLabel(routed.outerLabel, edge.outerLabel);
    addLabel(routed.tailLabel, edge.tail.label);
    addLabel(routed.headLabel, edge.head.label);
    const auto curve = result.curve(routed);
    if (curve.empty()) continue;
    bounds = united(united(bounds, routed.tailTip), routed.headTip);
    bounds = united(bounds, grown(united(kNoBox, curve.front()), kArrowHalfWidth * edge.tail.arrow));
    bounds = united(bounds, grown(united(kNoBox, curve.back()), kArrowHalfWidth * edge.head.arrow));
    for (int at = 0; at + 3 < sizeOf(curve); at += 3) {
      const Cubic cubic = Cubic::of(&curve[at]);
      if (contains(bounds, cubic.fromHandle) && contains(bounds, cubic.toHandle) &&
          contains(bounds, cubic.to)) {
        continue;
      }
      bounds = united(bounds, cubic.bounds());
    }
  }
  return bounds;
}

}  // namespace

Point intoFrame(Point p, Flow flow) {
  switch (flow) {
    case Flow::BottomToTop: return {p.x, -p.y};
    case Flow::LeftToRight: return {p.y, p.x};
    case Flow::RightToLeft: return {p.y, -p.x};
    default: return p;
  }
}

Problem turnedUpright(const Problem& problem) {
  Problem turned = problem;
  const Flow flow = problem.settings.flow;
  const auto turnSize = [&](Size& size) {
    if (isSideways(flow)) size = {size.height, size.width};
  };
  for (Point& corner : turned.corners) corner = intoFrame(corner, flow);
  for (Cluster& cluster : turned.clusters) turnSize(cluster.title);
  for (Node& node : turned.nodes) {
    turnSize(node.size);
    turnSize(node.outerLabel);
    if (node.table) node.table = intoFrame(*node.table, flow);
  }
  for (Edge& edge : turned.edges) {
    turnSize(edge.label);
    turnSize(edge.outerLabel);
    for (End* end : {&edge.tail, &edge.head}) {
      turnSize(end->label);
      end->compass = intoFrame(end->compass, flow);
      if (end->port) end->port = intoFrame(*end->port, flow);
    }
  }
  turnSize(turned.settings.stretchTo);
  if (isSideways(flow) && turned.settings.aspect > 0) turned.settings.aspect = 1 / turned.settings.aspect;
  return turned;
}

Side titleSide(const Cluster& cluster, Flow flow) {
  if (isSideways(flow)) return cluster.titleAtTop ? Side::Left : Side::Right;
  return cluster.titleAtTop == (flow == Flow::TopToBottom) ? Side::Top : Side::Bottom;
}

double titleShare(const Cluster& cluster, Flow flow) {
  const double share = static_cast<int>(cluster.titleAlign) / 2.0;
  return flow == Flow::RightToLeft ? 1 - share : share;
}

void turnBack(Result& result) {
  if (result.flow != Flow::TopToBottom) moveAll(result, [&](Point p) { return outOfFrame(p, result.flow); });
}

void fitBounds(const Problem& problem, Result& result) {
  if (problem.nodes.empty()) return;
  const Box bounds = boundsOf(problem, result);
  moveAll(result, [&](Point p) { return p - Point{bounds.left, bounds.top}; });
  result.size = {width(bounds), height(bounds)};
}

}  // namespace sugi::layout
