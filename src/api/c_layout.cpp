// The C API: layout alone.
#include <algorithm>
#include <span>

#include "api/c_handles.hpp"
#include "sugi/layout.hpp"

struct sugi_diagram {
  sugi::Diagram diagram;
};

struct sugi_layout {
  explicit sugi_layout(sugi::Layout made) : layout(std::move(made)) {
    diagnostics.assign(layout.diagnostics);
  }

  sugi::Layout layout;
  sugi::api::CDiagnostics diagnostics;
};

namespace {

using Numbers = std::span<const double>;

// Each sets a field if the count of numbers suits it. Their range is checked by layOut().
bool assign(double& field, Numbers numbers) {
  if (numbers.size() == 1) field = numbers[0];
  return numbers.size() == 1;
}

template <class Whole>
bool assign(Whole& field, Numbers numbers) {
  constexpr double kGreatest = 1e9;
  const bool suits = numbers.size() == 1 && numbers[0] >= -kGreatest && numbers[0] <= kGreatest;
  if (suits) field = static_cast<Whole>(static_cast<int>(numbers[0]));
  return suits;
}

bool assign(sugi::Size& field, Numbers numbers) {
  if (numbers.size() == 2) field = {numbers[0], numbers[1]};
  return numbers.size() == 2;
}

bool assign(std::optional<sugi::Point>& field, Numbers numbers) {
  if (numbers.size() == 2) field = {numbers[0], numbers[1]};
  return numbers.size() == 2;
}

bool assign(std::optional<sugi::Box>& field, Numbers numbers) {
  if (numbers.size() == 4) field = {numbers[0], numbers[1], numbers[2], numbers[3]};
  return numbers.size() == 4;
}

bool assign(std::optional<sugi::Direction>& field, Numbers numbers) {
  sugi::Direction direction{};
  const bool suits = assign(direction, numbers);
  if (suits) field = direction;
  return suits;
}

template <class Field>
bool assign(Field& tail, Field& head, Numbers numbers) {
  return numbers.size() == 2 && assign(tail, numbers.first(1)) && assign(head, numbers.last(1));
}

bool setOfEdge(sugi::Diagram::Edge& edge, sugi_property property, Numbers numbers) {
  switch (property) {
    case SUGI_EDGE_WEIGHT: return assign(edge.weight, numbers);
    case SUGI_EDGE_MIN_LENGTH: return assign(edge.minLength, numbers);
    case SUGI_EDGE_CONSTRAINT: return assign(edge.constraint, numbers);
    case SUGI_EDGE_LABEL: return assign(edge.label, numbers);
    case SUGI_EDGE_ARROWS: return assign(edge.tailArrow, edge.headArrow, numbers);
    case SUGI_EDGE_TAIL_PORT: return assign(edge.tailPort, numbers);
    case SUGI_EDGE_HEAD_PORT: return assign(edge.headPort, numbers);
    case SUGI_EDGE_SIDES: return assign(edge.tailSide, edge.headSide, numbers);
    case SUGI_EDGE_CLUSTERS: return assign(edge.tailCluster, edge.headCluster, numbers);
    case SUGI_EDGE_TAIL_LABEL: return assign(edge.tailLabel, numbers);
    case SUGI_EDGE_HEAD_LABEL: return assign(edge.headLabel, numbers);
    default: return false;
  }
}

// at() throws for an index that does not exist.
bool setProperty(sugi::Diagram& diagram, sugi_property property, std::size_t index, Numbers numbers) {
  switch (property) {
    case SUGI_DIAGRAM_DIRECTION: return assign(diagram.direction, numbers);
    case SUGI_DIAGRAM_EDGE_STYLE: return assign(diagram.edgeStyle, numbers);
    case SUGI_DIAGRAM_NODE_SEPARATION: return assign(diagram.nodeSeparation, numbers);
    case SUGI_DIAGRAM_RANK_SEPARATION: return assign(diagram.rankSeparation, numbers);
    case SUGI_DIAGRAM_MAX_WIDTH: return assign(diagram.maxWidth, numbers);
    case SUGI_DIAGRAM_EFFORT: return assign(diagram.effort, numbers);
    case SUGI_DIAGRAM_PACKING: return assign(diagram.packing, numbers);
    case SUGI_DIAGRAM_PACK_MARGIN: return assign(diagram.packMargin, numbers);
    case SUGI_DIAGRAM_CONCENTRATE: return assign(diagram.concentrate, numbers);
    case SUGI_DIAGRAM_LANES: return assign(diagram.lanes, numbers);
    case SUGI_NODE_ELLIPSE: return assign(diagram.nodes.at(index).ellipse, numbers);
    case SUGI_NODE_EARLIER: return assign(diagram.nodes.at(index).earlier, numbers);
    case SUGI_NODE_EDGE_ORDER: return assign(diagram.nodes.at(index).edgeOrder, numbers);
    case SUGI_NODE_RANK: return assign(diagram.nodes.at(index).rank, numbers);
    case SUGI_NODE_GROUP: return assign(diagram.nodes.at(index).group, numbers);
    case SUGI_NODE_FIXED: return assign(diagram.nodes.at(index).fixed, numbers);
    case SUGI_CLUSTER_LANES: return assign(diagram.clusters.at(index).lanes, numbers);
    case SUGI_CLUSTER_DIRECTION: return assign(diagram.clusters.at(index).direction, numbers);
    case SUGI_CLUSTER_TITLE: return assign(diagram.clusters.at(index).title, numbers);
    case SUGI_CLUSTER_MARGIN: return assign(diagram.clusters.at(index).margin, numbers);
    default: return setOfEdge(diagram.edges.at(index), property, numbers);
  }
}

std::vector<sugi::Point> pointsOf(const sugi::Layout& layout, sugi_place place, std::size_t index) {
  switch (place) {
    case SUGI_PLACE_SIZE: return {{layout.size.width, layout.size.height}};
    case SUGI_PLACE_ORIGIN: return {layout.origin};
    case SUGI_PLACE_NODE: return {layout.nodes.at(index)};
    case SUGI_PLACE_CURVE: return layout.edges.at(index).curve;
    case SUGI_PLACE_TIPS: return {layout.edges.at(index).tailTip, layout.edges.at(index).headTip};
    case SUGI_PLACE_LABEL: return {layout.edges.at(index).label};
    case SUGI_PLACE_CLUSTER: {
      const sugi::Box box = layout.clusters.at(index).box;
      return {{box.left, box.top}, {box.right, box.bottom}};
    }
    case SUGI_PLACE_TITLE: return {layout.clusters.at(index).title};
    case SUGI_PLACE_END_LABELS: return {layout.edges.at(index).tailLabel, layout.edges.at(index).headLabel};
  }
  return {};
}

template <class Part>
int appendPart(sugi_diagram* diagram, std::vector<Part> sugi::Diagram::*parts, const Part& part) {
  return sugi::api::changed(diagram, [&] {
    (diagram->diagram.*parts).push_back(part);
    return (diagram->diagram.*parts).size() - 1;
  });
}

}  // namespace

