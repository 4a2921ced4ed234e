#include "layout/drivers/parts.hpp"

#include "layout/drivers/border_edges.hpp"
#include "layout/drivers/conflicts.hpp"
#include "layout/drivers/docks.hpp"
#include "layout/drivers/given.hpp"
#include "layout/drivers/subproblems.hpp"
#include "layout/support/lanes.hpp"
#include "layout/transform/direction.hpp"
#include "layout/transform/normalise.hpp"

namespace sugi::layout {
namespace {

constexpr double kAroundBox = 16;  // what the drawing keeps free beside a cluster, on both sides together

struct Part {
  int parent = kNone;   // in which it is a box; kNone for the main part and docked ones
  int cluster = kNone;  // whose contents it is, if it has a parent
  Compass dock = Compass::Any;
  int box = kNone;  // its node in the parent
  Problem problem;
  Members members;
  Box earlier = kNoBox;  // round its nodes in the earlier drawing
  Result drawing;
};

class Parts {
 public:
  Parts(const Problem& whole, const std::function<Result(const Problem&)>& arrangeOne)
      : whole_(whole),
        arrangeOne_(arrangeOne),
        tree_(whole.clusters),
        parts_(1),
        missing_(whole.edges.size(), true) {
    parts_[0].problem.settings = whole.settings;
    addClusters();
    addNodes();
    addRankGroups();
    for (int index = 0; index < sizeOf(whole.edges); ++index) {
      const Edge& edge = whole.edges[index];
      const int part = commonPart(partOfNode_[edge.tail.node], partOfNode_[edge.head.node]);
      if (part != kNone && !isBorderEdge(whole, tree_, edge)) parts_[part].members.edges.push_back(index);
      double& margin = parts_[0].problem.settings.packing.margin;
      if (part == kNone) margin = std::max(margin, Packing().margin);  // it must get between the components
    }
  }

  // The edges that are `missing` have no curves yet.
  Result arrange(std::vector<Concession>& concessions) {
    std::vector<DockedBox> docked;
    for (int index = sizeOf(parts_) - 1; index >= 0; --index) {
      Part& part = parts_[index];
      double& limit = part.problem.settings.maxWidth;
      if (index == 0 && limit > 0) limit = std::max(1.0, limit - widthOfSideDocks(docked));
      layOut(index, concessions);
      if (part.parent == kNone) docked.push_back({part.dock, part.drawing.size, {}});
    }
    std::reverse(docked.begin(), docked.end());
    Result result;
    result.size = docked.size() > 1 ? arrangeDocks(docked, whole_.settings.maxWidth) : docked.front().size;
    result.direction = parts_[0].drawing.direction;
    result.nodes.resize(whole_.nodes.size());
    result.edges.resize(whole_.edges.size());
    result.clusters.resize(whole_.clusters.size());
    for (auto next = docked.begin(); Part & part : parts_) {
      translate(part.drawing, part.parent == kNone ? (next++)->corner : cornerInParent(part));
      insertDrawing(part.members, part.drawing, result);
    }
    return result;
  }

  [[nodiscard]] const std::vector<bool>& missing() const { return missing_; }

 private:
  [[nodiscard]] int partIn(int scope) const { return scope == kNone ? 0 : partInCluster_[scope]; }

  // Its number in a part; kNone if it lies round that part, or in another.
  [[nodiscard]] int localCluster(int cluster, int part) const {
    return cluster != kNone && partOfCluster_[cluster] == part ? localCluster_[cluster] : kNone;
  }

  // Parents come before their children.
  [[nodiscard]] int commonPart(int a, int b) const {
    while (a != b) a > b ? a = parts_[a].parent : b = parts_[b].parent;
    return a;
  }

  int addPart(int like) {
    Settings settings = parts_[like].problem.settings;
    settings.packing.enabled = false;
    settings.aspect = 0;
    settings.stretchTo = {};
    settings.lanes = Lanes::None;
    parts_.emplace_back().problem.settings = settings;
    return sizeOf(parts_) - 1;
  }

  int addDocked(Compass dock) {
    const int part = addPart(0);
    parts_[part].dock = dock;
    return part;
  }

  int addContentsOf(int cluster, int parent) {
    const int index = addPart(parent);
    Part& part = parts_[index];
    part.parent = parent;
    part.cluster = cluster;
    Settings& settings = part.problem.settings;
    settings.direction = *whole_.clusters[cluster].direction;
    settings.lanes = std::exchange(parts_[parent].problem.clusters.back().lanes, Lanes::None);
    for (int at = cluster; settings.maxWidth > 0 && localCluster(at, parent) != kNone; at = tree_.parent(at))
      settings.maxWidth = std::max(1.0, settings.maxWidth - 2 * whole_.clusters[at].margin - kAroundBox);
    return index;
  }

  void addClusters() {
    for (int cluster = 0; cluster < tree_.size(); ++cluster) {
      const Cluster& own = whole_.clusters[cluster];
      const int index = own.dock != Compass::Any ? addDocked(own.dock) : partIn(own.parent);
      Part& part = parts_[index];
      partOfCluster_.push_back(index);
      localCluster_.push_back(sizeOf(part.problem.clusters));
      part.members.clusters.push_back(cluster);
      part.problem.clusters.emplace_back(own).parent = localCluster(own.parent, index);
      if (isSwimlane(whole_, cluster)) part.problem.clusters.back().titleSide = kNorth;
      partInCluster_.push_back(own.direction ? addContentsOf(cluster, index) : index);
    }
  }

