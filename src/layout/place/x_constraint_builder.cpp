#include "layout/place/x_constraint_builder.hpp"

#include "layout/layered/side_room.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

// Attractions, against 1 for an edge between two nodes.
constexpr double kChainAttraction = 4;      // between two nodes that have no other edge there
constexpr double kLeavingAttraction = 1.5;  // between a node and a dummy
constexpr double kPortAttraction = 2;       // between two nodes, from or to a cell
constexpr double kInsideAttraction = 2;     // a factor, for an edge within a cluster
constexpr double kGroupAttraction = 100;
constexpr double kBackwardAttraction = 0.5;  // a factor: an edge against the flow gives way
constexpr double kTurningAttraction = 0.2;   // likewise, for one that must come round its node
constexpr double kBranchAttraction = 2.5;    // and for one from the corner of a decision
constexpr double kLeadShare = 0.45;
constexpr double kSlackAttraction = 0.1;    // of an edge without weight
constexpr double kLooseAttraction = 0.3;    // of a flat edge without weight
constexpr double kParentAttraction = 1.25;  // to the middle of its children
constexpr double kChildAttraction = 0.1;    // to the middle of its parents
constexpr double kLabelAttraction = 2;
constexpr double kColumnAttraction = 6;  // with buses
constexpr double kHubAttraction = 3;
constexpr double kClusterSqueeze = 8;
constexpr double kHeaviestEdge = 10'000;

constexpr double kMostRowDiscount = 1.5;
constexpr int kMostExactWithLabels = 300;  // vertices

constexpr double kBorderToDummy = 9;
constexpr double kLabelToDummy = 10;
constexpr double kLabelToBox = 10;
constexpr double kBorderToOutside = 8;
constexpr double kBetweenOpenLanes = 28;  // room for an edge that ends at one
constexpr double kShaftOfFlatEdge = 8;    // what shows of it between the arrowheads

// The edges that enter a band would push its title out of the corner, so its nodes keep clear of that.
double insideMargin(const Problem& problem, int cluster, Horizontal side) {
  const Cluster& own = problem.clusters[cluster];
  if (isBand(problem, cluster) && !own.hasSideTitle() &&
      own.titleAlign == (side == kLeft ? Align::Left : Align::Right))
    return std::max(own.margin, own.title.width + kTitlePad / 2);
  return own.margin + (own.hasTitleOn(sideOf(side)) ? own.title.width + kTitlePad : 0);
}

double clearance(const Problem& problem, const LayerVertex& left, const LayerVertex& right,
                 double edgeSpacing) {
  const bool passes = left.kind == EntryKind::Dummy || right.kind == EntryKind::Dummy;
  if (left.isBorder() || right.isBorder()) {
    const bool opens = left.kind == EntryKind::LeftBorder;
    const bool closes = right.kind == EntryKind::RightBorder;
    const double margins = (opens ? insideMargin(problem, left.owner, kLeft) : 0) +
                           (closes ? insideMargin(problem, right.owner, kRight) : 0);
    if (opens || closes || passes)
      return std::max(opens || closes ? margins : kBorderToOutside,
                      passes ? kBorderToDummy * edgeSpacing : 0);
    double lacking = problem.settings.nodeSeparation;  // it holds between the nodes on both sides
    for (const LayerVertex* vertex : {&left, &right})
      lacking -= vertex->isBorder() ? problem.clusters[vertex->owner].margin : 0;
    return std::max(lacking, kBorderToOutside);
  }
  if (left.kind == EntryKind::Label || right.kind == EntryKind::Label) {
    if (!passes) return kLabelToBox;
    return left.owner == right.owner ? kLabelGap : kLabelToDummy;
  }
  return spacing(problem.settings.nodeSeparation, left.isBox(), right.isBox()) * (passes ? edgeSpacing : 1);
}

class XConstraintBuilder {
 public:
  XConstraintBuilder(const Problem& problem, const LayeredGraph& graph, double edgeSpacing)
      : problem_(problem),
        graph_(graph),
        edgeSpacing_(edgeSpacing),
        flatsFrom_(
            sizeOf(problem.nodes), sizeOf(problem.edges),
            [&](int edge) { return graph.edges[edge].isFlat() ? problem.edges[edge].tail.node : kNone; }),
        borders_(problem.clusters.size()) {
    for (int node = 0; node < sizeOf(problem.nodes); ++node) {
      if (problem.nodes[node].group != kNone)
        groupLayers_.emplace_back(problem.nodes[node].group, graph.vertices[graph.vertexOf[node]].layer);
    }
    std::sort(groupLayers_.begin(), groupLayers_.end());
  }

