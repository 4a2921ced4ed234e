#include "layout/place/placement.hpp"

#include "layout/layered/side_room.hpp"
#include "layout/place/label_dummies.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

Point labelRoomOf(const Problem& problem, const LayeredGraph& graph, int index) {
  const LayeredEdge& edge = graph.edges[index];
  const Size size = problem.edges[index].label;
  const int node = graph.endOf(problem, index, kFirst).node;
  const int first = graph.vertexOf[node];
  const int last = graph.vertexOf[graph.endOf(problem, index, kLast).node];
  const Point middle = between(graph.centreOf(first), graph.centreOf(last), 0.5);
  switch (edge.kind) {
    case EdgeKind::Normal: return graph.centreOf(edge.labelVertex);

    case EdgeKind::Bypass: return {graph.right + edge.offset + kLabelGap + size.width / 2, middle.y};
    case EdgeKind::Flat:
      return middle + Point{0, edge.offset + (kLabelGap / 2 + size.height) / 2} * signOf(edge.arch);
    case EdgeKind::SelfLoop:
      return middle + Point{edge.offset + (problem.nodes[node].size.width + kLabelGap + size.width) / 2, 0} *
                          signOf(problem.settings.labelSide);
    default: break;
  }
  const auto yOf = [&](EdgeEnd which) {
    const Attachment port = attachmentFor(problem, graph, index, which, inwardsFrom(which));
    return port.fixed ? port.at.y : edge.offset;
  };
  const int before = graph.beforeFlatLabel(first, last);
  return {(graph.vertices[before].face(kRight) + graph.vertices[before + 1].face(kLeft)) / 2,
          middle.y + std::min(yOf(kFirst), yOf(kLast)) - (kLabelGap + size.height) / 2};
}

}  // namespace

Placement finishPlacement(const Problem& problem, const Channels& channels, LayeredGraph& graph,
                          Cancellation& cancellation) {
  if (channels.buses.empty()) alignLabelDummies(problem, graph, cancellation);
  graph.right = -kFar;
  for (const LayerVertex& vertex : graph.vertices) graph.right = std::max(graph.right, vertex.face(kRight));

  Placement placement;
  placement.nodes.reserve(problem.nodes.size());
  for (const int vertex : graph.vertexOf) placement.nodes.push_back(graph.centreOf(vertex));
  for (const LayeredCluster& cluster : graph.clusters) {
    const bool lane = laneKindOf(problem, sizeOf(placement.clusters)) != Lanes::None;
    placement.clusters.push_back(
        {cluster.isDrawn(), cluster.box, centre(cluster.title), lane, kNorth, cluster.header});
  }
  placement.labels.resize(problem.edges.size());
  for (int edge = 0; edge < sizeOf(problem.edges); ++edge) {
    cancellation.count();
    if (!isEmpty(problem.edges[edge].label) && graph.edges[edge].kind != EdgeKind::Free)
      placement.labels[edge] = labelRoomOf(problem, graph, edge);
  }
  return placement;
}

}  // namespace sugi::layout
