#include "layout/place/x_constraint_builder.hpp"

#include "layout/layered/side_room.hpp"

namespace sugi::layout {
namespace {

// Attractions, against 1 for an edge between two nodes.
constexpr double kChainAttraction = 2;       // between two nodes that have no other edge there
constexpr double kLeavingAttraction = 1.25;  // between a node and a dummy
constexpr double kInsideAttraction = 2;      // a factor, for an edge within a cluster
constexpr double kGroupAttraction = 100;
constexpr double kSlackAttraction = 0.1;  // of an edge without weight
constexpr double kLooseAttraction = 0.3;  // of an edge that is no constraint
constexpr double kParentAttraction = 1;   // to the middle of its children
constexpr double kChildAttraction = 0.1;  // to the middle of its parents
constexpr double kLabelAttraction = 2;
constexpr double kColumnAttraction = 6;  // with buses
constexpr double kHubAttraction = 3;
constexpr double kClusterSqueeze = 4;
constexpr double kHeaviestEdge = 10'000;

constexpr double kMostRowDiscount = 1.5;
constexpr int kMostExactWithLabels = 300;  // vertices

constexpr double kBorderToDummy = 12;
constexpr double kLabelToDummy = 10;
constexpr double kLabelToBox = 10;
constexpr double kBorderToOutside = 8;
constexpr double kShaftOfFlatEdge = 8;  // what shows of it between the arrowheads

double insideMargin(const Cluster& own, Horizontal side) {
  return own.margin + (own.hasTitleOn(sideOf(side)) ? own.title.width + kTitlePad : 0);
}

double clearance(const Problem& problem, const LayerVertex& left, const LayerVertex& right,
                 double edgeSpacing) {
  const bool passes = left.kind == EntryKind::Dummy || right.kind == EntryKind::Dummy;
  if (left.isBorder() || right.isBorder()) {
    const bool opens = left.kind == EntryKind::LeftBorder;
    const bool closes = right.kind == EntryKind::RightBorder;
    const double margins = (opens ? insideMargin(problem.clusters[left.owner], kLeft) : 0) +
                           (closes ? insideMargin(problem.clusters[right.owner], kRight) : 0);
    return std::max(opens || closes ? margins : kBorderToOutside, passes ? kBorderToDummy * edgeSpacing : 0);
  }
  if (left.kind == EntryKind::Label || right.kind == EntryKind::Label) {
    if (!passes) return kLabelToBox;
    return left.owner == right.owner ? kLabelGap : kLabelToDummy;
  }
  return spacing(problem.settings.nodeSeparation, left.isBox(), right.isBox()) * (passes ? edgeSpacing : 1);
}

class XConstraintBuilder {
 public:
  XConstraintBuilder(const Problem& problem, LayeredGraph& graph, double edgeSpacing)
      : problem_(problem),
        graph_(graph),
        edgeSpacing_(edgeSpacing),
        flatsFrom_(
            sizeOf(problem.nodes), sizeOf(problem.edges),
            [&](int edge) { return graph.edges[edge].isFlat() ? problem.edges[edge].tail.node : kNone; }),
        contents_(problem.clusters.size(), 0),
        lastBorders_(problem.clusters.size(), {{kNone, kNone}}) {}

  XConstraints ofComponent(std::span<const VertexRow> rows, bool buses) {
    constraints_ = {};
    base_ = rows.front().first;
    addRows(rows);
    std::vector<int> clusters;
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
      } else if (vertex.kind == EntryKind::LeftBorder &&
                 graph_.clusters[vertex.owner].borders[kUp][kLeft] == index) {
        clusters.push_back(vertex.owner);
      }
    }
    std::sort(clusters.rbegin(), clusters.rend());
    for (const int cluster : clusters) addCluster(cluster);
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

