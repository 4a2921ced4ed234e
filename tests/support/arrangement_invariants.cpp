#include "arrangement_invariants.hpp"

#include "layout/geometry/polyline.hpp"
#include "layout/geometry/terminal.hpp"
#include "layout/support/lanes.hpp"
#include "layout/transform/direction.hpp"
#include "rank_invariants.hpp"

namespace sugi::testing {
namespace {

using namespace layout;

constexpr double kSame = 0.1;

bool alike(Interval a, Interval b) { return std::abs(a.low - b.low) + std::abs(a.high - b.high) < kSame; }

// How far the second lies beyond the first, towards a side.
double gapTowards(Side side, const Box& first, const Box& second) {
  return (borderOf(second, opposite(side)) - borderOf(first, side)) * signOf(side);
}

class ArrangementChecker {
 public:
  ArrangementChecker(const Problem& problem, const Result& result) : problem_(problem), result_(result) {}

  std::vector<Fault> run() {
    for (int e = 0; e < sizeOf(problem_.edges); ++e) checkLoop(e);
    if (problem_.given) {
      checkGiven();
      return faults_;
    }
    for (int c = 0; c < sizeOf(problem_.clusters); ++c) {
      const Size least = problem_.clusters[c].least;
      expect(width(boxOf(c)) > least.width - kSame && height(boxOf(c)) > least.height - kSame,
             "cluster too small", c);
      if (kindOf(c) != Lanes::None) checkLane(c);
      if (isDocked(c, kNone) && result_.clusters[c].drawn) checkDock(problem_.clusters[c].dock, boxOf(c), c);
    }
    for (int n = 0; n < sizeOf(problem_.nodes); ++n) {
      if (isDocked(kNone, n)) checkDock(problem_.nodes[n].dock, nodeBox(n), n);
    }
    if (problem_.settings.maxWidth == 0) checkRanks();  // else any part may have turned
    return faults_;
  }

 private:
  void expect(bool holds, const char* kind, int number) {
    if (!holds) faults_.push_back({kind, "number " + std::to_string(number)});
  }

  Box boxOf(int c) const { return result_.clusters[c].box; }
  Box nodeBox(int n) const { return boxAround(result_.nodes[n].centre, problem_.nodes[n].size); }

  bool concedes(std::initializer_list<Conflict> kinds, int cluster, int node = kNone) const {
    return std::any_of(result_.concessions.begin(), result_.concessions.end(), [&](const Concession& made) {
      return made.cluster == cluster && made.node == node &&
             std::find(kinds.begin(), kinds.end(), made.conflict) != kinds.end();
    });
  }

  bool isDocked(int cluster, int node) const {
    return (node != kNone ? problem_.nodes[node].dock : problem_.clusters[cluster].dock) != Compass::Any &&
           !concedes({Conflict::DockAndRanks, Conflict::DockInCluster}, cluster, node);
  }

  Lanes kindOf(int c) const {
    const int scope = problem_.clusters[c].parent;
    const bool left =
        isDocked(c, kNone) || concedes({Conflict::BandsAndRanks}, scope) || !result_.clusters[c].drawn;
    return left ? Lanes::None : lanesIn(problem_, scope);
  }

  bool directs(int c) const {
    return problem_.clusters[c].direction && !concedes({Conflict::DirectionAndRanks}, c);
  }

  Direction flowIn(int scope) const {
    while (scope != kNone && !directs(scope)) scope = problem_.clusters[scope].parent;
    return scope == kNone ? problem_.settings.direction : *problem_.clusters[scope].direction;
  }

  void checkLane(int c) {
    const PlacedCluster& lane = result_.clusters[c];
    const int scope = problem_.clusters[c].parent;
    const Axis flow = axisOf(lane.start);
    expect(problem_.settings.maxWidth > 0 || lane.start == startOf(flowIn(scope)), "lane against its flow",
           c);
    if (kindOf(c) == Lanes::Along && !isEmpty(problem_.clusters[c].title)) {
      const double depth =
          (borderOf(lane.box, lane.start) - coordinate(lane.title, flow)) * signOf(lane.start);
      expect(std::abs(depth - lane.header / 2) < kSame, "title outside the header", c);
    }
    int before = c - 1;
    while (before != kNone && (problem_.clusters[before].parent != scope || kindOf(before) == Lanes::None))
      --before;
    if (before == kNone) return;
    const Axis shared = kindOf(c) == Lanes::Along ? flow : other(flow);
    const Side next = kindOf(c) == Lanes::Along ? towards(other(flow), true) : opposite(lane.start);
    expect(alike(extent(boxOf(before), shared), extent(lane.box, shared)), "lanes of unequal size", c);
    expect(gapTowards(next, boxOf(before), lane.box) > -kSame, "lanes out of order", c);
    expect(lane.header == result_.clusters[before].header, "titles not in a row", c);
  }

  // It lies beyond the diagram, on a side that its dock names.
  void checkDock(Compass dock, const Box& box, int number) {
    Box diagram = kNoBox;
    for (int n = 0; n < sizeOf(problem_.nodes); ++n) {
      int top = problem_.nodes[n].cluster;
      while (top != kNone && problem_.clusters[top].parent != kNone) top = problem_.clusters[top].parent;
      if (!isDocked(top, top == kNone ? n : kNone))
        diagram = united(diagram, top == kNone ? nodeBox(n) : boxOf(top));
    }
    const auto liesAt = [&](Side side) {
      return dot(directionOf(dock), outwardOf(side)) > 0 && gapTowards(side, diagram, box) > 0;
    };
    expect(std::any_of(kSides.begin(), kSides.end(), liesAt), "docked at the wrong place", number);
  }

