#include "layout/place/cluster_boxes.hpp"

#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

void measureCluster(const Cluster& own, bool swimlane, int cluster, LayeredGraph& graph) {
  LayeredCluster& layered = graph.clusters[cluster];
  double length = layered.header;
  for (const Vertical side : {kUp, kDown}) {
    for (int vertex = layered.borders[side][kLeft] + 1; vertex < layered.borders[side][kRight]; ++vertex)
      layered.along[side] = std::max(layered.along[side], graph.reachOf(vertex, side));
    const bool titled = !swimlane && own.hasTitleOn(sideOf(side));
    layered.along[side] += own.margin + (titled ? own.title.height + kTitlePad : 0);
    length += signOf(side) * graph.layers[graph.layerOfBorders(cluster, side)].y + layered.along[side];
  }
  const double least = std::max(own.least.height, own.hasSideTitle() ? own.title.height + 2 * kTitlePad : 0);
  for (const Vertical side : {kUp, kDown}) layered.along[side] += std::max(0.0, least - length) / 2;
  layered.along[kUp] += layered.header;
}

void leaveReachInBorders(int cluster, LayeredGraph& graph) {
  const LayeredCluster& layered = graph.clusters[cluster];
  for (const Vertical side : {kUp, kDown}) {
    for (const int border : layered.borders[side])
      graph.vertices[border].along[side] = static_cast<float>(layered.along[side]);
    double& extent = graph.layers[graph.layerOfBorders(cluster, side)].extent[side];
    extent = std::max(extent, layered.along[side]);
  }
}

// Swimlanes have the same layers, and so the same length once they reach equally far beyond them.
void measureSiblings(const Problem& problem, std::span<const int> siblings, LayeredGraph& graph) {
  const bool swimlanes = isSwimlane(problem, siblings.front());
  double header = 0;
  for (const int cluster : siblings)
    header = std::max(header, headerFor(problem.clusters[cluster].title.height));
  Both<Vertical, double> most{};
  for (const int cluster : siblings) {
    if (swimlanes) graph.clusters[cluster].header = header;
    measureCluster(problem.clusters[cluster], swimlanes, cluster, graph);
    for (const Vertical side : {kUp, kDown})
      most[side] = std::max(most[side], graph.clusters[cluster].along[side]);
  }
  for (const int cluster : siblings) {
    if (swimlanes) graph.clusters[cluster].along = most;
    leaveReachInBorders(cluster, graph);
  }
}

}  // namespace

Box titleIn(const Box& box, const Cluster& cluster, double header) {
  const Axis inwards = axisOf(cluster.titleSide);
  const Box text = boxAround({}, cluster.title);
  const Interval room =
      extent(box, other(inwards)).widened(-kTitlePad - extent(text, other(inwards)).size() / 2);
  const double inset = std::max(header, kTitlePad + extent(text, inwards).size()) / 2;
  return moved(text, pointAt(inwards, borderOf(box, cluster.titleSide) - signOf(cluster.titleSide) * inset,
                             room.low + cluster.titleShare() * room.size()));
}

// Inner clusters come first.
void measureClusters(const Problem& problem, LayeredGraph& graph) {
  const int count = sizeOf(graph.clusters);
  if (count == 0) return;
  const Buckets children(count + 1, count, [&](int cluster) {
    return graph.clusters[cluster].isDrawn() ? problem.clusters[cluster].parent + 1 : kNone;
  });
  for (int scope = count; scope >= 0; --scope) {
    if (!children[scope].empty()) measureSiblings(problem, children[scope], graph);
  }
}

void placeClusters(const Problem& problem, LayeredGraph& graph) {
  for (LayerVertex& vertex : graph.vertices) {
    for (const Vertical side : {kUp, kDown}) {
      if (!vertex.isBorder() || graph.layerOfBorders(vertex.owner, side) == vertex.layer) continue;
      vertex.along[side] = static_cast<float>(graph.layers[vertex.layer].extent[side]);
    }
  }
  for (int cluster = 0; cluster < sizeOf(graph.clusters); ++cluster) {
    LayeredCluster& layered = graph.clusters[cluster];
    if (!layered.isDrawn()) continue;
    const Point topLeft = graph.centreOf(layered.borders[kUp][kLeft]);
    const Point bottomRight = graph.centreOf(layered.borders[kDown][kRight]);
    layered.box = {topLeft.x, topLeft.y - layered.along[kUp], bottomRight.x,
                   bottomRight.y + layered.along[kDown]};
    layered.title = titleIn(layered.box, problem.clusters[cluster], layered.header);
  }
}

}  // namespace sugi::layout
