#include "layout/place/channels.hpp"
#include "layout/place/curve_room.hpp"

namespace sugi::layout {
namespace {

constexpr double kWidestSlant = 70;  // a lone line that moves no further slants, and needs no track
constexpr double kOrthoPitch = 8;
constexpr double kOrthoMargin = 9;
constexpr double kOrthoShare = 0.85;  // of the steps; the others go through the sides of their nodes
constexpr double kHighestOrthoChannel = 600;

// The segments of a bundle that meet in one vertex share a bus. Answers the layer above each.
std::vector<int> gatherBuses(const LayeredGraph& graph, const Bundles& bundles, Channels& channels) {
  std::vector<int> layers;
  std::vector<std::pair<int, int>> latest(bundles.hubs.size(), {kNone, kNone});  // the vertex, and its bus
  channels.busOfSegment.assign(graph.chains.size(), kNone);
  for (int vertex = 0; vertex < sizeOf(graph.vertices); ++vertex) {
    for (const Vertical side : {kDown, kUp}) {
      for (const int segment : graph.segments[side][vertex]) {
        const int edge = graph.edgeOfSegment[segment];
        if (side != (bundles.hubOf(edge) == Hub::Lower ? kUp : kDown)) continue;
        auto& [hub, bus] = latest[bundles.ofEdge[edge]];
        if (std::exchange(hub, vertex) != vertex) {
          bus = sizeOf(layers);
          channels.buses.emplace_back();
          layers.push_back(graph.vertices[graph.chains[segment]].layer);
        }
        channels.busOfSegment[segment] = bus;
        channels.buses[bus].uppers.push_back(channels.xOf(graph, segment, kUp));
        channels.buses[bus].lowers.push_back(channels.xOf(graph, segment, kDown));
      }
    }
  }
  return layers;
}

void planBuses(const Problem& problem, const LayeredGraph& graph, const Bundles& bundles, Channels& channels,
               Cancellation& cancellation) {
  channels.anchors = busAnchors(problem, graph, bundles);
  const std::vector<int> layers = gatherBuses(graph, bundles, channels);
  std::vector<std::vector<Bus*>> tracked(graph.layers.size());
  for (int index = 0; index < sizeOf(layers); ++index) {
    Bus& bus = channels.buses[index];
    bus.measure();
    const bool slants =
        bus.uppers.size() + bus.lowers.size() == 2 && problem.settings.routing != Routing::Ortho;
    bus.track = bus.right - bus.left > (slants ? kWidestSlant : kInLine) ? 0 : kNone;
    if (bus.track != kNone) tracked[layers[index]].push_back(&bus);
  }
  for (int layer = 0; layer < sizeOf(tracked); ++layer) {
    auto& [height, betweenNodes, tracks, arrows] = channels.below[layer];
    tracks = assignTracks(tracked[layer], cancellation);
    if (tracks > 0) height = (tracks - 1) * kTrackPitch + 2 * kChannelMargin + arrows[kUp] + arrows[kDown];
  }
}

// The orthogonal router finds its own tracks. It will need about one for each edge that must step sideways
// past the busiest point between two ranks, and an edge runs straight on for as long as its way is free.
void estimateTracks(const Problem& problem, const LayeredGraph& graph, Channels& channels,
                    Cancellation& cancellation) {
  const std::vector<Both<Horizontal, int>> boxes = boxesBeside(graph);
  const auto roomAt = [&](int index) {
    const LayerVertex& vertex = graph.vertices[index];
    const auto limit = [&](Horizontal side) {
      if (vertex.kind == EntryKind::Node) return vertex.face(side);
      const int box = boxes[index][side];
      return box == kNone ? signOf(side) * kFar
                          : graph.vertices[box].face(opposite(side)) + kOrthoPitch * (index - box);
    };
    return Interval{std::min(limit(kLeft), vertex.x), std::max(limit(kRight), vertex.x)};
  };
  std::vector<std::vector<Bus>> stepsAbove(graph.layers.size());
  for (int edge = 0; edge < sizeOf(graph.edges); ++edge) {
    cancellation.count(graph.edges[edge].chainLength);
    for (Interval way{-kFar, kFar}; const int vertex : graph.chainOf(edge)) {
      const int layer = graph.vertices[vertex].layer;
      if (graph.layers[layer].ofLabels || !problem.edges[edge].visible) continue;
      way = way.within(roomAt(vertex));
      if (way.size() >= 0) continue;
      stepsAbove[layer].push_back({{}, {}, way.high, way.low});
      way = roomAt(vertex);
    }
  }
  for (int layer = 1; layer < sizeOf(graph.layers); ++layer) {
    std::vector<Bus*> steps;
    for (Bus& step : stepsAbove[layer]) steps.push_back(&step);
    const int above = layer - (graph.layers[layer - 1].ofLabels ? 2 : 1);
    const double arrows = channels.below[above].arrows[kUp] + channels.below[layer - 1].arrows[kDown];
    const double height = (packTracks(steps, 0) * kOrthoShare - 1) * kOrthoPitch + 2 * kOrthoMargin + arrows;
    for (int gap = above; !steps.empty() && gap < layer; ++gap)
      channels.below[gap].betweenNodes = std::min(height, kHighestOrthoChannel) / (layer - above);
  }
}

}  // namespace

Channels planChannels(const Problem& problem, const LayeredGraph& graph, const Bundles& bundles,
                      const PlaceOptions& options, Cancellation& cancellation) {
  Channels channels;
  channels.below.resize(graph.layers.size());
  const bool buses = bundles.buses && problem.settings.routing != Routing::Line;
  if (!buses && problem.settings.routing != Routing::Ortho) {
    if (options.growsGaps && problem.settings.routing != Routing::None)
      makeRoomForCurves(problem, graph, channels, cancellation);
    return channels;
  }
  for (int edge = 0; edge < sizeOf(graph.edges); ++edge) {
    if (graph.edges[edge].kind != EdgeKind::Normal) continue;
    for (const Vertical side : {kUp, kDown}) {
      const End& end = graph.endOf(problem, edge, endAt(side));
      const int layer = graph.vertices[graph.vertexOf[end.node]].layer;
      double& arrow = channels.below[side == kUp ? layer : layer - 1].arrows[side];
      arrow = std::max(arrow, end.arrow);
    }
  }
  if (buses) {
    planBuses(problem, graph, bundles, channels, cancellation);
  } else {
    estimateTracks(problem, graph, channels, cancellation);
  }
  return channels;
}

}  // namespace sugi::layout
