#include "layout/place/cluster_boxes.hpp"

namespace sugi::layout {
namespace {

void measureCluster(const Cluster& own, int cluster, LayeredGraph& graph) {
  LayeredCluster& layered = graph.clusters[cluster];
  double length = 0;
  for (const Vertical side : {kUp, kDown}) {
    for (int vertex = layered.borders[side][kLeft] + 1; vertex < layered.borders[side][kRight]; ++vertex)
      layered.along[side] = std::max(layered.along[side], graph.reachOf(vertex, side));
    layered.along[side] += own.margin + (own.hasTitleOn(sideOf(side)) ? own.title.height + kTitlePad : 0);
    length += signOf(side) * graph.layers[graph.layerOfBorders(cluster, side)].y + layered.along[side];
  }
  const double lacking = own.hasSideTitle() ? std::max(0.0, own.title.height + 2 * kTitlePad - length) : 0;
  for (const Vertical side : {kUp, kDown}) {
    layered.along[side] += lacking / 2;
    for (const int border : layered.borders[side])
      graph.vertices[border].along[side] = static_cast<float>(layered.along[side]);
    double& extent = graph.layers[graph.layerOfBorders(cluster, side)].extent[side];
    extent = std::max(extent, layered.along[side]);
  }
}

// Where the author wants it.
Box titleIn(const Box& box, const Cluster& cluster) {
  const Axis inwards = axisOf(cluster.titleSide);
  const Box text = boxAround({}, cluster.title);
  const Interval room =
      extent(box, other(inwards)).widened(-kTitlePad - extent(text, other(inwards)).size() / 2);
  const double inset = (kTitlePad + extent(text, inwards).size()) / 2;
  return moved(text, pointAt(inwards, borderOf(box, cluster.titleSide) - signOf(cluster.titleSide) * inset,
                             room.low + cluster.titleShare() * room.size()));
}

}  // namespace

// Inner clusters come first, and leave their reach in their borders.
void measureClusters(const Problem& problem, LayeredGraph& graph) {
  for (int cluster = sizeOf(graph.clusters) - 1; cluster >= 0; --cluster) {
    if (graph.clusters[cluster].isDrawn()) measureCluster(problem.clusters[cluster], cluster, graph);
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
    layered.title = titleIn(layered.box, problem.clusters[cluster]);
  }
}

}  // namespace sugi::layout
