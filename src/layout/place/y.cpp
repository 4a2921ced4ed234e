#include "layout/place/y.hpp"

#include "layout/place/cluster_boxes.hpp"

namespace sugi::layout {
namespace {

constexpr double kBetweenClusters = 8;
constexpr double kBetweenJoinedClusters = 28;  // room for an edge that stops at both
constexpr double kLeastLayerGap = 2;
constexpr double kMostLabelRows = 3;  // of end labels at one node, that the gap makes room for

// For each layer, the height above and below it that the labels at the ends of edges fill, in rows.
std::vector<Both<Vertical, double>> endLabelDepths(const Problem& problem, const LayeredGraph& graph) {
  std::vector<Both<Vertical, double>> depths(graph.layers.size());
  const auto isLabelled = [](const Edge& edge) {
    return !isEmpty(edge.tail.label) || !isEmpty(edge.head.label);
  };
  if (std::none_of(problem.edges.begin(), problem.edges.end(), isLabelled)) return depths;
  for (const int index : graph.vertexOf) {
    const LayerVertex& vertex = graph.vertices[index];
    for (const Vertical side : {kUp, kDown}) {
      Size all;
      int count = 0;
      for (const int segment : graph.segments[side][index]) {
        const int edge = graph.edgeOfSegment[segment];
        const Size label = graph.endOf(problem, edge, endAt(opposite(side))).label;
        if (isEmpty(label)) continue;
        all = {all.width + label.width + 2 * kLabelGap, std::max(all.height, label.height + kLabelGap)};
        ++count;
      }
      const double room = vertex.across[kLeft] + vertex.across[kRight] + problem.settings.nodeSeparation;
      const double rows = std::min({std::ceil(all.width / (room + 1)), 1.0 * count, kMostLabelRows});
      depths[vertex.layer][side] = std::max(depths[vertex.layer][side], rows * all.height);
    }
  }
  return depths;
}

void stackLayers(const Problem& problem, const Channels& channels, LayeredGraph& graph) {
  const std::vector<Both<Vertical, double>> labelDepths = endLabelDepths(problem, graph);
  const bool joined = std::any_of(problem.edges.begin(), problem.edges.end(), [](const Edge& edge) {
    return edge.tail.cluster != kNone || edge.head.cluster != kNone;
  });
  const double separation = problem.settings.rankSeparation;
  const double least =
      joined ? kBetweenJoinedClusters : std::clamp(separation, kLeastLayerGap, kBetweenClusters);
  std::vector<double> distances(graph.layers.size(), 0);
  double widestStep = 0;
  for (int index = 1; index < sizeOf(graph.layers); ++index) {
    const Layer& above = graph.layers[index - 1];
    const Layer& layer = graph.layers[index];
    const double gap =
        std::max({layer.separations * separation, labelDepths[index - 1][kDown] + labelDepths[index][kUp],
                  channels.below[index - 1].betweenNodes});
    const double free = std::max(least * std::min(layer.separations, 1.0), channels.below[index - 1].height);
    distances[index] =
        std::max(above.band[kDown] + gap + layer.band[kUp], above.extent[kDown] + free + layer.extent[kUp]);
    widestStep = std::max(widestStep, distances[index] / layer.separations);
  }
  for (int index = 1; index < sizeOf(graph.layers); ++index) {
    Layer& layer = graph.layers[index];
    layer.y = graph.layers[index - 1].y +
              (problem.settings.equalRanks ? widestStep * layer.separations : distances[index]);
  }
}

void stretch(const Problem& problem, LayeredGraph& graph) {
  Box middles = kNoBox;
  Box whole = kNoBox;
  for (const LayerVertex& vertex : graph.vertices) {
    const Layer& layer = graph.layers[vertex.layer];
    middles = united(middles, Point{vertex.x, layer.y});
    whole = united(whole, Box{vertex.face(kLeft), layer.y - layer.extent[kUp], vertex.face(kRight),
                              layer.y + layer.extent[kDown]});
  }
  const Point factors = stretchFactors(problem.settings, {width(whole), height(whole)});
  // Only the distances between middles grow.
  const double across = width(middles) > 1 ? 1 + (factors.x - 1) * width(whole) / width(middles) : 1;
  const double along = height(middles) > 1 ? 1 + (factors.y - 1) * height(whole) / height(middles) : 1;
  for (LayerVertex& vertex : graph.vertices) vertex.x *= across;
  for (Layer& layer : graph.layers) layer.y *= along;
}

}  // namespace

void assignY(const Problem& problem, const Channels& channels, LayeredGraph& graph,
             Cancellation& cancellation) {
  for (int vertex = 0; vertex < sizeOf(graph.vertices); ++vertex) {
    cancellation.count();
    Layer& layer = graph.layers[graph.vertices[vertex].layer];
    for (const Vertical side : {kUp, kDown}) {
      layer.band[side] = std::max<double>(layer.band[side], graph.vertices[vertex].along[side]);
      layer.extent[side] = std::max(layer.extent[side], graph.reachOf(vertex, side));
    }
  }
  stackLayers(problem, channels, graph);
  measureClusters(problem, graph);
  if (!graph.clusters.empty()) stackLayers(problem, channels, graph);
  if (problem.settings.stretches()) stretch(problem, graph);
  if (!graph.clusters.empty()) placeClusters(problem, graph);
}

Point stretchFactors(const Settings& settings, Size size) {
  Point factors{1, 1};
  if (size.width <= 0 || size.height <= 0) return factors;
  if (!isEmpty(settings.stretchTo)) {
    factors = {settings.stretchTo.width / size.width, settings.stretchTo.height / size.height};
    const double smaller = std::min(factors.x, factors.y);
    if (settings.stretchEvenly) factors = {smaller, smaller};
    if (smaller < 1 && smaller > 0) factors = factors * (1 / smaller);
  } else if (settings.aspect > 0) {
    const double lacking = settings.aspect * size.width / size.height;
    factors = {1 / lacking, lacking};
  }
  return {std::max(factors.x, 1.0), std::max(factors.y, 1.0)};
}

}  // namespace sugi::layout
