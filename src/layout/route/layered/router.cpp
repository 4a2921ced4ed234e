#include "layout/route/layered/router.hpp"

#include "layout/route/layered/bus_router.hpp"
#include "layout/route/layered/portals.hpp"
#include "layout/route/layered/route_builder.hpp"

namespace sugi::layout {
namespace {

constexpr double kBetweenTwins = 14;
constexpr double kWidestBulge = 120;
constexpr double kLongestLeg = 400;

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
  std::optional<route::BusRouter> buses;
  if (builder.onBuses) {
    buses.emplace(builder, channels);
  } else {
    funnel.emplace(builder, cancellation);
  }
  routes.orthogonal = !funnel && problem.settings.routing == Routing::Ortho;
  for (int edge = 0; edge < sizeOf(graph.edges); ++edge) {
    cancellation.count(1 + graph.edges[edge].chainLength);
    builder.begin(edge);
    switch (graph.edges[edge].kind) {
      case EdgeKind::Normal: funnel ? funnel->route(edge) : buses->route(edge); break;
      case EdgeKind::Bypass: route::routeBypass(builder); break;
      case EdgeKind::FlatAdjacent: route::routeBetweenNeighbours(builder); break;
      case EdgeKind::Flat: route::routeArch(builder); break;
      case EdgeKind::SelfLoop: route::routeLoop(builder); break;
      case EdgeKind::Free: break;
    }
    cancellation.count(routes.ofEdge[edge].count);
    routes.orthogonal = routes.orthogonal && suitsOrthogonalBus(problem.edges[edge], graph.edges[edge]);
  }
  return routes;
}

}  // namespace sugi::layout