  double drop(Direction flow, int from, int to) const {
    return dot(result_.nodes[from].centre - result_.nodes[to].centre, outwardOf(startOf(flow)));
  }

  void checkRanks() {
    for (int g = 0; g < sizeOf(problem_.rankGroups); ++g) {
      const std::vector<int>& nodes = problem_.rankGroups[g].nodes;
      for (const int n : nodes)
        expect(std::abs(drop(flowIn(problem_.nodes[n].cluster), nodes.front(), n)) < kSame,
               "rank group split", g);
    }
    // Where nothing can close a cycle, edges follow the flow within a cluster and across swimlanes.
    const auto mayTurnEdges = [&](const Edge& edge) {
      return edge.tail.node > edge.head.node || problem_.nodes[edge.head.node].standIn;
    };
    if (!problem_.rankGroups.empty() || hasLanes(problem_, Lanes::Across) ||
        std::any_of(problem_.edges.begin(), problem_.edges.end(), mayTurnEdges))
      return;
    for (int e = 0; e < sizeOf(problem_.edges); ++e) {
      const Edge& edge = problem_.edges[e];
      const int from = problem_.nodes[edge.tail.node].cluster;
      const int to = problem_.nodes[edge.head.node].cluster;
      if (from == kNone || to == kNone || !edge.constraint || edge.isLoop() || edge.minLength == 0 ||
          edge.tail.cluster != kNone || edge.head.cluster != kNone)
        continue;
      const bool acrossLanes = kindOf(from) == Lanes::Along && kindOf(to) == Lanes::Along && !directs(from) &&
                               !directs(to) && problem_.clusters[from].parent == problem_.clusters[to].parent;
      if ((from == to || acrossLanes) && !hasBoxesBeside(from))
        expect(drop(flowIn(from), edge.tail.node, edge.head.node) > 0, "step against the flow", e);
    }
  }

  // A path into a cluster with its own direction and out again is a cycle in the part around it.
  bool hasBoxesBeside(int scope) const {
    for (int c = 0; c < sizeOf(problem_.clusters); ++c) {
      if (directs(c) && !isInside(problem_, scope, c)) return true;
    }
    return false;
  }

  void checkLoop(int e) {
    const Edge& edge = problem_.edges[e];
    const int cluster = borderAt(problem_, edge.tail);
    if (cluster == kNone || cluster != borderAt(problem_, edge.head) || result_.edges[e].pointCount == 0)
      return;
    std::vector<Point> line;
    flattenRoute(result_, result_.edges[e], 0.1, line);
    const auto enters = [&](Point a, Point b) { return segmentMeets(a, b, grown(boxOf(cluster), -1)); };
    expect(std::adjacent_find(line.begin(), line.end(), enters) == line.end(), "loop inside its cluster", e);
  }

  void checkGiven() {
    std::optional<Point> shift;
    const auto stays = [&](Point given, Point drawn) {
      if (!shift) shift = drawn - given;
      return distance(given + *shift, drawn) < kSame;
    };
    for (int n = 0; n < sizeOf(problem_.nodes); ++n)
      expect(problem_.nodes[n].standIn || stays(problem_.given->nodes[n].centre, result_.nodes[n].centre),
             "given node moved", n);
    for (int e = 0; e < sizeOf(problem_.edges); ++e) {
      const GivenEdge* given = problem_.givenCurveOf(e);
      const std::span<const Point> curve = result_.curve(result_.edges[e]);
      if (given != nullptr)
        expect(std::equal(given->curve.begin(), given->curve.end(), curve.begin(), curve.end(), stays),
               "given edge moved", e);
    }
  }

  const Problem& problem_;
  const Result& result_;
  std::vector<Fault> faults_;
};

}  // namespace

int borderAt(const Problem& problem, const End& end) {
  return problem.nodes[end.node].standIn ? problem.nodes[end.node].cluster : end.cluster;
}

bool hasArrangedRanks(const Problem& problem) {
  const auto arrangesNode = [](const Node& node) { return node.standIn || node.dock != Compass::Any; };
  const auto arrangesCluster = [](const Cluster& cluster) {
    return cluster.direction || cluster.dock != Compass::Any;
  };
  const auto staysInside = [&](const Edge& edge) {
    const auto holdsOther = [&](const End& end, const End& far) {
      return end.cluster != kNone && isInside(problem, problem.nodes[far.node].cluster, end.cluster);
    };
    return holdsOther(edge.tail, edge.head) || holdsOther(edge.head, edge.tail);
  };
  return problem.given || problem.settings.lanes == Lanes::Across || hasLanes(problem, Lanes::Across) ||
         std::any_of(problem.nodes.begin(), problem.nodes.end(), arrangesNode) ||
         std::any_of(problem.clusters.begin(), problem.clusters.end(), arrangesCluster) ||
         std::any_of(problem.edges.begin(), problem.edges.end(), staysInside);
}

std::vector<Fault> brokenArrangements(const Problem& problem, const Result& result) {
  return ArrangementChecker(problem, result).run();
}

}  // namespace sugi::testing
