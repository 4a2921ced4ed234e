#include "layout/route/layered/router.hpp"

#include "layout/route/layered/portals.hpp"
#include "layout/route/layered/route_builder.hpp"

namespace sugi::layout {
namespace {

constexpr double kBetweenTwins = 14;
constexpr double kWidestBulge = 120;
constexpr double kLongestLeg = 400;
constexpr double kWidestSwerve = 16;  // a branch that moves no further has no room for two corners

class FunnelRouter {
 public:
  FunnelRouter(route::RouteBuilder& builder, Cancellation& cancellation)
      : problem_(builder.problem),
        graph_(builder.graph),
        builder_(builder),
        corners_(graph_, cancellation),
        anchors_(fanAnchors(problem_, graph_)) {
    if (!problem_.settings.concentrate && problem_.settings.routing != Routing::Line) findBulges();
  }

  void route(int edge) {
    const std::span<const int> chain = graph_.chainOf(edge);
    const Point from = builder_.leadToward(kFirst, anchors_[edge][kUp], graph_.centreOf(chain[1]));
    const Point to =
        builder_.leadToward(kLast, anchors_[edge][kDown], graph_.centreOf(chain[chain.size() - 2]));
    portals_.clear();
    if (problem_.settings.routing != Routing::Line) {
      builder_.addOwnPortals(kFirst, portals_);
      corners_.addPortals(graph_.edges[edge], portals_);
      if (!bulges_.empty() && bulges_[edge]) portals_.push_back(Portal::point(*bulges_[edge]));
      builder_.addOwnPortals(kLast, portals_);
      keepPortalsInReach(from, portals_, to);
    } else if (const int label = graph_.edges[edge].labelVertex; label != kNone) {
      portals_.push_back(Portal::point(graph_.centreOf(label - stepOf(problem_.settings.labelSide))));
    }
    bends_.clear();
    shortestPath(from, portals_, to, bends_);
    builder_.finish(bends_, portals_, kLongestLeg);
  }

 private:
  // Parallel edges whose nodes are too small to hold them apart bulge out.
  void findBulges() {
    const auto lowerEndOf = [&](int segment) { return graph_.chainOf(graph_.edgeOfSegment[segment]).back(); };
    std::vector<int> twins;
    for (const int upper : graph_.vertexOf) {
      forEachRun(graph_.segments[kDown][upper], lowerEndOf, [&](std::span<const int> segments) {
        if (segments.size() < 2) return;
        twins.clear();
        for (const int segment : segments) {
          const int index = graph_.edgeOfSegment[segment];
          const Edge& edge = problem_.edges[index];
          if (edge.visible && isEmpty(edge.label) && graph_.edges[index].plain) twins.push_back(index);
        }
        if (twins.size() > 1) bulge(twins, upper, lowerEndOf(segments.front()));
      });
    }
  }

  void bulge(std::span<const int> twins, int upper, int lower) {
    const Point from = graph_.centreOf(upper);
    const Point to = graph_.centreOf(lower);
    const auto anchorsAt = [&](int edge) {
      return (anchors_[edge][kUp].at.x + anchors_[edge][kDown].at.x) / 2;
    };
    const double gaps = sizeOf(twins) - 1;
    const double wanted = std::min(gaps * kBetweenTwins / std::max(unit(to - from).y, 0.4), kWidestBulge);
    if (anchorsAt(twins.back()) - anchorsAt(twins.front()) > wanted / 2) return;
    bulges_.resize(graph_.edges.size());
    if (const int length = graph_.edges[twins.front()].chainLength; length > 2) {
      for (const int edge : twins) bulges_[edge] = graph_.centreOf(graph_.chainOf(edge)[length / 2]);
      return;
    }
    const double y = graph_.gapBeside(graph_.vertices[upper].layer, kDown).middle();
    const double x = between(from, to, (y - from.y) / (to.y - from.y)).x;
    for (int at = 0; at < sizeOf(twins); ++at) bulges_[twins[at]] = Point{x + wanted * (at / gaps - 0.5), y};
  }