  // A box stands where the first of its nodes would.
  void addNodes() {
    for (int node = 0; node < sizeOf(whole_.nodes); ++node) {
      const Node& own = whole_.nodes[node];
      const int index = own.dock != Compass::Any ? addDocked(own.dock) : partIn(own.cluster);
      partOfNode_.push_back(index);
      localNode_.push_back(sizeOf(parts_[index].members.nodes));
      parts_[index].members.nodes.push_back(node);
      copyNode(whole_, node, parts_[index].problem).cluster = localCluster(own.cluster, index);
      if (own.earlier)
        parts_[index].earlier = united(parts_[index].earlier, boxAround(*own.earlier, own.size));
      for (Part* part = &parts_[index]; part->parent != kNone && part->box == kNone;
           part = &parts_[part->parent]) {
        Part& parent = parts_[part->parent];
        part->box = sizeOf(parent.members.nodes);
        parent.members.nodes.push_back(kNone);
        parent.problem.nodes.emplace_back().cluster = localCluster_[part->cluster];
      }
    }
  }

  void addRankGroups() {
    for (RankGroup group : whole_.rankGroups) {
      if (group.nodes.empty()) continue;
      const int part = partOfNode_[group.nodes.front()];
      group.cluster = localCluster(group.cluster, part);
      for (int& node : group.nodes) node = localNode_[node];
      parts_[part].problem.rankGroups.push_back(std::move(group));
    }
  }

  [[nodiscard]] Point cornerInParent(const Part& part) const {
    if (part.box == kNone) return {};
    const Size size = part.drawing.size;
    return parts_[part.parent].drawing.nodes[part.box].centre - Point{size.width / 2, size.height / 2};
  }

  // An end in an inner part goes to that part's box, by a port in line with its node. Answers whether the
  // end is drawn rightly by that.
  bool lift(End& end, int index) const {
    const Part* part = &parts_[partOfNode_[end.node]];
    const Size size = whole_.nodes[end.node].size;
    end.node = localNode_[end.node];
    end.cluster = localCluster(end.cluster, index);
    if (part == &parts_[index]) return true;
    Point place = part->drawing.nodes[end.node].centre;
    for (; part->parent != index; part = &parts_[part->parent]) place = place + cornerInParent(*part);
    const bool stops = end.cluster != kNone;
    end = {.node = part->box,
           .port = {},
           .whole = end.whole && stops,
           .cluster = end.cluster,
           .arrow = end.arrow,
           .label = end.label};
    if (stops) return true;
    const Box box = boxAround({}, part->drawing.size);
    const Axis flow = axisOf(startOf(parts_[index].problem.settings.direction));
    end.port = boxAt(flow, extent(box, flow),
                     extent(boxAround(place + Point{box.left, box.top}, size), other(flow)));
    return false;
  }

  void layOut(int index, std::vector<Concession>& concessions) {
    Part& part = parts_[index];
    for (int& number : part.members.edges) {
      Edge& edge = part.problem.edges.emplace_back(whole_.edges[number]);
      const bool tailIsRight = lift(edge.tail, index);
      missing_[number] = !lift(edge.head, index) || !tailIsRight;
    }
    for (const int scope : dropUnfitBands(part.problem))
      concessions.push_back(
          {Conflict::BandsAndRanks, scope == kNone ? part.cluster : part.members.clusters[scope], kNone});
    part.drawing = arrangeOne_(part.problem);
    if (part.box == kNone) return;
    Part& parent = parts_[part.parent];
    Node& box = parent.problem.nodes[part.box];
    box.size = part.drawing.size;
    if (width(part.earlier) < 0) return;
    box.earlier = centre(part.earlier);
    parent.earlier = united(parent.earlier, part.earlier);
  }

  const Problem& whole_;
  const std::function<Result(const Problem&)>& arrangeOne_;
  ClusterTree tree_;
  std::vector<Part> parts_;  // the main one is the first
  std::vector<int> partOfNode_;
  std::vector<int> partOfCluster_;  // that has its border
  std::vector<int> partInCluster_;  // that has its contents
  std::vector<int> localNode_;      // the number of each within its part
  std::vector<int> localCluster_;
  std::vector<bool> missing_;  // for each edge
};

// End labels are placed anew, since the missing edges may want their places.
Given givenBy(const Result& result, const std::vector<bool>& missing, Routing routing) {
  Given given;
  given.guidesOnly = routing == Routing::Ortho;
  for (const PlacedNode& node : result.nodes) given.nodes.push_back({node.centre, {}});
  given.edges.resize(missing.size());
  for (int index = 0; index < sizeOf(missing); ++index) {
    const RoutedEdge& routed = result.edges[index];
    if (routed.pointCount > 0) given.edges[index].label = routed.label;  // there is room for it
    if (missing[index]) continue;
    const std::span<const Point> curve = result.curve(routed);
    given.edges[index] = {
        {curve.begin(), curve.end()}, routed.tailTip, routed.headTip, routed.label, {}, {}, {}};
  }
  return given;
}

}  // namespace

Result arrangeInParts(Problem problem, const std::function<Result(const Problem&)>& arrangeOne,
                      Context& context) {
  std::vector<Concession> concessions;
  dropUnfitParts(problem, concessions);
  Parts parts(problem, arrangeOne);
  Result result = parts.arrange(concessions);
  const std::vector<bool>& missing = parts.missing();
  if (std::find(missing.begin(), missing.end(), true) != missing.end()) {
    problem.settings.direction = result.direction;
    problem.given = givenBy(result, missing, problem.settings.routing);
    result = completeDrawing(std::move(problem), std::move(result.clusters), context);
  }
  result.concessions = std::move(concessions);
  return result;
}

}  // namespace sugi::layout
