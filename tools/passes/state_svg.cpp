#include "state_svg.hpp"

#include "layout/place/x_constraint_builder.hpp"
#include "sheet.hpp"

namespace sugi::tools {
namespace {

using namespace layout;

constexpr double kRoughGap = 18;  // between things that have no coordinates yet
constexpr double kRowGap = 28;

class Painter {
 public:
  Painter(Pass pass, const State& state, std::span<const std::string_view> names)
      : pass_(pass),
        state_(state),
        problem_(pass < Pass::TurnBack ? state.upright() : *state.problem),
        names_(names) {
    for (const Node& node : problem_.nodes) rowPitch_ = std::max(rowPitch_, node.size.height + kRowGap);
  }

  std::string run() {
    if (pass_ <= Pass::Order) {
      paintRows(pass_ == Pass::Order ? orderedRows() : rankedRows());
    } else if (pass_ <= Pass::AssignY) {
      paintLayeredGraph();
    } else {
      const bool drawn = pass_ >= Pass::Curves;
      paintClusters(drawn ? state_.result.clusters : state_.placement.clusters);
      drawn ? paintResult() : paintPlacement();
    }
    return sheet_.svg();
  }

 private:
  using Rows = std::vector<std::vector<LayerEntry>>;

  void paintNode(int node, Point middle) {
    sheet_.box(boxAround(middle, problem_.nodes[node].size), "node",
               node < sizeOf(names_) ? std::string(names_[node]) : std::to_string(node));
  }

  void paintLabel(Point middle, Size size, std::string_view look) {
    if (!isEmpty(size)) sheet_.box(boxAround(middle, size), look);
  }

  // Before ranks exist, each node has a row to itself.
  [[nodiscard]] Rows rankedRows() const {
    const bool ranked = pass_ > Pass::Upright;
    Rows rows(ranked ? state_.ranking.separations.size() : problem_.nodes.size());
    for (int node = 0; node < sizeOf(problem_.nodes); ++node)
      rows[ranked ? state_.ranking.layerOf[node] : node].push_back({EntryKind::Node, node});
    return rows;
  }

  [[nodiscard]] Rows orderedRows() const {
    Rows rows(state_.ordering.separations.size());
    for (const auto& [firstLayer, own] : state_.ordering.components) {
      for (int at = 0; at < sizeOf(own); ++at)
        rows[firstLayer + at].insert(rows[firstLayer + at].end(), own[at].begin(), own[at].end());
    }
    return rows;
  }

  void paintRows(const Rows& rows) {
    const auto roomOf = [&](LayerEntry entry) {
      return kRoughGap + (entry.kind == EntryKind::Node ? problem_.nodes[entry.owner].size.width : 0);
    };
    std::vector<Point> nodes(problem_.nodes.size());
    std::vector<std::vector<Point>> dummies(problem_.edges.size());
    for (int layer = 0; layer < sizeOf(rows); ++layer) {
      double x = 0;
      for (const LayerEntry entry : rows[layer]) x -= roomOf(entry) / 2;
      for (const LayerEntry entry : rows[layer]) {
        const Point at{(x += roomOf(entry)) - roomOf(entry) / 2, layer * rowPitch_};
        if (entry.kind == EntryKind::Node) {
          nodes[entry.owner] = at;
        } else if (entry.kind == EntryKind::Dummy) {
          sheet_.dot(at, "dummy");
          for (int edge = entry.owner; edge != kNone; edge = state_.ordering.nextParallel[edge])
            dummies[edge].push_back(at);
        } else {
          paintBorder(at);
        }
      }
    }
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      Point upper = nodes[problem_.edges[edge].tail.node];
      Point lower = nodes[problem_.edges[edge].head.node];
      if (upper.y > lower.y) std::swap(upper, lower);
      paintRoughEdge(edge, upper, dummies[edge], lower);
    }
    for (int node = 0; node < sizeOf(nodes); ++node) paintNode(node, nodes[node]);
  }

  // One that has no dummies yet bows out, or it would hide behind the nodes that it passes.
  void paintRoughEdge(int edge, Point upper, std::vector<Point> line, Point lower) {
    const char* const look = state_.bundles.hubOf(edge) == Hub::None ? "rough" : "bundle";
    const double passed = (lower.y - upper.y) / rowPitch_ - 1;
    if (line.empty() && passed > 0.5) {
      const Point bow{(upper.x + lower.x < 0 ? -1 : 1) * (45 + 15 * passed), 0};
      return sheet_.path(
          std::array{upper, between(upper, lower, 0.2) + bow, between(upper, lower, 0.8) + bow, lower}, look,
          'C');
    }
    line.insert(line.begin(), upper);
    line.push_back(lower);
    sheet_.path(line, look);
  }

  void paintBorder(Point at) { sheet_.box(boxAround(at, {1, 24}), "border"); }

  [[nodiscard]] std::vector<Point> vertexPlaces() const {
    const LayeredGraph& graph = state_.graph;
    std::vector<Point> places(graph.vertices.size());
    for (int layer = 0; layer < sizeOf(graph.layers); ++layer) {
      double packed = 0;
      for (int before = kNone; const int vertex : graph.ofLayer[layer]) {
        if (before != kNone)
          packed += gapBetween(problem_, graph.vertices[before], graph.vertices[vertex], 1);
        places[before = vertex] = {pass_ < Pass::AssignX ? packed : graph.vertices[vertex].x,
                                   pass_ < Pass::AssignY ? layer * rowPitch_ : graph.layers[layer].y};
      }
      for (const int vertex : graph.ofLayer[layer])
        places[vertex].x -= pass_ < Pass::AssignX ? packed / 2 : 0;
    }
    return places;
  }

