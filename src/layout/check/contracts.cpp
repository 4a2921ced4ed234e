#include "layout/check/contracts.hpp"

#include <numeric>
#include <stdexcept>

#include "layout/geometry/obstacles.hpp"
#include "layout/rank/constraints.hpp"
#include "layout/support/cluster_tree.hpp"

namespace sugi::layout {
namespace {

void ensure(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// Extents are floats, so the slack grows with the coordinates.
double slackAt(double value) { return 0.1 + 1e-6 * std::abs(value); }
bool atMost(double a, double b) { return a <= b + slackAt(b); }
bool isFinite(Point p) { return std::isfinite(p.x + p.y); }

void checkProblem(const Problem& problem) {
  const auto isSize = [](Size size) {
    return size.width >= 0 && size.height >= 0 && isFinite({size.width, size.height});
  };
  ensure(problem.settings.direction == Direction::TopToBottom, "the problem is upright");
  for (const Node& node : problem.nodes) ensure(isSize(node.size), "sizes are finite and not negative");
  for (const Edge& edge : problem.edges)
    ensure(std::min(edge.tail.node, edge.head.node) >= 0 &&
               std::max(edge.tail.node, edge.head.node) < sizeOf(problem.nodes),
           "edges end at nodes");
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster)
    ensure(problem.clusters[cluster].parent < cluster, "parents come before their children");
}

void checkRanking(const Problem& problem, const Ranking& ranking) {
  std::vector<double> ranks(ranking.separations.size());
  std::partial_sum(ranking.separations.begin(), ranking.separations.end(), ranks.begin());
  std::vector<bool> used(ranks.size(), false);
  const RankConstraints constraints = rankConstraints(problem);
  for (int node = 0; node < sizeOf(problem.nodes); ++node) {
    used.at(ranking.layerOf.at(node)) = true;
    ensure(ranking.layerOf[node] == ranking.layerOf[constraints.variableOf[node]], "rank groups hold");
  }
  ensure(std::find(used.begin(), used.end(), false) == used.end(), "no layer is empty");
  for (const Arc& arc : constraints.arcs) {
    if (arc.penalty != kHard || std::max(arc.tail, arc.head) >= sizeOf(problem.nodes)) continue;
    ensure(ranks[ranking.layerOf[arc.head]] - ranks[ranking.layerOf[arc.tail]] >=
               static_cast<double>(arc.length),
           "edges span their minimum length");
  }
}

void checkBundles(const Problem& problem, const Ranking& ranking, const Bundles& bundles) {
  std::vector<int> hubs(bundles.hubs.size(), kNone);
  for (int index = 0; index < sizeOf(bundles.ofEdge); ++index) {
    const Edge& edge = problem.edges[index];
    const bool down = ranking.spanOf(edge) > 0;
    const int node = down == (bundles.hubOf(index) == Hub::Upper) ? edge.tail.node : edge.head.node;
    const int before = std::exchange(hubs[bundles.ofEdge[index]], node);
    ensure(before == kNone || (before == node && bundles.hubOf(index) != Hub::None), "a bundle has one hub");
  }
}

void checkOrdering(const Problem& problem, const Bundles& bundles, const Ordering& ordering) {
  std::vector<int> seen(problem.nodes.size(), 0);
  std::vector<int> dummies(problem.edges.size(), 0);
  const ClusterTree tree(problem.clusters);
  std::vector<int> open{kNone};
  const auto checkEntry = [&](EntryKind kind, int owner) {
    if (kind == EntryKind::Node)
      ensure(++seen[owner] == 1 && problem.nodes[owner].cluster == open.back(),
             "a node stands once, in its cluster");
    if (kind == EntryKind::LeftBorder) {
      ensure(tree.holds(open.back(), tree.parent(owner)), "clusters nest");
      open.push_back(owner);
    } else if (kind == EntryKind::RightBorder) {
      ensure(owner == open.back(), "clusters nest");
      open.pop_back();
    }
    for (int edge = owner; kind == EntryKind::Dummy && edge != kNone; edge = ordering.nextParallel[edge])
      ++dummies[edge];
  };
  for (const Ordering::Component& component : ordering.components) {
    for (const std::vector<LayerEntry>& row : component.rows) {
      for (const auto [kind, owner] : row) checkEntry(kind, owner);
    }
  }
  ensure(std::find(seen.begin(), seen.end(), 0) == seen.end(), "every node has a place");
  for (int edge = 0; edge < sizeOf(dummies); ++edge) {
    const int span = std::abs(ordering.layerOf[problem.edges[edge].tail.node] -
                              ordering.layerOf[problem.edges[edge].head.node]);
    const bool passes =
        !ordering.bypasses[edge] && !problem.edges[edge].isOverlay() && !bundles.isBranch(edge);
    ensure(dummies[edge] == (passes ? std::max(span - 1, 0) : 0),
           "an edge has a dummy in each layer that it passes");
  }
}

void checkChains(const LayeredGraph& graph) {
  for (int edge = 0; edge < sizeOf(graph.edges); ++edge) {
    const std::span<const int> chain = graph.chainOf(edge);
    for (int at = 1; at < sizeOf(chain); ++at)
      ensure(graph.vertices[chain[at]].layer == graph.vertices[chain[at - 1]].layer + 1,
             "a segment spans one layer");
  }
}

void checkX(const LayeredGraph& graph) {
  for (int layer = 0; layer < sizeOf(graph.layers); ++layer) {
    for (double reached = -kFar; const int vertex : graph.ofLayer[layer]) {
      const LayerVertex& own = graph.vertices[vertex];
      ensure(atMost(std::exchange(reached, own.face(kRight)), own.face(kLeft)),
             "nothing in a layer overlaps");
      if (!own.isBorder()) continue;
      const int top = graph.clusters[own.owner].borders[kUp][sideOfBorder(own.kind)];
      ensure(own.x == graph.vertices[top].x, "borders are vertical");
    }
  }
}

void checkTracks(const LayeredGraph& graph, const Channels& channels) {
  std::vector<BoxIndex> ofLayer(graph.layers.size());
  std::vector<bool> seen(channels.buses.size(), false);
  for (int segment = 0; segment < sizeOf(channels.busOfSegment); ++segment) {
    const int index = channels.busOfSegment[segment];
    if (index == kNone || channels.buses[index].track == kNone || seen[index]) continue;
    seen[index] = true;
    const Bus& bus = channels.buses[index];
    const Box box{bus.left, 1.0 * bus.track, bus.right, 1.0 * bus.track};
    BoxIndex& others = ofLayer[graph.vertices[graph.chains[segment]].layer];
    ensure(!others.any(box, [](const Box&, int) { return true; }), "buses on one track do not meet");
    others.add(box, index);
  }
}

void checkY(const LayeredGraph& graph, const Channels& channels) {
  for (int layer = 0; layer + 1 < sizeOf(graph.layers); ++layer) {
    const Interval gap = graph.gapBeside(layer, kDown);
    ensure(atMost(gap.low + channels.below[layer].height, gap.high), "a gap is as high as its channel");
    const double bands = graph.layers[layer].band[kDown] + graph.layers[layer + 1].band[kUp];
    ensure(
        atMost(graph.layers[layer].y + bands + channels.below[layer].betweenNodes, graph.layers[layer + 1].y),
        "nodes are as far apart as their channel asks");
  }
}

void checkPlacement(const Problem& problem, const Placement& placement) {
  Cancellation never;
  Obstacles obstacles(problem, placement, never);
  for (int node = 0; node < sizeOf(problem.nodes); ++node) {
    const Point middle = placement.nodes[node];
    const Box box = grown(placement.boxOf(problem, node), -slackAt(length(middle)));
    const int cluster = problem.nodes[node].cluster;
    ensure(isFinite(middle) && (cluster == kNone || distanceTo(placement.clusters[cluster].box, middle) <
                                                        slackAt(length(middle))),
           "a node lies in its cluster");
    ensure(!obstacles.solids.any(
               box, [&](const Box& other, int solid) { return solid != node && overlap(box, other); }),
           "a node overlaps nothing");
  }
}

void checkRoutes(const Problem& problem, const Placement& placement, const Routes& routes, bool complete) {
  constexpr double kGraze = 1;
  Cancellation never;
  Obstacles obstacles(problem, placement, never);
  std::vector<Waypoint> line;
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    ensure(routes.ofEdge[index].count >= 2 || (!complete && edge.isOverlay()), "every edge has a route");
    if (problem.givenCurveOf(index) != nullptr) continue;
    visibleLine(problem, placement, routes, index, line);
    for (int at = 1; at < sizeOf(line); ++at) {
      const Stroke stroke(line[at - 1].at, line[at].at, 0);
      const double slack = slackAt(length(stroke.to));
      const auto blocks = [&](const Box& box, int solid) {
        return solid != edge.tail.node && solid != edge.head.node &&
               segmentMeets(stroke.from, stroke.to, grown(box, -kGraze - slack));
      };
      ensure(isFinite(stroke.from + stroke.to), "routes are finite");
      ensure(!routes.orthogonal || std::min(width(stroke.bounds), height(stroke.bounds)) < slack,
             "routes are orthogonal");
      ensure(!routes.ofEdge[index].clear || !edge.visible || !obstacles.solids.any(stroke, blocks),
             "a clear route passes through nothing");
    }
  }
}

void checkResult(const Problem& problem, const Result& result, bool normalised) {
  for (const Point point : result.points) ensure(isFinite(point), "curves are finite");
  for (const RoutedEdge& edge : result.edges) {
    ensure((edge.pointCount >= 4 && edge.pointCount % 3 == 1) || problem.settings.routing == Routing::None,
           "every edge has a curve");
    ensure(isFinite(edge.label + edge.outerLabel + edge.tailLabel + edge.headLabel), "labels are finite");
  }
  for (int node = 0; normalised && node < sizeOf(problem.nodes); ++node) {
    const Box box = boxAround(result.nodes[node].centre, problem.nodes[node].size);
    ensure(atMost(0, std::min(box.left, box.top)) && atMost(box.right, result.size.width) &&
               atMost(box.bottom, result.size.height),
           "nodes lie within the drawing");
  }
}

}  // namespace

void checkContract(Pass pass, const State& s) {
  switch (pass) {
    case Pass::Upright: return checkProblem(s.upright());
    case Pass::Rank:
    case Pass::Fold: return checkRanking(s.upright(), s.ranking);
    case Pass::Bundle: return checkBundles(s.upright(), s.ranking, s.bundles);
    case Pass::Order: return checkOrdering(s.upright(), s.bundles, s.ordering);
    case Pass::Layer: return checkChains(s.graph);
    case Pass::AssignX: return checkX(s.graph);
    case Pass::Channels: return checkTracks(s.graph, s.channels);
    case Pass::AssignY: return checkY(s.graph, s.channels);
    case Pass::Place: checkX(s.graph); return checkPlacement(s.upright(), s.placement);
    case Pass::RouteLayered: return checkRoutes(s.upright(), s.placement, s.routes, false);
    case Pass::TurnBack: return checkPlacement(*s.problem, s.placement);
    case Pass::RouteFree:
    case Pass::Ortho: return checkRoutes(*s.problem, s.placement, s.routes, true);
    default: return checkResult(*s.problem, s.result, pass == Pass::Normalise);
  }
}

}  // namespace sugi::layout