  XConstraints ofComponent(std::span<const VertexRow> rows, bool buses) {
    constraints_ = {};
    base_ = rows.front().first;
    addRows(rows);
    bool labelled = false;
    constraints_.attractions.reserve(2 * constraints_.gaps.size());
    for (int index = base_; index < base_ + sizeOf(constraints_.gaps); ++index) {
      const LayerVertex& vertex = graph_.vertices[index];
      for (const int segment : graph_.segments[kDown][index]) addSegment(segment);
      if (vertex.kind == EntryKind::Node) {
        for (const Vertical side : {kUp, kDown}) addFan(index, side);
        for (const int edge : flatsFrom_[vertex.owner]) addFlat(edge);
      } else if (vertex.kind == EntryKind::Label) {
        labelled = true;
        const int dummy = index - stepOf(problem_.settings.labelSide);
        const int right = std::max(index, dummy);
        attract({right - 1, right, constraints_.gaps[right - base_], kLabelAttraction, true});
      }
    }
    if (labelled) discountLabels(rows);
    if (buses) straightenColumns();
    return std::move(constraints_);
  }

 private:
  // These two take vertices of the graph.
  void attract(Attraction a) {
    constraints_.attractions.push_back({a.from - base_, a.to - base_, a.offset, a.weight, a.rigid});
  }
  void separate(Separation s) {
    constraints_.separations.push_back({s.left - base_, s.right - base_, s.distance, s.squeeze});
  }

  // A bundle attracts far harder along its column than elsewhere.
  void straightenColumns() {
    std::vector<Attraction>& attractions = constraints_.attractions;
    for (Attraction& attraction : attractions) {
      const LayerVertex& from = graph_.vertices[base_ + attraction.from];
      const LayerVertex& to = graph_.vertices[base_ + attraction.to];
      if (from.layer == to.layer) continue;
      attraction.rigid =
          from.kind == EntryKind::Dummy && to.kind == EntryKind::Dummy && from.bundle == to.bundle;
      const bool atHub = to.bundle == Hub::Upper || from.bundle == Hub::Lower;
      const bool branches =
          from.bundle == Hub::Upper || to.bundle == Hub::Lower;  // it runs along a bus anyway
      attraction.weight = attraction.rigid ? kColumnAttraction
                          : atHub          ? kHubAttraction
                                           : std::min(attraction.weight, branches ? 1 : kLeavingAttraction);
    }
    constraints_.straight = true;
    constraints_.links = numbersBelow(sizeOf(attractions));
    std::erase_if(constraints_.links, [&](int at) { return attractions[at].weight != kColumnAttraction; });
  }

  // Labels add vertices and rows, but should make a drawing neither less exact nor more squeezed: placement
  // solves few vertices exactly, and prices the width by the row.
  void discountLabels(std::span<const VertexRow> rows) {
    if (sizeOf(constraints_.gaps) <= kMostExactWithLabels) constraints_.straight = true;
    double nodeRows = 0;
    const auto isNode = [](const LayerVertex& vertex) { return vertex.kind == EntryKind::Node; };
    const auto all = graph_.vertices.begin();
    for (const VertexRow& row : rows) nodeRows += std::any_of(all + row.first, all + row.end, isNode) ? 1 : 0;
    const double factor = std::min(sizeOf(constraints_.rowEnds) / nodeRows, kMostRowDiscount);
    for (Attraction& attraction : constraints_.attractions) attraction.weight *= factor;
    for (Separation& separation : constraints_.separations) separation.squeeze *= factor;
  }

  [[nodiscard]] double packedDistance(int left, int right) const {
    return packed_[right - base_] - packed_[left - base_];
  }

