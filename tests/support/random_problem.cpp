#include "random_problem.hpp"

#include "base/random.hpp"
#include "layout/support/buckets.hpp"
#include "rank_invariants.hpp"

namespace sugi::testing {
namespace {

using namespace layout;

class Generator {
 public:
  Generator(std::uint64_t seed, unsigned features) : random_(seed), features_(features) {}

  Problem run() {
    const int nodeCount = oneIn(12) ? from(15, 45) : from(1, 14);
    chooseSettings();
    if (has(kClusters | kTitles | kCompound | kArrangements)) addClusters(from(1, 2 + nodeCount / 4));
    for (int n = 0; n < nodeCount; ++n) addNode();
    for (int e = from(nodeCount / 2, 2 * nodeCount); e > 0; --e) addEdge();
    for (int g = has(kRankGroups) ? from(1, 3) : 0; g > 0; --g) addRankGroup();
    if (has(kArrangements)) addArrangements();
    for (int e = has(kBorderEdges) ? from(1, 4) : 0; e > 0; --e) addEdgeToCluster();
    return std::move(problem_);
  }

 private:
  struct Cells {
    int count = 0;
    bool inRow = false;
  };

  bool has(unsigned features) const { return (features_ & features) != 0; }
  bool oneIn(int odds) { return random_.below(odds) == 0; }
  bool sometimes(unsigned features, int odds) { return has(features) && oneIn(odds); }
  int from(int least, int most) { return least + random_.below(most - least + 1); }
  int anyNode() { return random_.below(sizeOf(problem_.nodes)); }

  Size textSize() {
    const double width = oneIn(5) ? from(60, 160) : from(7, 60);
    return {width, 15.0 * (oneIn(6) ? from(2, 4) : 1)};
  }

  void chooseSettings() {
    Settings& settings = problem_.settings;
    if (has(kDirections)) settings.direction = static_cast<Direction>(random_.below(4));
    if (has(kOrtho)) settings.routing = Routing::Ortho;
    if (has(kRoutings)) settings.routing = static_cast<Routing>(random_.below(6));
    if (sometimes(kSpacing, 2)) settings.nodeSeparation = from(2, 60);
    if (sometimes(kSpacing, 2)) settings.rankSeparation = from(2, 90);
    settings.equalRanks = sometimes(kSpacing, 5);
    settings.strictRanks = sometimes(kClusters, 3);
    if (sometimes(kSpacing, 6)) settings.aspect = from(1, 8) / 4.0;
    settings.concentrate = sometimes(kSharedEnds, 3);
    if (has(kPacking)) settings.packing = {true, 1.0 * from(1, 20), oneIn(3), oneIn(2), random_.below(4)};
    if (has(kWidthLimit)) settings.maxWidth = from(150, 700);
  }

  void addClusters(int count) {
    for (int c = 0; c < count; ++c) {
      Cluster& cluster = problem_.clusters.emplace_back();
      if (c > 0 && oneIn(2)) cluster.parent = random_.below(c);
      if (sometimes(kSpacing, 3)) cluster.margin = from(0, 30);
      if (!has(kTitles) || oneIn(4)) continue;
      cluster.title = textSize();
      cluster.titleSide = oneIn(4) ? kSouth : kNorth;
      if (oneIn(2)) cluster.titleAlign = static_cast<Align>(random_.below(3));
    }
  }

  void addNode() {
    Node& node = problem_.nodes.emplace_back();
    Cells& cells = cells_.emplace_back();
    node.size = {54, 36};
    if (sometimes(kPorts, 2)) {
      cells = {from(2, 4), oneIn(2)};
      node.size = cells.inRow ? Size{30.0 * cells.count, 24} : Size{70, 20.0 * cells.count};
    } else if (has(kShapes)) {
      chooseShape(node);
    }
    if (!problem_.clusters.empty() && !oneIn(3)) node.cluster = random_.below(sizeOf(problem_.clusters));
    if (sometimes(kWeights, 5)) node.group = random_.below(2);
    if (sometimes(kWeights, 10)) node.ordering = static_cast<EdgeOrder>(from(1, 2));
    if (sometimes(kOuterLabels, 4)) node.outerLabel = textSize();
  }

  void chooseShape(Node& node) {
    if (oneIn(2)) node.size = {1.0 * from(14, 200), 1.0 * from(14, oneIn(4) ? 160 : 50)};
    if (oneIn(12)) node.size = {4, 4};
    node.outline = static_cast<Outline>(random_.below(3));
    if (node.outline != Outline::Polygon) return;
    const double x = node.size.width / 2;
    const double y = node.size.height / 2;
    node.firstCorner = sizeOf(problem_.corners);
    node.cornerCount = 4;
    problem_.corners.insert(problem_.corners.end(), {{0, -y}, {x, 0}, {0, y}, {-x, 0}});
  }

