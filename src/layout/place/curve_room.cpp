#include "layout/place/curve_room.hpp"

#include "layout/layered/side_room.hpp"

namespace sugi::layout {
namespace {

constexpr double kHeightOfLoad =
    30;  // times the root of the mean number of edges over each point of the width
constexpr double kNarrowDrawing = 100;  // added to the width, so that a few edges never count as many
constexpr double kFreeShare = 0.6;      // of that height, which clusters do not reach into
// All gaps together may grow by this, and by this share of the drawing's length.
constexpr double kLeastGrowth = 36;
constexpr double kGrowthShare = 0.015;
constexpr double kPortSweep = 6;  // times the root of the distance across
constexpr double kHighestForPorts = 72;

// The height in which an edge can leave one port and meet another squarely, in a wide S.
double heightForPorts(const Problem& problem, const LayeredGraph& graph, int segment) {
  const int edge = graph.edgeOfSegment[segment];
  double run = 0;
  double arrows = 0;
  int squareEnds = 0;
  for (const Vertical side : {kUp, kDown}) {
    const LayerVertex& vertex = graph.vertices[graph.farVertex(segment, side)];
    run += signOf(side) * vertex.x;
    if (vertex.kind != EntryKind::Node) continue;
    const Attachment port = attachmentFor(problem, graph, edge, endAt(side), kRight);
    run += signOf(side) * port.at.x;
    arrows += graph.endOf(problem, edge, endAt(side)).arrow;
    squareEnds += port.outward == Point{0, -signOf(side)} ? 1 : 0;
  }
  return squareEnds == 0
             ? 0
             : std::min(arrows + kPortSweep * std::sqrt(squareEnds * std::abs(run) / 2), kHighestForPorts);
}

struct Traffic {
  double runs = 0;  // of all segments, along the gap
  double forPorts = 0;
};

Traffic trafficBelow(const Problem& problem, const LayeredGraph& graph, int layer) {
  const bool labelled = graph.layers[layer].ofLabels || graph.layers[layer + 1].ofLabels;  // which adds room
  Traffic traffic;
  for (const int upper : graph.ofLayer[layer]) {
    for (int before = kNone; const int segment : graph.segments[kDown][upper]) {
      const int edge = graph.edgeOfSegment[segment];
      const int lower = graph.farVertex(segment, kDown);
      if (!problem.edges[edge].visible) continue;
      if (!graph.edges[edge].plain && !labelled)
        traffic.forPorts = std::max(traffic.forPorts, heightForPorts(problem, graph, segment));
      if (std::exchange(before, lower) != lower)
        traffic.runs += std::abs(graph.vertices[lower].x - graph.vertices[upper].x);
    }
  }
  return traffic;
}

}  // namespace

void makeRoomForCurves(const Problem& problem, const LayeredGraph& graph, Channels& channels,
                       Cancellation& cancellation) {
  if (graph.layers.size() < 2) return;
  const double separation = problem.settings.rankSeparation;
  Interval across{kFar, -kFar};
  std::vector<double> heights(graph.layers.size(), 0);
  for (const LayerVertex& vertex : graph.vertices) {
    across = {std::min(across.low, vertex.face(kLeft)), std::max(across.high, vertex.face(kRight))};
    heights[vertex.layer] = std::max<double>(heights[vertex.layer], vertex.along[kUp] + vertex.along[kDown]);
  }
  // An author who asks for short gaps gets less growth.
  const double scale = std::min(1.0, std::sqrt(separation / Settings{}.rankSeparation));
  const auto usualGap = [&](int layer) { return separation * graph.layers[layer + 1].separations; };
  std::vector<double> wanted(graph.layers.size() - 1);
  double length = heights.back();
  double growth = 0;
  for (int layer = 0; layer < sizeOf(wanted); ++layer) {
    cancellation.count(sizeOf(graph.ofLayer[layer]));
    const Traffic traffic = trafficBelow(problem, graph, layer);
    const double share = scale * std::min(1.0, graph.layers[layer + 1].separations);
    channels.below[layer].betweenNodes = share * traffic.forPorts;
    wanted[layer] = share * kHeightOfLoad * std::sqrt(traffic.runs / (across.size() + kNarrowDrawing));
    length += heights[layer] + usualGap(layer);
    growth += std::max(0.0, wanted[layer] - usualGap(layer));
  }
  const double granted = std::min(1.0, (kLeastGrowth + kGrowthShare * length) / (growth + 1));
  for (int layer = 0; layer < sizeOf(wanted); ++layer) {
    Channel& channel = channels.below[layer];
    const double height = wanted[layer] - (1 - granted) * std::max(0.0, wanted[layer] - usualGap(layer));
    channel.betweenNodes = std::max(channel.betweenNodes, height);
    channel.height = kFreeShare * height;
  }
}

}  // namespace sugi::layout
