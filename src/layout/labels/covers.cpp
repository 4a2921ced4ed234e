#include "layout/labels/covers.hpp"

#include "layout/geometry/obstacles.hpp"
#include "layout/geometry/polyline.hpp"

namespace sugi::layout {

void findCovers(const Problem& problem, Result& result, Cancellation& cancellation) {
  constexpr double kRounding = 0.02;
  SegmentIndex edges(sizeOf(problem.edges), cancellation);
  std::vector<Point> line;
  for (int edge = 0; edge < sizeOf(problem.edges); ++edge) {
    if (!problem.edges[edge].visible || result.edges[edge].pointCount == 0) continue;
    flattenRoute(result, result.edges[edge], kGraze / 2, line);
    edges.setFlattened(edge, line);
    cancellation.count(sizeOf(line));
  }

  std::vector<int> lastCover(problem.edges.size(), kNone);  // of each edge
  const auto note = [&](LabelKind kind, int owner, Point centre, Size size) {
    if (isEmpty(size) || edges.work() > kLineWork || sizeOf(result.covers) > kMostCovers) return;
    const Box box =
        grown(boxAround(centre, size), kind == LabelKind::Main ? -kGraze - kRounding : -kRounding);
    const int first = sizeOf(result.covers);
    edges.any(box, [&](const Box&, const SegmentIndex::Part& part) {
      if (lastCover[part.edge] >= first || !segmentMeets(part.from, part.to, box)) return false;
      lastCover[part.edge] = sizeOf(result.covers);
      result.covers.push_back({part.edge, kind, owner});
      return false;
    });
  };
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster) {
    const PlacedCluster& placed = result.clusters[cluster];
    if (placed.drawn) note(LabelKind::Title, cluster, placed.title, problem.clusters[cluster].title);
  }
  for (int at = 0; at < sizeOf(problem.edges); ++at) {
    const Edge& edge = problem.edges[at];
    const RoutedEdge& routed = result.edges[at];
    if (!edge.visible) continue;
    note(LabelKind::Main, at, routed.label, edge.label);
    note(LabelKind::Head, at, routed.headLabel, edge.head.label);
    note(LabelKind::Tail, at, routed.tailLabel, edge.tail.label);
    note(LabelKind::OfEdge, at, routed.outerLabel, edge.outerLabel);
  }
}

}  // namespace sugi::layout