sugi_diagram* sugi_diagram_new() {
  return sugi::api::contained([] { return new sugi_diagram; });
}

void sugi_diagram_free(sugi_diagram* diagram) { delete diagram; }

int sugi_diagram_node(sugi_diagram* diagram, double width, double height, int cluster) {
  return appendPart(diagram, &sugi::Diagram::nodes, {.size = {width, height}, .cluster = cluster});
}

int sugi_diagram_edge(sugi_diagram* diagram, int tail, int head) {
  return appendPart(diagram, &sugi::Diagram::edges, {.tail = tail, .head = head});
}

int sugi_diagram_cluster(sugi_diagram* diagram, int parent) {
  return appendPart(diagram, &sugi::Diagram::clusters, {.parent = parent});
}

int sugi_diagram_same_rank(sugi_diagram* diagram, const int* nodes, size_t count) {
  if (nodes == nullptr && count > 0) return sugi::api::kFailure;
  return sugi::api::changed(diagram, [&] { diagram->diagram.sameRank.emplace_back(nodes, nodes + count); });
}

int sugi_diagram_set(sugi_diagram* diagram, sugi_property property, int index, const double* values,
                     size_t count) {
  if (values == nullptr) return sugi::api::kFailure;
  return sugi::api::changed(diagram, [&] {
    return setProperty(diagram->diagram, property, index, {values, count}) ? 0 : sugi::api::kFailure;
  });
}

sugi_layout* sugi_lay_out(const sugi_diagram* diagram, const sugi_options* options) {
  if (diagram == nullptr) return nullptr;
  return sugi::api::contained([&] {
    if (options == nullptr) return new sugi_layout(sugi::layOut(diagram->diagram));
    return new sugi_layout(
        sugi::layOut(diagram->diagram, options->options.limits, options->options.cancelled));
  });
}

void sugi_layout_free(sugi_layout* layout) { delete layout; }

int sugi_layout_ok(const sugi_layout* layout) { return layout != nullptr && layout->layout.ok ? 1 : 0; }

const sugi_diagnostic* sugi_layout_diagnostic(const sugi_layout* layout, size_t index) {
  return layout != nullptr ? layout->diagnostics.at(index) : nullptr;
}

int sugi_layout_direction(const sugi_layout* layout) {
  return layout != nullptr ? static_cast<int>(layout->layout.direction) : sugi::api::kFailure;
}

size_t sugi_layout_get(const sugi_layout* layout, sugi_place place, int index, sugi_point* points,
                       size_t capacity) {
  const int count = sugi::api::changed(layout, [&] {
    const std::vector<sugi::Point> found = pointsOf(layout->layout, place, index);
    for (std::size_t i = 0; points != nullptr && i < std::min(capacity, found.size()); ++i) {
      points[i] = {found[i].x, found[i].y};
    }
    return found.size();
  });
  return std::max(count, 0);
}