  void paintLayeredGraph() {
    const LayeredGraph& graph = state_.graph;
    const std::vector<Point> places = vertexPlaces();
    for (int edge = 0; edge < sizeOf(graph.edges); ++edge) {
      std::vector<Point> line;
      for (const int vertex : graph.chainOf(edge)) line.push_back(places[vertex]);
      for (const EdgeEnd end : {kFirst, kLast}) {
        if (graph.edges[edge].chainLength == 0)
          line.push_back(places[graph.vertexOf[graph.endOf(problem_, edge, end).node]]);
      }
      if (pass_ == Pass::Channels && !state_.channels.buses.empty() && graph.edges[edge].chainLength > 0) {
        paintBuses(edge);
        continue;
      }
      sheet_.path(line, "rough");
    }
    for (int index = 0; index < sizeOf(places); ++index) {
      const LayerVertex& vertex = graph.vertices[index];
      if (vertex.kind == EntryKind::Node) paintNode(vertex.owner, places[index]);
      if (vertex.kind == EntryKind::Dummy) sheet_.dot(places[index], "dummy");
      if (vertex.kind == EntryKind::Label)
        paintLabel(places[index], problem_.edges[vertex.owner].label, "room");
      if (vertex.isBorder() && pass_ < Pass::AssignY) paintBorder(places[index]);
    }
    if (pass_ < Pass::AssignY) return;
    std::vector<PlacedCluster> clusters;
    for (const LayeredCluster& cluster : graph.clusters)
      clusters.push_back({cluster.isDrawn(), cluster.box, centre(cluster.title)});
    paintClusters(clusters);
  }

  // The tracks of a channel share the rough gap below its layer.
  void paintBuses(int edge) {
    const LayeredGraph& graph = state_.graph;
    const Channels& channels = state_.channels;
    const LayeredEdge& layered = graph.edges[edge];
    for (int segment = layered.firstSegment; segment + 1 < layered.firstSegment + layered.chainLength;
         ++segment) {
      const int layer = graph.vertices[graph.chains[segment]].layer;
      const int track = channels.buses[channels.busOfSegment[segment]].track;
      const Point from{channels.xOf(graph, segment, kUp), layer * rowPitch_};
      const Point to{channels.xOf(graph, segment, kDown), from.y + rowPitch_};
      const double y =
          from.y + (rowPitch_ - kRowGap) / 2 + kRowGap * (track + 1) / (channels.below[layer].tracks + 1);
      if (track == kNone) {
        sheet_.path(std::array{from, to}, "rough");
      } else {
        sheet_.path(std::array{from, Point{from.x, y}, Point{to.x, y}, to}, "bundle");
      }
    }
  }

  void paintClusters(std::span<const PlacedCluster> clusters) {
    for (int index = 0; index < sizeOf(clusters); ++index) {
      if (!clusters[index].drawn) continue;
      sheet_.box(clusters[index].box, "cluster");
      paintLabel(clusters[index].title, problem_.clusters[index].title, "cluster");
    }
  }

  void paintPlacement() {
    const Placement& placement = state_.placement;
    const Routes& routes = state_.routes;
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      const std::optional<Point>& room = (routes.labels.empty() ? placement.labels : routes.labels)[edge];
      if (room) paintLabel(*room, problem_.edges[edge].label, "room");
      if (pass_ == Pass::Place) continue;
      const bool checked = routes.ofEdge[edge].clear || routes.orthogonal;
      sheet_.path(pointsOf(routes.lineOf(edge)), checked ? "route" : "unchecked");
    }
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) paintNode(node, placement.nodes[node]);
  }

  void paintResult() {
    const Result& result = state_.result;
    const bool labelled = pass_ >= Pass::Labels;
    if (pass_ == Pass::Normalise) sheet_.box({0, 0, result.size.width, result.size.height}, "frame");
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      paintNode(node, result.nodes[node].centre);
      if (labelled) paintLabel(result.nodes[node].outerLabel, problem_.nodes[node].outerLabel, "label");
    }
    for (int index = 0; index < sizeOf(problem_.edges); ++index) {
      const Edge& edge = problem_.edges[index];
      const RoutedEdge& routed = result.edges[index];
      sheet_.path(result.curve(routed), "route", 'C');
      if (edge.tail.arrow > 0) sheet_.dot(routed.tailTip, "tip");
      if (edge.head.arrow > 0) sheet_.dot(routed.headTip, "tip");
      paintLabel(routed.label, edge.label, labelled ? "label" : "room");
      if (!labelled) continue;
      paintLabel(routed.outerLabel, edge.outerLabel, "label");
      paintLabel(routed.tailLabel, edge.tail.label, "label");
      paintLabel(routed.headLabel, edge.head.label, "label");
    }
  }

  Pass pass_;
  const State& state_;
  const Problem& problem_;
  std::span<const std::string_view> names_;
  double rowPitch_ = kRowGap;
  Sheet sheet_;
};

}  // namespace

std::string stateSvg(Pass pass, const State& state, std::span<const std::string_view> names) {
  return Painter(pass, state, names).run();
}

}  // namespace sugi::tools