  void addRows(std::span<const VertexRow> rows) {
    std::vector<int> clusters;
    for (const VertexRow& row : rows) {
      for (int at = row.first; at < row.end; ++at) {
        const LayerVertex& vertex = graph_.vertices[at];
        constraints_.gaps.push_back(
            at == row.first ? vertex.across[kLeft]
                            : gapBetween(problem_, graph_.vertices[at - 1], vertex, edgeSpacing_));
        if (!vertex.isBorder()) continue;
        if (at > row.first && areNeighbourLanes(problem_, graph_.vertices[at - 1], vertex))
          constraints_.gaps.back() =
              graph_.vertices[at - 1].across[kRight] + vertex.across[kLeft] + betweenLanes_;
        std::vector<Both<Horizontal, int>>& borders = borders_[vertex.owner];
        const Horizontal side = sideOfBorder(vertex.kind);
        if (borders.empty()) clusters.push_back(vertex.owner);
        if (side == kLeft) borders.emplace_back();
        borders.back()[side] = at;
        if (borders.size() > 1)
          constraints_.equalities.emplace_back(at - base_, borders.end()[-2][side] - base_);
        if (borders.size() == 1 && isBand(problem_, vertex.owner)) alignBand(at, side);
      }
      constraints_.endRow(row.first == row.end ? 0 : graph_.vertices[row.end - 1].across[kRight]);
    }
    std::sort(clusters.rbegin(), clusters.rend());
    for (const int cluster : clusters) {
      giveLeastWidth(cluster);
      separate({borders_[cluster][0][kLeft], borders_[cluster][0][kRight], 0, kClusterSqueeze});
    }
    packed_.resize(constraints_.gaps.size());
    std::partial_sum(constraints_.gaps.begin(), constraints_.gaps.end(), packed_.begin());
  }

  // With the band before it.
  void alignBand(int border, Horizontal side) {
    const int band = graph_.vertices[border].owner;
    int& before = lastBands_[problem_.clusters[band].parent + 1];
    if (before != kNone)
      constraints_.equalities.emplace_back(border - base_, borders_[before][0][side] - base_);
    if (side == kRight) before = band;
  }

  // Where a segment leaves the vertex at its upper or lower end. An end at the side of its node counts only
  // if `turned`.
  [[nodiscard]] double portOf(int segment, Vertical side, bool turned = true) const {
    const int edge = graph_.edgeOfSegment[segment];
    if (graph_.edges[edge].plain || graph_.vertices[graph_.farVertex(segment, side)].kind != EntryKind::Node)
      return 0;
    double sum = 0;
    for (const Horizontal toward : {kLeft, kRight}) {
      const Attachment port = attachmentFor(problem_, graph_, edge, endAt(side), toward);
      if (turned || port.outward.x == 0 || port.outward.y != 0)
        sum += port.at.x + port.outward.x * graph_.edges[edge].rings[endAt(side)];
    }
    return sum / 2;
  }

  [[nodiscard]] bool leavesBackwards(int segment, Vertical side) const {
    const End& end = graph_.endOf(problem_, graph_.edgeOfSegment[segment], endAt(side));
    return directionOf(end.compass) == Point{0, signOf(side)};
  }

  // The branches of a decision leave its corners, and should need just one right angle. The main one, if the
  // author has marked it by a group or a weight, leaves the lower corner.
  [[nodiscard]] double cornerOf(int segment) const {
    const LayerVertex& upper = graph_.vertices[graph_.chains[segment]];
    if (problem_.settings.routing != Routing::Ortho || upper.kind != EntryKind::Node) return 0;
    const auto branches = graph_.segments[kDown][graph_.chains[segment]];
    if (branches.size() < 2 || branches.size() > 3 || !graph_.edges[graph_.edgeOfSegment[segment]].plain ||
        !isDiamond(problem_, problem_.nodes[upper.owner]))
      return 0;
    const auto isMain = [&](int branch) {
      const int edge = graph_.edgeOfSegment[branch];
      return problem_.edges[edge].weight > 1 || linksGroup(problem_.edges[edge]);
    };
    if (isMain(segment)) return 0;
    const double reach = problem_.nodes[upper.owner].size.width / 2 + kTurningRoom;
    return segment == branches.front() ? -reach : segment == branches.back() ? reach : 0;
  }