  // A bundle attracts once, however many edges it holds, and far harder along its column than elsewhere.
  void straightenColumns() {
    std::vector<Attraction>& attractions = constraints_.attractions;
    for (Attraction& attraction : attractions) {
      const LayerVertex& from = graph_.vertices[base_ + attraction.from];
      const LayerVertex& to = graph_.vertices[base_ + attraction.to];
      if (from.layer == to.layer) continue;
      attraction.rigid = from.kind == EntryKind::Dummy && to.kind == EntryKind::Dummy;
      const bool atHub = to.bundle == Hub::Upper || from.bundle == Hub::Lower;
      attraction.weight = attraction.rigid ? kColumnAttraction
                          : atHub          ? kHubAttraction
                                           : std::min(attraction.weight, 1.0);
    }
    const auto same = [](const Attraction& a, const Attraction& b) {
      return a.from == b.from && a.to == b.to && a.offset == b.offset;
    };
    attractions.erase(std::unique(attractions.begin(), attractions.end(), same), attractions.end());
    constraints_.straight = true;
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

  // Where a vertex would be if its row were packed and centred.
  [[nodiscard]] double roughX(int vertex) const {
    const auto next =
        std::upper_bound(constraints_.rowStarts.begin(), constraints_.rowStarts.end(), vertex - base_);
    return packed_[vertex - base_] - (packed_[*(next - 1)] + packed_[*next - 1]) / 2;
  }

  void addRows(std::span<const VertexRow> rows) {
    packed_.clear();
    for (const VertexRow& row : rows) {
      for (int at = row.first; at < row.end; ++at) {
        const LayerVertex& vertex = graph_.vertices[at];
        constraints_.gaps.push_back(
            at == row.first ? vertex.across[kLeft]
                            : gapBetween(problem_, graph_.vertices[at - 1], vertex, edgeSpacing_));
        packed_.push_back((at == row.first ? 0 : packed_.back()) + constraints_.gaps.back());
        if (!vertex.isBorder()) continue;
        Both<Horizontal, int>& borders = lastBorders_[vertex.owner];
        const Horizontal side = sideOfBorder(vertex.kind);
        if (borders[side] != kNone) constraints_.equalities.emplace_back(at - base_, borders[side] - base_);
        borders[side] = at;
        if (side == kRight)
          contents_[vertex.owner] = std::max(contents_[vertex.owner], packedDistance(borders[kLeft], at));
      }
      constraints_.endRow(row.first == row.end ? 0 : graph_.vertices[row.end - 1].across[kRight]);
    }
  }

  // Where a segment leaves the vertex at its upper or lower end.
  [[nodiscard]] double portOf(int segment, Vertical side) const {
    const int edge = graph_.edgeOfSegment[segment];
    if (graph_.edges[edge].plain || graph_.vertices[graph_.farVertex(segment, side)].kind != EntryKind::Node)
      return 0;
    const Attachment left = attachmentFor(problem_, graph_, edge, endAt(side), kLeft);
    const Attachment right = attachmentFor(problem_, graph_, edge, endAt(side), kRight);
    return (left.at.x + right.at.x +
            (left.outward.x + right.outward.x) * graph_.edges[edge].rings[endAt(side)]) /
           2;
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
    const int group = problem_.nodes[edge.tail.node].group;
    const bool grouped = group != kNone && group == problem_.nodes[edge.head.node].group;
    double weight = dummies == 2   ? kPassingAttraction
                    : chain        ? kChainAttraction
                    : dummies == 1 ? kLeavingAttraction
                                   : 1;
    weight *= edge.weight == 0 ? kSlackAttraction : std::min<double>(edge.weight, kHeaviestEdge);
    weight *= !edge.constraint ? kLooseAttraction : grouped ? kGroupAttraction : 1;
    if (cluster != kNone && cluster == problem_.nodes[edge.head.node].cluster) weight *= kInsideAttraction;
    const double offset = dummies == 2 ? 0 : portOf(segment, kUp) - portOf(segment, kDown);
    attract({upper, lower, offset, weight, chain || grouped || dummies == 2});
  }

  // A node belongs over the middle of the children that are its alone, and under the middle of such parents.
  void addFan(int vertex, Vertical side) {
    const auto segments = graph_.segments[side][vertex];
    if (segments.size() < 2) return;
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
    const double weight = edge.weight == 0 || !edge.constraint ? kLooseAttraction
                                                               : std::min<double>(edge.weight, kHeaviestEdge);
    attract({left, right, std::max(distance, least), weight, false});
  }

  // Inner clusters come first.
  void addCluster(int cluster) {
    const Cluster& own = problem_.clusters[cluster];
    const auto borders = graph_.clusters[cluster].borders[kUp];
    separate({borders[kLeft], borders[kRight], 0, kClusterSqueeze});
    for (const Vertical side : {kUp, kDown}) {
      if (own.hasTitleOn(sideOf(side))) addTitle(cluster, side);
    }
    if (own.parent != kNone) {
      const Cluster& parent = problem_.clusters[own.parent];
      const double margins = insideMargin(parent, kLeft) + insideMargin(parent, kRight);
      contents_[own.parent] = std::max(contents_[own.parent], contents_[cluster] + margins);
    }
  }

  // The title gets a stretch of its own between the edges that enter on its side: the one that is nearest to
  // wide enough, and to where the author wants the title.
  void addTitle(int cluster, Vertical side) {
    constexpr double kMostSlantRoom = 40;
    constexpr double kAlignedPrice = 2;
    constexpr double kCentredPrice = 0.2;
    constexpr double kSwervePrice = 60;  // for each edge that would have to go round the title
    const Cluster& own = problem_.clusters[cluster];
    LayeredCluster& layered = graph_.clusters[cluster];
    const auto [left, right] = layered.borders[side];
    const double needed = own.title.width + 2 * kTitlePad;
    const double share = own.titleShare();
    const double wanted = share * packedDistance(left, right);
    Both<Horizontal, std::vector<double>> spans;  // the left and the right ends of the segments that enter
    for (int post = left + 1; post < right; ++post) {
      for (const int segment : graph_.segments[side][post]) {
        const double origin = roughX(graph_.farVertex(segment, side));
        spans[kLeft].push_back(std::min(origin, roughX(post)));
        spans[kRight].push_back(std::max(origin, roughX(post)));
      }
    }
    for (std::vector<double>& ends : spans) std::sort(ends.begin(), ends.end());
    const auto countBefore = [&](Horizontal end, double x) {
      return countWhile(sizeOf(spans[end]), [&](int at) { return spans[end][at] < x; });
    };
    double least = kFar;
    for (int post = left + 1, before = left; post <= right; ++post) {
      if (post < right && graph_.segments[side][post].empty()) continue;
      const double from = packedDistance(left, before);
      const double to = packedDistance(left, post);
      const double astray = std::max({from - wanted, wanted - to, 0.0});
      const double middle = before == left  ? roughX(post) - 1
                            : post == right ? roughX(before) + 1
                                            : (roughX(before) + roughX(post)) / 2;
      const double swerving = countBefore(kLeft, middle) - countBefore(kRight, middle);
      const double price = swerving * kSwervePrice + std::max(0.0, needed - (to - from)) +
                           astray * (share == 0.5 ? kCentredPrice : kAlignedPrice);
      if (price < least - 1e-6) {
        least = price;
        layered.titleGap = {{before, post}};
      }
      before = post;
    }
    // Beside a border, the title also gets clear of the edges that slant in from there.
    double slant = 0;
    if (!spans[kLeft].empty() && layered.titleGap[kLeft] == left)
      slant = roughX(layered.titleGap[kRight]) - spans[kLeft].front();
    if (!spans[kLeft].empty() && layered.titleGap[kRight] == right)
      slant = spans[kRight].back() - roughX(layered.titleGap[kLeft]);
    const double room = needed + std::min(slant / 2, kMostSlantRoom);
    separate({layered.titleGap[kLeft], layered.titleGap[kRight], room});
    // What a wide title leaves over is shared between both sides.
    if (layered.titleGap == layered.borders[side] && needed > contents_[cluster] && right > left + 1) {
      const double spare = (needed - contents_[cluster]) / 2;
      separate({left, left + 1, constraints_.gaps[left + 1 - base_] + spare});
      separate({right - 1, right, constraints_.gaps[right - base_] + spare});
    }
    contents_[cluster] = std::max(contents_[cluster], needed);
  }

  const Problem& problem_;
  LayeredGraph& graph_;
  double edgeSpacing_;
  Buckets flatsFrom_;  // for each node
  XConstraints constraints_;
  int base_ = 0;                  // the component's first vertex
  std::vector<double> packed_;    // sums of the gaps
  std::vector<double> contents_;  // for each cluster, how wide what it holds is at least
  std::vector<Both<Horizontal, int>> lastBorders_;
};

}  // namespace

double gapBetween(const Problem& problem, const LayerVertex& left, const LayerVertex& right,
                  double edgeSpacing) {
  return left.across[kRight] + clearance(problem, left, right, edgeSpacing) + right.across[kLeft];
}

std::vector<XConstraints> xConstraintsOf(const Problem& problem, LayeredGraph& graph, bool buses,
                                         double edgeSpacing) {
  XConstraintBuilder builder(problem, graph, edgeSpacing);
  std::vector<XConstraints> all;
  all.reserve(graph.components.size());
  for (const std::vector<VertexRow>& rows : graph.components) all.push_back(builder.ofComponent(rows, buses));
  return all;
}

}  // namespace sugi::layout
