#include "layout/transform/normalise.hpp"

#include "base/bezier.hpp"

namespace sugi::layout {
namespace {

constexpr double kClusterClearance = 8;   // between a cluster and the drawing's border, as in dot
constexpr double kArrowHalfWidth = 0.35;  // as a share of the arrow's length

Box boundsOf(const Problem& problem, const Result& result, Cancellation& cancellation) {
  Box bounds = kNoBox;
  const auto addLabel = [&](Point middle, Size size) {
    if (!isEmpty(size)) bounds = united(bounds, boxAround(middle, size));
  };
  for (int node = 0; node < sizeOf(problem.nodes); ++node) {
    bounds = united(bounds, boxAround(result.nodes[node].centre, problem.nodes[node].size));
    addLabel(result.nodes[node].outerLabel, problem.nodes[node].outerLabel);
  }
  for (int index = 0; index < sizeOf(problem.clusters); ++index) {
    const PlacedCluster& cluster = result.clusters[index];
    if (!cluster.drawn) continue;
    const auto [across, down] = problem.clusters[index].loops;
    const Side side = cluster.sideOfLoops();
    bounds = united(bounds, grown(cluster.box, kClusterClearance));
    bounds = united(bounds, moved(cluster.box, outwardOf(side) * (axisOf(side) == kX ? across : down)));
  }
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    const RoutedEdge& routed = result.edges[index];
    addLabel(routed.label, edge.label);
    addLabel(routed.outerLabel, edge.outerLabel);
    addLabel(routed.tailLabel, edge.tail.label);
    addLabel(routed.headLabel, edge.head.label);
    const auto curve = result.curve(routed);
    cancellation.count(1 + sizeOf(curve) / 3);
    if (curve.empty()) continue;
    bounds = united(united(bounds, routed.tailTip), routed.headTip);
    bounds = united(bounds, grown(united(kNoBox, curve.front()), kArrowHalfWidth * edge.tail.arrow));
    bounds = united(bounds, grown(united(kNoBox, curve.back()), kArrowHalfWidth * edge.head.arrow));
    for (int at = 0; at + 3 < sizeOf(curve); at += 3) {
      const auto isInside = [&](Point point) { return contains(bounds, point); };
      if (!std::all_of(&curve[at + 1], &curve[at + 3] + 1, isInside))
        bounds = united(bounds, Cubic::of(&curve[at]).bounds());
    }
  }
  return bounds;
}

}  // namespace

void normalise(const Problem& problem, Result& result, Cancellation& cancellation) {
  result.direction = problem.settings.direction;
  if (problem.nodes.empty()) return;
  if (problem.settings.routing == Routing::None) {  // the curves served only to place the labels
    for (RoutedEdge& edge : result.edges) edge.pointCount = 0;
  }
  const Box bounds = boundsOf(problem, result, cancellation);
  translate(result, {-bounds.left, -bounds.top});
  result.size = {width(bounds), height(bounds)};
}

void translate(Result& result, Point by) {
  for (Point& point : result.points) point = point + by;
  for (PlacedNode& node : result.nodes) node = {node.centre + by, node.outerLabel + by};
  for (RoutedEdge& edge : result.edges) {
    for (Point* point :
         {&edge.tailTip, &edge.headTip, &edge.label, &edge.outerLabel, &edge.tailLabel, &edge.headLabel}) {
      *point = *point + by;
    }
  }
  for (PlacedCluster& cluster : result.clusters) {
    if (!cluster.drawn) continue;
    cluster.box = moved(cluster.box, by);
    cluster.title = cluster.title + by;
  }
}

}  // namespace sugi::layout