  void addEdge() {
    Edge edge;
    edge.tail.node = anyNode();
    edge.head.node = sometimes(kLoops, 6) ? edge.tail.node : anyNode();
    if (edge.tail.node == edge.head.node && !has(kLoops)) return;
    if (edge.tail.node > edge.head.node && !sometimes(kCycles, 2)) std::swap(edge.tail.node, edge.head.node);
    edge.head.arrow = oneIn(8) ? 0 : 10;
    edge.tail.arrow = oneIn(8) ? 10 : 0;
    if (sometimes(kWeights, 5)) edge.weight = oneIn(2) ? 0 : from(2, 100);
    if (sometimes(kWeights, 5)) edge.minLength = from(0, 3);
    if (problem_.settings.routing == Routing::Ortho && sometimes(kSpacing, 4)) edge.radius = from(1, 30);
    edge.constraint = !sometimes(kWeights, 8);
    edge.visible = !sometimes(kWeights, 10);
    if (edge.visible && sometimes(kLabels, 2)) edge.label = textSize();
    if (edge.visible && sometimes(kOuterLabels, 6)) edge.outerLabel = textSize();
    if (sometimes(kOuterLabels, 8)) edge.labelAngle = from(-180, 180);
    if (sometimes(kOuterLabels, 8)) edge.labelDistance = from(0, 8) / 2.0;
    decorate(edge.tail, edge.head, edge.visible, 0);
    decorate(edge.head, edge.tail, edge.visible, 1);
    problem_.edges.push_back(edge);
  }

  void decorate(End& end, const End& far, bool visible, int sharedNumber) {
    const Node& node = problem_.nodes[end.node];
    if (const Cells cells = cells_[end.node]; cells.count > 0 && !oneIn(4)) {
      const Size cell = cells.inRow ? Size{node.size.width / cells.count, node.size.height}
                                    : Size{node.size.width, node.size.height / cells.count};
      const double place = random_.below(cells.count) - (cells.count - 1) / 2.0;
      end.port = boxAround(cells.inRow ? Point{place * cell.width, 0} : Point{0, place * cell.height}, cell);
    }
    if (sometimes(kCompass, 3)) end.compass = static_cast<Compass>(from(1, 9));
    end.clip = !sometimes(kSharedEnds, 12);
    if (!end.port && sometimes(kSharedEnds, 3)) end.shared = sharedNumber;
    if (visible && sometimes(kOuterLabels, 5)) end.label = textSize();
    if (node.cluster != kNone && sometimes(kCompound, 3) &&
        !isInside(problem_, problem_.nodes[far.node].cluster, node.cluster)) {
      end.cluster = node.cluster;
    }
  }

  void addArrangements() {
    if (has(kLanes)) problem_.settings.lanes = static_cast<Lanes>(random_.below(3));
    for (Cluster& cluster : problem_.clusters) {
      if (sometimes(kLanes, 2)) cluster.lanes = static_cast<Lanes>(from(1, 2));
      if (sometimes(kClusterDirections, 2)) cluster.direction = static_cast<Direction>(random_.below(4));
      if (sometimes(kDocks, 4)) cluster.dock = static_cast<Compass>(from(1, 8));
      if (sometimes(kLeastSizes, 2)) cluster.least = {1.0 * from(0, 300), 1.0 * from(0, 200)};
      cluster.nodesBefore = anyNode();
    }
    for (Node& node : problem_.nodes) {
      if (sometimes(kDocks, 8)) node.dock = static_cast<Compass>(from(1, 8));
    }
  }

  // By its name, or by an end that stops at a cluster round its node, which may hold the other end too.
  void addEdgeToCluster() {
    const auto anyEnd = [&] {
      End end;
      end.node = random_.below(sizeOf(cells_));
      if (oneIn(2)) {
        end.node = sizeOf(problem_.nodes);
        problem_.nodes.emplace_back().standIn = true;
        problem_.nodes.back().cluster = random_.below(sizeOf(problem_.clusters));
      } else if (oneIn(2)) {
        end.cluster = problem_.nodes[end.node].cluster;
      }
      return end;
    };
    Edge edge;
    edge.tail = anyEnd();
    edge.head = anyEnd();
    edge.head.arrow = 10;
    if (sometimes(kLabels, 2)) edge.label = textSize();
    problem_.edges.push_back(edge);
  }

  void addRankGroup() {
    RankGroup& group = problem_.rankGroups.emplace_back();
    if (oneIn(3)) group.kind = static_cast<RankKind>(from(1, 4));
    group.nodes = {anyNode()};
    if (oneIn(3)) group.cluster = problem_.nodes[group.nodes[0]].cluster;
    for (int more = from(0, 4); more > 0; --more) {
      const int node = anyNode();
      const bool isNew = std::find(group.nodes.begin(), group.nodes.end(), node) == group.nodes.end();
      if (isNew && isInside(problem_, problem_.nodes[node].cluster, group.cluster))
        group.nodes.push_back(node);
    }
  }

  Random random_;
  unsigned features_;
  Problem problem_;
  std::vector<Cells> cells_;  // by node
};

}  // namespace

Problem randomProblem(std::uint64_t seed, unsigned features) { return Generator(seed, features).run(); }

}  // namespace sugi::testing
