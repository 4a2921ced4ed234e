// Layout alone: checks the caller's numbers, and translates to and from the layout's own types.
#include "sugi/layout.hpp"

#include <utility>

#include "api/guard.hpp"
#include "layout/arrange.hpp"

namespace sugi {
namespace {

// As for the attributes of the same meaning.
constexpr int kHeaviestEdge = 1'000'000;
constexpr int kLongestMinLength = 1'000;
constexpr int kGreatestEffort = 1'000;

// Throws a Refusal that names the part and the field.
class FieldCheck {
 public:
  FieldCheck(const Limits& limits, const char* part, std::size_t index)
      : longest_(limits.coordinate), part_(part), index_(index) {}

  template <class Number>
  Number within(Number value, std::int64_t least, std::int64_t most, const char* field) const {
    if (value >= static_cast<double>(least) && value <= static_cast<double>(most)) return value;
    const std::string owner = part_ != nullptr ? part_ + ("[" + std::to_string(index_) + "].") : "";
    throw Refusal(owner + field + " must be from " + std::to_string(least) + " to " + std::to_string(most));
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
  constexpr layout::Direction kDirections[] = {layout::Direction::TopToBottom, layout::Direction::BottomToTop,
                                               layout::Direction::LeftToRight,
                                               layout::Direction::RightToLeft};
  constexpr layout::Routing kRoutings[] = {layout::Routing::Spline, layout::Routing::Polyline,
                                           layout::Routing::Line, layout::Routing::Curved,
                                           layout::Routing::Ortho};
  const FieldCheck check(limits, nullptr, 0);
  layout::Settings settings;
  settings.direction = kDirections[check.within(static_cast<int>(diagram.direction), 0,
                                                std::ssize(kDirections) - 1, "direction")];
  settings.routing =
      kRoutings[check.within(static_cast<int>(diagram.edgeStyle), 0, std::ssize(kRoutings) - 1, "edgeStyle")];
  settings.nodeSeparation = check.length(diagram.nodeSeparation, "nodeSeparation");
  settings.rankSeparation = check.length(diagram.rankSeparation, "rankSeparation");
  settings.maxWidth = check.length(diagram.maxWidth, "maxWidth");
  settings.effort = check.within(diagram.effort, 0, kGreatestEffort, "effort");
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
    depths.push_back(given.parent < 0 ? 1 : depths[given.parent] + 1);
    if (depths.back() > limits.nesting)
      throw Refusal(beyondLimit(limits.nesting, "nested clusters", "nesting"));
  }
}

void addNodes(const Diagram& diagram, const Limits& limits, layout::Problem& problem) {
  constexpr std::int64_t kFarthest = 1'000'000'000'000;
  problem.nodes.reserve(diagram.nodes.size());
  for (const Diagram::Node& given : diagram.nodes) {
    const FieldCheck check(limits, "nodes", problem.nodes.size());
    layout::Node& node = problem.nodes.emplace_back();
    node.size = check.size(given.size, "size");
    node.outline = given.ellipse ? layout::Outline::Ellipse : layout::Outline::Box;
    node.cluster = check.within(given.cluster, -1, std::ssize(diagram.clusters) - 1, "cluster");
    if (given.earlier) {
      node.earlier = Point{check.within(given.earlier->x, -kFarthest, kFarthest, "earlier"),
                           check.within(given.earlier->y, -kFarthest, kFarthest, "earlier")};
    }
  }
}

void addEdges(const Diagram& diagram, const Limits& limits, layout::Problem& problem) {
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
  addEdges(diagram, limits, problem);
  for (std::size_t rank = 0; rank < diagram.sameRank.size(); ++rank) {
    const FieldCheck check(limits, "sameRank", rank);
    const std::vector<int>& nodes = diagram.sameRank[rank];
    for (const int node : nodes) check.within(node, 0, std::ssize(diagram.nodes) - 1, "node");
    if (!nodes.empty()) problem.rankGroups.push_back({layout::RankKind::Same, kNone, nodes});
  }
  return problem;
}

Layout layoutOf(const layout::Result& result) {
  Layout made;
  made.size = result.size;
  for (const layout::PlacedNode& node : result.nodes) made.nodes.push_back(node.centre);
  for (const layout::RoutedEdge& edge : result.edges) {
    const std::span<const Point> curve = result.curve(edge);
    made.edges.push_back({{curve.begin(), curve.end()}, edge.tailTip, edge.headTip, edge.label});
  }
  for (const layout::PlacedCluster& cluster : result.clusters) {
    made.clusters.push_back(cluster.drawn ? Layout::Frame{cluster.box, cluster.title} : Layout::Frame{});
  }
  return made;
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
    made = layoutOf(result);
  });
  made.ok = ok;
  made.diagnostics = reporter.take();
  return made;
}

}  // namespace sugi
