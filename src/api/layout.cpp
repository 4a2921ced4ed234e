// Layout alone: checks the caller's numbers, and translates to and from the layout's own types.
#include "sugi/layout.hpp"

#include <limits>
#include <utility>

#include "api/directions.hpp"
#include "api/guard.hpp"
#include "layout/arrange.hpp"
#include "measure/cluster_nesting.hpp"

namespace sugi {
namespace {

// As for the attributes of the same meaning.
constexpr int kHeaviestEdge = 1'000'000;
constexpr int kLongestMinLength = 1'000;
constexpr int kGreatestEffort = 1'000;

constexpr layout::Lanes kLanes[] = {layout::Lanes::None, layout::Lanes::Along, layout::Lanes::Across};

// Throws a Refusal that names the part and the field.
class FieldCheck {
 public:
  FieldCheck(const Limits& limits, const char* part, std::size_t index)
      : longest_(limits.coordinate), part_(part), index_(index) {}

  template <class Number>
  Number within(Number value, std::int64_t least, std::int64_t most, const char* field) const {
    if (value >= static_cast<double>(least) && value <= static_cast<double>(most)) return value;
    refuse(field, "be from " + std::to_string(least) + " to " + std::to_string(most));
  }

  [[noreturn]] void refuse(const char* field, const std::string& demand) const {
    const std::string owner = part_ != nullptr ? part_ + ("[" + std::to_string(index_) + "].") : "";
    throw Refusal(owner + field + " must " + demand);
  }

  // The entry that a value of a public enum stands for.
  template <class Enum, class Entry, std::size_t Count>
  Entry choice(Enum value, const Entry (&entries)[Count], const char* field) const {
    return entries[within(static_cast<int>(value), 0, Count - 1, field)];
  }

  double length(double value, const char* field) const { return within(value, 0, longest_, field); }
  Size size(Size value, const char* field) const {
    return {length(value.width, field), length(value.height, field)};
  }

  std::optional<Box> port(const std::optional<Box>& box, const char* field) const {
    if (!box) return box;
    within(box->left, -longest_, longest_, field);
    within(box->top, -longest_, longest_, field);
    size({width(*box), height(*box)}, field);
    return box;
  }

