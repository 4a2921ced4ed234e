#include "layout/route/layered/bus_router.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kWidestSwerve = 16;  // a branch that moves no further has no room for two corners

Buckets findSteps(const LayeredGraph& graph, const Channels& channels) {
  std::vector<bool> steps(graph.chains.size(), false);
  for (const LayeredEdge& edge : graph.edges) {
    const int last = edge.firstSegment + edge.chainLength - 2;
    double x = kFar;
    for (int segment = edge.firstSegment; segment <= last; ++segment) {
      const double to = channels.xOf(graph, segment, kDown);
      steps[segment] = segment == last || std::abs(to - x) >= kInLine;
      if (steps[segment]) x = to;
    }
  }
  return {sizeOf(graph.edges), sizeOf(graph.chains),
          [&](int segment) { return steps[segment] ? graph.edgeOfSegment[segment] : kNone; }};
}

}  // namespace

BusRouter::BusRouter(RouteBuilder& builder, const Channels& channels)
    : builder_(builder),
      graph_(builder.graph),
      channels_(channels),
      orthogonal_(builder.problem.settings.routing == Routing::Ortho),
      stepsOf_(findSteps(graph_, channels)) {}

void BusRouter::gatherSteps(int edge) {
  steps_.assign(stepsOf_[edge].begin(), stepsOf_[edge].end());
  const int trunk = graph_.edges[edge].trunk;
  if (trunk == kNone) return;
  const std::span<const int> shared = stepsOf_[trunk];
  const auto firstBelow = [&](int vertex) {
    return std::partition_point(shared.begin(), shared.end(), [&](int segment) {
      return graph_.vertices[graph_.chains[segment]].layer < graph_.vertices[vertex].layer;
    });
  };
  const std::span<const int> chain = graph_.chainOf(edge);
  if (graph_.vertices[chain.front()].kind == EntryKind::Dummy)
    steps_.insert(steps_.begin(), shared.begin(), firstBelow(chain.front()));
  if (graph_.vertices[chain.back()].kind == EntryKind::Dummy)
    steps_.insert(steps_.end(), firstBelow(chain.back()), shared.end());
}

void BusRouter::addStep(int segment, double from, double to) {
  const int layer = graph_.vertices[graph_.chains[segment]].layer;
  const auto& [height, betweenNodes, tracks, arrows] = channels_.below[layer];
  const Interval gap = graph_.gapBeside(layer, kDown);
  const Interval room =
      Interval{gap.low + arrows[kUp], gap.high - arrows[kDown]}.widened(-kChannelMargin / 2);
  const int track = channels_.buses[channels_.busOfSegment[segment]].track;
  const double y = gap.widened(-1).nearest(room.middle() +
                                           (track == kNone ? 0 : track - (tracks - 1) / 2.0) * kTrackPitch);
  const bool swerves = std::abs(to - from) < kWidestSwerve && !orthogonal_;
  const double drop = track == kNone ? std::max(0.0, room.size() / 2) : swerves ? kChannelMargin / 2 : 0;
  bends_.insert(bends_.end(), {{from, y - drop}, {to, y + drop}});
}

void BusRouter::route(int edge) {
  gatherSteps(edge);
  const auto lead = [&](Vertical side, int segment) {
    const bool left = channels_.xOf(graph_, segment, opposite(side)) < builder_.centreOf(endAt(side)).x;
    return builder_
        .lead(endAt(side), channels_.anchors[graph_.edgeOfSegment[segment]][side], left ? kLeft : kRight)
        .x;
  };
  double x = lead(kUp, steps_.front());
  const double goal = lead(kDown, steps_.back());
  bends_.clear();
  for (const int segment : steps_) {
    const double to = segment == steps_.back() ? goal : channels_.xOf(graph_, segment, kDown);
    if (std::abs(to - x) >= kInLine) addStep(segment, std::exchange(x, to), to);
  }
  // A last step that was too small to draw would leave a slant, so the end gives way.
  if (orthogonal_ && builder_.edge().plain)
    builder_.leadFromAnchor(kLast, {{x - builder_.centreOf(kLast).x, 0}});
  builder_.finish(
      bends_, {},
      orthogonal_ ? std::min(builder_.problem.edges[edge].radius, kChannelMargin) : kChannelMargin);
}

}  // namespace sugi::layout::route