  void addSegment(int segment) {
    const Edge& edge = problem_.edges[graph_.edgeOfSegment[segment]];
    const int upper = graph_.chains[segment];
    const int lower = graph_.chains[segment + 1];
    const int dummies = (graph_.vertices[upper].kind == EntryKind::Dummy ? 1 : 0) +
                        (graph_.vertices[lower].kind == EntryKind::Dummy ? 1 : 0);
    const std::span<const int> whole = graph_.chainOf(graph_.edgeOfSegment[segment]);
    const bool chain =
        graph_.segments[kDown][whole.front()].size() == 1 && graph_.segments[kUp][whole.back()].size() == 1;
    const int cluster = problem_.nodes[edge.tail.node].cluster;
    const bool grouped = linksGroup(edge);
    double weight = dummies == 2                       ? kPassingAttraction
                    : chain                            ? kChainAttraction
                    : dummies == 1                     ? kLeavingAttraction
                    : edge.tail.port || edge.head.port ? kPortAttraction
                                                       : 1;
    weight *= edge.weight == 0 ? kSlackAttraction : std::min<double>(edge.weight, kHeaviestEdge);
    if (grouped) weight *= kGroupAttraction;
    if (cornerOf(graph_.edges[graph_.edgeOfSegment[segment]].firstSegment) != 0) weight *= kBranchAttraction;
    if (graph_.edges[graph_.edgeOfSegment[segment]].reversed && dummies < 2 && !chain)
      weight *= kBackwardAttraction;
    if (dummies == 1 &&
        leavesBackwards(segment, graph_.vertices[upper].kind == EntryKind::Node ? kUp : kDown))
      weight *= kTurningAttraction;
    if (cluster != kNone && cluster == problem_.nodes[edge.head.node].cluster) weight *= kInsideAttraction;
    const auto offset = [&](bool turned) {
      return portOf(segment, kUp, turned) - portOf(segment, kDown, turned);
    };
    if (graph_.edges[graph_.edgeOfSegment[segment]].plain || offset(true) == offset(false)) {
      attract({upper, lower, offset(true) + cornerOf(segment), weight, chain || grouped || dummies == 2});
      if ((chain || grouped) && dummies == 0)
        constraints_.links.push_back(sizeOf(constraints_.attractions) - 1);
    } else {  // it must bend anyway, and is a little better with its nodes in line than with its lead
      for (const bool turned : {false, true})
        attract({upper, lower, offset(turned), weight * (turned ? kLeadShare : 1 - kLeadShare)});
    }
  }

  // A node belongs over the middle of the children that are its alone, and under the middle of such parents.
  void addFan(int vertex, Vertical side) {
    const auto segments = graph_.segments[side][vertex];
    if (segments.size() < 2 || (side == kDown && cornerOf(segments.front()) != cornerOf(segments.back())))
      return;
    int first = sizeOf(graph_.vertices);
    int last = 0;
    for (const int segment : segments) {
      const Edge& edge = problem_.edges[graph_.edgeOfSegment[segment]];
      const int far =
          graph_.vertexOf[graph_.endOf(problem_, graph_.edgeOfSegment[segment], endAt(side)).node];
      if (graph_.segments[opposite(side)][far].size() > 1 || portOf(segment, opposite(side)) != 0) return;
      if (edge.weight != problem_.edges[graph_.edgeOfSegment[segments.front()]].weight) return;
      first = std::min(first, graph_.farVertex(segment, side));
      last = std::max(last, graph_.farVertex(segment, side));
    }
    const double half = packedDistance(first, last) / 2;
    const double weight = side == kDown ? kParentAttraction : kChildAttraction;
    attract({vertex, first, -half, weight});
    attract({vertex, last, half, weight});
  }