  const Problem& problem_;
  const LayeredGraph& graph_;
  route::RouteBuilder& builder_;
  route::Portals corners_;
  Anchors anchors_;
  std::vector<std::optional<Point>> bulges_;  // for each edge; empty if there are none
  std::vector<Portal> portals_;
  std::vector<Point> bends_;
};

// A bundle runs straight down its column, and feeds its branches from a level bus. So lines cross at right
// angles, and only a round corner is a turn.
void routeOnBuses(route::RouteBuilder& builder, const Channels& channels, int edge,
                  std::vector<Point>& bends) {
  const LayeredGraph& graph = builder.graph;
  const bool orthogonal = builder.problem.settings.routing == Routing::Ortho;
  const int first = builder.edge().firstSegment;
  const int last = first + builder.edge().chainLength - 2;
  const auto lead = [&](Vertical side, int segment) {
    const bool left = channels.xOf(graph, segment, opposite(side)) < builder.centreOf(endAt(side)).x;
    return builder.lead(endAt(side), channels.anchors[edge][side], left ? kLeft : kRight).x;
  };
  double x = lead(kUp, first);
  const double goal = lead(kDown, last);
  bends.clear();
  for (int segment = first; segment <= last; ++segment) {
    const double to = segment == last ? goal : channels.xOf(graph, segment, kDown);
    if (std::abs(to - x) < kInLine) continue;
    const int layer = graph.vertices[graph.chains[segment]].layer;
    const auto& [height, betweenNodes, tracks, arrows] = channels.below[layer];
    const Interval gap = graph.gapBeside(layer, kDown);
    const Interval room =
        Interval{gap.low + arrows[kUp], gap.high - arrows[kDown]}.widened(-kChannelMargin / 2);
    const int track = channels.buses[channels.busOfSegment[segment]].track;
    const double y = gap.widened(-1).nearest(room.middle() +
                                             (track == kNone ? 0 : track - (tracks - 1) / 2.0) * kTrackPitch);
    const bool swerves = std::abs(to - x) < kWidestSwerve && !orthogonal;
    const double drop = track == kNone ? std::max(0.0, room.size() / 2) : swerves ? kChannelMargin / 2 : 0;
    bends.insert(bends.end(), {{std::exchange(x, to), y - drop}, {to, y + drop}});
  }
  // A last step that was too small to draw would leave a slant, so the end gives way.
  if (orthogonal && builder.edge().plain) builder.leadFromAnchor(kLast, {{x - builder.centreOf(kLast).x, 0}});
  builder.finish(bends, {},
                 orthogonal ? std::min(builder.problem.edges[edge].radius, kChannelMargin) : kChannelMargin);
}

// Whether an edge goes down from side to side. A bus may cross a cluster's border too near a corner to leave
// room for an arrowhead.
bool suitsOrthogonalBus(const Edge& edge, const LayeredEdge& layered) {
  return layered.kind == EdgeKind::Normal && isFree(edge.tail) && isFree(edge.head) &&
         edge.tail.cluster == kNone && edge.head.cluster == kNone;
}

}  // namespace

Routes routeLayered(const Problem& problem, const LayeredGraph& graph, const Channels& channels,
                    Cancellation& cancellation) {
  Routes routes;
  routes.ofEdge.resize(problem.edges.size());
  routes.points.reserve(graph.chains.size() + 2 * problem.edges.size());
  route::RouteBuilder builder(problem, graph, routes);
  builder.onBuses = !channels.buses.empty();
  std::optional<FunnelRouter> funnel;
  if (!builder.onBuses) funnel.emplace(builder, cancellation);
  routes.orthogonal = !funnel && problem.settings.routing == Routing::Ortho;
  std::vector<Point> bends;
  for (int edge = 0; edge < sizeOf(graph.edges); ++edge) {
    cancellation.count(1 + graph.edges[edge].chainLength);
    builder.begin(edge);
    switch (graph.edges[edge].kind) {
      case EdgeKind::Normal:
        funnel ? funnel->route(edge) : routeOnBuses(builder, channels, edge, bends);
        break;
      case EdgeKind::Bypass: route::routeBypass(builder); break;
      case EdgeKind::FlatAdjacent: route::routeBetweenNeighbours(builder); break;
      case EdgeKind::Flat: route::routeArch(builder); break;
      case EdgeKind::SelfLoop: route::routeLoop(builder); break;
      case EdgeKind::Free: break;
    }
    routes.orthogonal = routes.orthogonal && suitsOrthogonalBus(problem.edges[edge], graph.edges[edge]);
  }
  return routes;
}

}  // namespace sugi::layout
