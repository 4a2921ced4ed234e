#include "layout/place/cluster_boxes.hpp"

#include "layout/support/cluster_tree.hpp"

namespace sugi::layout {
namespace {

void findCrossedSides(const Problem& problem, LayeredGraph& graph) {
  if (std::none_of(problem.clusters.begin(), problem.clusters.end(), std::mem_fn(&Cluster::hasSideTitle)))
    return;
  const ClusterTree tree(problem.clusters);
  for (int index = 0; index < sizeOf(graph.vertices); ++index) {
    const LayerVertex& vertex = graph.vertices[index];
    for (const Vertical side : {kUp, kDown}) {
      for (const int segment : graph.segments[side][index]) {
        if (!problem.edges[graph.edgeOfSegment[segment]].visible) continue;
        const LayerVertex& far = graph.vertices[graph.farVertex(segment, side)];
        for (int left = vertex.cluster; !tree.holds(left, far.cluster); left = tree.parent(left)) {
          if (!problem.clusters[left].hasSideTitle() || graph.layerOfBorders(left, side) == vertex.layer)
            continue;
          const bool onLeft = far.x < graph.vertices[graph.clusters[left].borders[kUp][kLeft]].x;
          if (onLeft == problem.clusters[left].hasTitleOn(kWest))
            graph.clusters[left].crossedBelow.push_back(std::min(vertex.layer, far.layer));
        }
      }
    }
  }
  for (LayeredCluster& cluster : graph.clusters)
    std::sort(cluster.crossedBelow.begin(), cluster.crossedBelow.end());
}

// From the top. The first and the last reach the cluster's ends.
std::vector<Interval> freeStretches(const LayeredGraph& graph, int cluster) {
  const auto yOf = [&](Vertical side) {
    return graph.layers[graph.layerOfBorders(cluster, side)].y +
           signOf(side) * graph.clusters[cluster].along[side];
  };
  std::vector<Interval> stretches{{yOf(kUp), yOf(kDown)}};
  for (const int layer : graph.clusters[cluster].crossedBelow) {
    if (graph.layers[layer].y < stretches.back().low) continue;
    stretches.back().high = graph.layers[layer].y;
    stretches.push_back({graph.layers[layer + 1].y, yOf(kDown)});
  }
  return stretches;
}

void measureCluster(const Problem& problem, LayeredGraph& graph, int cluster) {
  const Cluster& own = problem.clusters[cluster];
  LayeredCluster& layered = graph.clusters[cluster];
  for (const Vertical side : {kUp, kDown}) {
    for (int vertex = layered.borders[side][kLeft] + 1; vertex < layered.borders[side][kRight]; ++vertex)
      layered.along[side] = std::max(layered.along[side], graph.reachOf(vertex, side));
    layered.along[side] += own.margin + (own.hasTitleOn(sideOf(side)) ? own.title.height + kTitlePad : 0);
  }
  if (own.hasSideTitle()) {
    const std::vector<Interval> stretches = freeStretches(graph, cluster);
    const auto lacking = [&](const Interval& free) { return own.title.height + 2 * kTitlePad - free.size(); };
    if (std::all_of(stretches.begin(), stretches.end(),
                    [&](const Interval& free) { return lacking(free) > 0; })) {
      const double atTop = lacking(stretches.front());
      const double atBottom = lacking(stretches.back());
      layered.along[kUp] += stretches.size() == 1 ? atTop / 2 : atTop <= atBottom ? atTop : 0;
      layered.along[kDown] += stretches.size() == 1 ? atTop / 2 : atTop <= atBottom ? 0 : atBottom;
    }
  }
  for (const Vertical side : {kUp, kDown}) {
    for (const int border : layered.borders[side])
      graph.vertices[border].along[side] = static_cast<float>(layered.along[side]);
    double& extent = graph.layers[graph.layerOfBorders(cluster, side)].extent[side];
    extent = std::max(extent, layered.along[side]);
  }
}

// What the edges that enter on both sides of a title would leave it at the height y, if they ran straight.
Interval betweenEdges(const Problem& problem, const LayeredGraph& graph, int cluster, Vertical side,
                      double y) {
  const LayeredCluster& layered = graph.clusters[cluster];
  Interval free{layered.box.left, layered.box.right};
  for (int post = layered.borders[side][kLeft] + 1; post < layered.borders[side][kRight]; ++post) {
    const Point to = graph.centreOf(post);
    for (const int segment : graph.segments[side][post]) {
      if (!problem.edges[graph.edgeOfSegment[segment]].visible) continue;
      const Point from = graph.centreOf(graph.farVertex(segment, side));
      const double x = between(from, to, (y - from.y) / (to.y - from.y)).x;
      if (post <= layered.titleGap[kLeft]) free.low = std::max(free.low, x);
      if (post >= layered.titleGap[kRight]) free.high = std::min(free.high, x);
    }
  }
  return free;
}

// As near to where the author wants it as the edges allow.
void placeTitle(const Problem& problem, LayeredGraph& graph, int cluster) {
  const Cluster& own = problem.clusters[cluster];
  LayeredCluster& layered = graph.clusters[cluster];
  Point middle = centre(layered.box);
  const double share = own.titleShare();
  const auto nearestWithin = [](double wanted, Interval room, double size) {
    return room.widened(-kTitlePad - size / 2).nearest(wanted);
  };
  if (own.hasSideTitle()) {
    const double inset = (kTitlePad + own.title.width) / 2;
    middle.x = own.titleSide == kWest ? layered.box.left + inset : layered.box.right - inset;
    const double wanted = layered.box.top + share * height(layered.box);
    double least = kFar;
    for (const Interval& free : freeStretches(graph, cluster)) {
      if (free.size() < own.title.height + kTitlePad) continue;
      const double y = nearestWithin(wanted, free, own.title.height);
      if (std::abs(y - wanted) >= least) continue;
      least = std::abs(y - wanted);
      middle.y = y;
    }
  } else if (!isEmpty(own.title)) {
    const double inset = (kTitlePad + own.title.height) / 2;
    middle.y = own.titleSide == kNorth ? layered.box.top + inset : layered.box.bottom - inset;
    const Interval free =
        betweenEdges(problem, graph, cluster, own.titleSide == kNorth ? kUp : kDown, middle.y);
    const double calm =
        free.size() >= own.title.width + 2 * kTitlePad
            ? nearestWithin(layered.box.left + share * width(layered.box), free, own.title.width)
            : free.middle();
    middle.x = nearestWithin(
        calm, {graph.vertices[layered.titleGap[kLeft]].x, graph.vertices[layered.titleGap[kRight]].x},
        own.title.width);
  }
  layered.title = boxAround(middle, own.title);
}

}  // namespace

// Inner clusters come first, and leave their reach in their borders.
void measureClusters(const Problem& problem, LayeredGraph& graph) {
  findCrossedSides(problem, graph);
  for (int cluster = sizeOf(graph.clusters) - 1; cluster >= 0; --cluster) {
    if (graph.clusters[cluster].isDrawn()) measureCluster(problem, graph, cluster);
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
    placeTitle(problem, graph, cluster);
  }
}

}  // namespace sugi::layout