  void addFlat(int index) {
    const Edge& edge = problem_.edges[index];
    const LayeredEdge& layered = graph_.edges[index];
    const int left = graph_.vertexOf[graph_.endOf(problem_, index, kFirst).node];
    const int right = graph_.vertexOf[graph_.endOf(problem_, index, kLast).node];
    double distance = isEmpty(edge.label) ? 0 : edge.label.width + 2 * kLabelGap;
    if (layered.kind == EdgeKind::FlatAdjacent) {
      const double arrows = edge.visible ? edge.tail.arrow + edge.head.arrow : 0;
      const double ends = edge.tail.label.width + edge.head.label.width;
      distance = std::max({distance + ends + arrows, arrows + kShaftOfFlatEdge,
                           edge.minLength * problem_.settings.nodeSeparation}) +
                 graph_.vertices[left].across[kRight] + graph_.vertices[right].across[kLeft];
    }
    if (layered.kind == EdgeKind::FlatAdjacent && !isEmpty(edge.label) && right > left + 1) {
      const int before = graph_.beforeFlatLabel(left, right);
      const double room = graph_.vertices[before].across[kRight] + edge.label.width + 2 * kLabelGap +
                          graph_.vertices[before + 1].across[kLeft];
      separate({before, before + 1, room});
    }
    const double least = packedDistance(left, right);
    if (distance > least) separate({left, right, distance});
    if (edge.isOverlay()) return;
    const double weight = edge.weight == 0 ? kLooseAttraction : std::min<double>(edge.weight, kHeaviestEdge);
    attract({left, right, std::max(distance, least), weight, false});
  }

  // A title or a least width beyond what the cluster holds leaves the same room on both sides. Inner clusters
  // come first.
  void giveLeastWidth(int cluster) {
    const Cluster& own = problem_.clusters[cluster];
    const bool titled = own.hasTitleOn(kNorth) || own.hasTitleOn(kSouth);
    const double least = std::max(own.least.width, titled ? own.title.width + 2 * kTitlePad : 0);
    if (least == 0) return;
    const auto gapOf = [&](int vertex) { return constraints_.gaps.begin() + (vertex - base_); };
    double lacking = least;
    for (const auto [left, right] : borders_[cluster])
      lacking = std::min(lacking, least - std::accumulate(gapOf(left + 1), gapOf(right + 1), 0.0));
    for (const auto [left, right] : borders_[cluster]) {
      for (const int vertex : {left + 1, right}) *gapOf(vertex) += std::max(0.0, lacking / 2);
    }
  }

  // An edge that skips a member of its group is a shortcut, and gives way to the path through that member.
  [[nodiscard]] bool linksGroup(const Edge& edge) const {
    const int group = problem_.nodes[edge.tail.node].group;
    if (group == kNone || group != problem_.nodes[edge.head.node].group) return false;
    const auto [upper, lower] = std::minmax(graph_.vertices[graph_.vertexOf[edge.tail.node]].layer,
                                            graph_.vertices[graph_.vertexOf[edge.head.node]].layer);
    return std::upper_bound(groupLayers_.begin(), groupLayers_.end(), std::pair{group, upper})->second ==
           lower;
  }

  const Problem& problem_;
  const LayeredGraph& graph_;
  double edgeSpacing_;
  Buckets flatsFrom_;  // for each node
  XConstraints constraints_;
  int base_ = 0;                                             // the component's first vertex
  std::vector<double> packed_;                               // sums of the gaps
  std::vector<std::vector<Both<Horizontal, int>>> borders_;  // for each cluster, in each of its rows
  std::vector<int> lastBands_ = std::vector<int>(borders_.size() + 1, kNone);  // in each scope
  double betweenLanes_ =
      hasLanes(problem_, Lanes::Along) && !swimlanesTouch(problem_) ? kBetweenOpenLanes : 0;
  std::vector<std::pair<int, int>> groupLayers_;  // the group and the layer of each node that has one
};

}  // namespace

bool areNeighbourLanes(const Problem& problem, const LayerVertex& left, const LayerVertex& right) {
  return left.kind == EntryKind::RightBorder && right.kind == EntryKind::LeftBorder &&
         isSwimlane(problem, left.owner) && isSwimlane(problem, right.owner);
}

double gapBetween(const Problem& problem, const LayerVertex& left, const LayerVertex& right,
                  double edgeSpacing) {
  return left.across[kRight] + clearance(problem, left, right, edgeSpacing) + right.across[kLeft];
}

std::vector<XConstraints> xConstraintsOf(const Problem& problem, const LayeredGraph& graph, bool buses,
                                         double edgeSpacing) {
  XConstraintBuilder builder(problem, graph, edgeSpacing);
  std::vector<XConstraints> all;
  all.reserve(graph.components.size());
  for (const std::vector<VertexRow>& rows : graph.components) all.push_back(builder.ofComponent(rows, buses));
  return all;
}

}  // namespace sugi::layout