 private:
  std::int64_t longest_;
  const char* part_;
  std::size_t index_;
};

void checkCount(std::size_t count, std::int64_t limit, std::string_view things) {
  if (std::cmp_greater(count, limit)) throw Refusal(beyondLimit(limit, things, things));
}

layout::Settings settingsOf(const Diagram& diagram, const Limits& limits) {
  constexpr layout::Routing kRoutings[] = {layout::Routing::Spline, layout::Routing::Polyline,
                                           layout::Routing::Line, layout::Routing::Curved,
                                           layout::Routing::Ortho};
  const FieldCheck check(limits, nullptr, 0);
  layout::Settings settings;
  settings.direction = check.choice(diagram.direction, api::kDirections, "direction");
  settings.routing = check.choice(diagram.edgeStyle, kRoutings, "edgeStyle");
  settings.nodeSeparation = check.length(diagram.nodeSeparation, "nodeSeparation");
  settings.rankSeparation = check.length(diagram.rankSeparation, "rankSeparation");
  settings.maxWidth = check.length(diagram.maxWidth, "maxWidth");
  settings.effort = check.within(diagram.effort, 0, kGreatestEffort, "effort");
  check.within(static_cast<int>(diagram.packing), 0, static_cast<int>(Packing::Grid), "packing");
  settings.packing.enabled = diagram.packing != Packing::None;
  settings.packing.grid = diagram.packing == Packing::Grid;
  settings.packing.margin = check.length(diagram.packMargin, "packMargin");
  settings.concentrate = diagram.concentrate;
  settings.lanes = check.choice(diagram.lanes, kLanes, "lanes");
  return settings;
}

void addClusters(const Diagram& diagram, const Limits& limits, layout::Problem& problem) {
  std::vector<int> depths;
  for (const Diagram::Cluster& given : diagram.clusters) {
    const FieldCheck check(limits, "clusters", depths.size());
    layout::Cluster& cluster = problem.clusters.emplace_back();
    cluster.parent = check.within(given.parent, -1, std::ssize(depths) - 1, "parent");
    cluster.title = check.size(given.title, "title");
    cluster.margin = check.length(given.margin, "margin");
    cluster.lanes = check.choice(given.lanes, kLanes, "lanes");
    if (given.direction) cluster.direction = check.choice(*given.direction, api::kDirections, "direction");
    depths.push_back(given.parent < 0 ? 1 : depths[given.parent] + 1);
    if (depths.back() > limits.nesting)
      throw Refusal(beyondLimit(limits.nesting, "nested clusters", "nesting"));
  }
}

void addNodes(const Diagram& diagram, const Limits& limits, layout::Problem& problem) {
  constexpr std::int64_t kFarthest = 1'000'000'000'000;
  constexpr layout::EdgeOrder kOrders[] = {layout::EdgeOrder::Free, layout::EdgeOrder::Out,
                                           layout::EdgeOrder::In};
  problem.nodes.reserve(diagram.nodes.size());
  for (const Diagram::Node& given : diagram.nodes) {
    const FieldCheck check(limits, "nodes", problem.nodes.size());
    layout::Node& node = problem.nodes.emplace_back();
    node.size = check.size(given.size, "size");
    node.outline = given.ellipse ? layout::Outline::Ellipse : layout::Outline::Box;
    node.cluster = check.within(given.cluster, -1, std::ssize(diagram.clusters) - 1, "cluster");
    node.ordering = check.choice(given.edgeOrder, kOrders, "edgeOrder");
    node.group = check.within(given.group, -1, std::numeric_limits<int>::max(), "group");
    check.within(static_cast<int>(given.rank), 0, static_cast<int>(Rank::Sink), "rank");
    if (given.earlier) {
      node.earlier = Point{check.within(given.earlier->x, -kFarthest, kFarthest, "earlier"),
                           check.within(given.earlier->y, -kFarthest, kFarthest, "earlier")};
    }
  }
}

void fixNodes(const Diagram& diagram, const Limits& limits, layout::Problem& problem) {
  if (std::none_of(diagram.nodes.begin(), diagram.nodes.end(),
                   [](const auto& node) { return node.fixed.has_value(); }))
    return;
  std::vector<layout::GivenNode>& places = problem.given.emplace().nodes;
  for (const Diagram::Node& given : diagram.nodes) {
    const FieldCheck check(limits, "nodes", places.size());
    if (!given.fixed) check.refuse("fixed", "be given, since another node is fixed");
    places.push_back({{check.within(given.fixed->x, -limits.coordinate, limits.coordinate, "fixed"),
                       check.within(given.fixed->y, -limits.coordinate, limits.coordinate, "fixed")}});
  }
}

void addEdges(const Diagram& diagram, const Limits& limits, layout::Problem& problem) {
  using layout::Compass;
  constexpr Compass kSides[] = {Compass::Any, Compass::N, Compass::E, Compass::S, Compass::W};
  const measure::ClusterNesting nesting(problem.clusters);
  const std::int64_t lastNode = std::ssize(diagram.nodes) - 1;
  problem.edges.reserve(diagram.edges.size());
  for (const Diagram::Edge& given : diagram.edges) {
    const FieldCheck check(limits, "edges", problem.edges.size());
    layout::Edge& edge = problem.edges.emplace_back();
    edge.tail.node = check.within(given.tail, 0, lastNode, "tail");
    edge.head.node = check.within(given.head, 0, lastNode, "head");
    edge.weight = check.within(given.weight, 0, kHeaviestEdge, "weight");
    edge.minLength = check.within(given.minLength, 0, kLongestMinLength, "minLength");
    edge.constraint = given.constraint;
    edge.label = check.size(given.label, "label");
    edge.tail.arrow = check.length(given.tailArrow, "tailArrow");
    edge.head.arrow = check.length(given.headArrow, "headArrow");
    edge.tail.port = check.port(given.tailPort, "tailPort");
    edge.head.port = check.port(given.headPort, "headPort");
    edge.tail.compass = check.choice(given.tailSide, kSides, "tailSide");
    edge.head.compass = check.choice(given.headSide, kSides, "headSide");
    edge.tail.label = check.size(given.tailLabel, "tailLabel");
    edge.head.label = check.size(given.headLabel, "headLabel");
    const auto stopAt = [&](int cluster, int node, const char* field) {
      if (check.within(cluster, -1, std::ssize(diagram.clusters) - 1, field) == kNone) return kNone;
      if (!nesting.holds(cluster, diagram.nodes[node].cluster))
        check.refuse(field, "hold that end of the edge");
      return cluster;
    };
    edge.tail.cluster = stopAt(given.tailCluster, given.tail, "tailCluster");
    edge.head.cluster = stopAt(given.headCluster, given.head, "headCluster");
  }
}

void addOuterRanks(const Diagram& diagram, layout::Problem& problem) {
  using layout::RankKind;
  constexpr std::pair<Rank, RankKind> kKinds[] = {{Rank::First, RankKind::Min},
                                                  {Rank::Last, RankKind::Max},
                                                  {Rank::Source, RankKind::Source},
                                                  {Rank::Sink, RankKind::Sink}};
  for (const auto& [rank, kind] : kKinds) {
    layout::RankGroup group{kind, kNone, {}};
    for (int node = 0; node < sizeOf(diagram.nodes); ++node) {
      if (diagram.nodes[node].rank == rank) group.nodes.push_back(node);
    }
    if (!group.nodes.empty()) problem.rankGroups.push_back(std::move(group));
  }
}

layout::Problem problemOf(const Diagram& diagram, const Limits& limits) {
  checkCount(diagram.nodes.size(), limits.nodes, "nodes");
  checkCount(diagram.edges.size(), limits.edges, "edges");
  checkCount(diagram.clusters.size(), limits.subgraphs, "subgraphs");
  layout::Problem problem;
  problem.settings = settingsOf(diagram, limits);
  addClusters(diagram, limits, problem);
  addNodes(diagram, limits, problem);
  fixNodes(diagram, limits, problem);
  addEdges(diagram, limits, problem);
  for (std::size_t rank = 0; rank < diagram.sameRank.size(); ++rank) {
    const FieldCheck check(limits, "sameRank", rank);
    const std::vector<int>& nodes = diagram.sameRank[rank];
    for (const int node : nodes) check.within(node, 0, std::ssize(diagram.nodes) - 1, "node");
    if (!nodes.empty()) problem.rankGroups.push_back({layout::RankKind::Same, kNone, nodes});
  }
  addOuterRanks(diagram, problem);
  return problem;
}

Layout layoutOf(const layout::Result& result) {
  Layout made;
  made.size = result.size;
  made.direction = api::publicDirection(result.direction);
  for (const layout::PlacedNode& node : result.nodes) made.nodes.push_back(node.centre);
  for (const layout::RoutedEdge& edge : result.edges) {
    const std::span<const Point> curve = result.curve(edge);
    made.edges.push_back({{curve.begin(), curve.end()},
                          edge.tailTip,
                          edge.headTip,
                          edge.label,
                          edge.tailLabel,
                          edge.headLabel});
  }
  for (const layout::PlacedCluster& cluster : result.clusters) {
    made.clusters.push_back(cluster.drawn ? Layout::Frame{cluster.box, cluster.title} : Layout::Frame{});
  }
  return made;
}

// Layout moves every drawing to (0, 0). Fixed nodes go back, and take the rest along.
void moveBack(const layout::Given& given, Layout& made) {
  const Point shift = made.origin = given.nodes.front().centre - made.nodes.front();
  for (std::size_t node = 0; node < made.nodes.size(); ++node) made.nodes[node] = given.nodes[node].centre;
  for (Layout::Route& route : made.edges) {
    for (Point& point : route.curve) point = point + shift;
    for (Point* point : {&route.tailTip, &route.headTip, &route.label, &route.tailLabel, &route.headLabel})
      *point = *point + shift;
  }
  for (Layout::Frame& frame : made.clusters) {
    if (width(frame.box) > 0) frame = {moved(frame.box, shift), frame.title + shift};
  }
}

void warnOfConcessions(const layout::Result& result, Reporter& reporter) {
  for (const layout::Concession& concession : result.concessions) {
    std::string message =
        concession.cluster == kNone ? "" : "clusters[" + std::to_string(concession.cluster) + "].";
    reporter.warn(
        message.append(concession.conflict == layout::Conflict::BandsAndRanks
                           ? "lanes is ignored, since a shared rank contradicts the order of the bands"
                           : "direction is ignored, since a shared rank reaches across its border"));
  }
}

}  // namespace

Layout layOut(const Diagram& diagram, const Limits& limits, const std::function<bool()>& cancelled) {
  Layout made;
  Reporter reporter;
  const bool ok = api::guarded(reporter, [&] {
    const layout::Problem problem = problemOf(diagram, limits);
    if (cancelled && cancelled()) throw Cancelled();
    const layout::Result result = layout::arrange(problem, {Cancellation(cancelled), {}, {}});
    if (result.tooWide) reporter.warn("the layout cannot be made as narrow as maxWidth");
    warnOfConcessions(result, reporter);
    made = layoutOf(result);
    if (problem.given) moveBack(*problem.given, made);
  });
  made.ok = ok;
  made.diagnostics = reporter.take();
  return made;
}

}  // namespace sugi
