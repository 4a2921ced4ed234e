#include "parse/like/positions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "base/geometry.hpp"
#include "parse/dot/parser.hpp"
#include "parse/like/json_cursor.hpp"

namespace sugi::parse {
namespace {

// Beyond any drawing, yet small enough to add up.
constexpr double kFarthestPlace = 1e12;

// "x,y", "left,bottom,right,top" and the like. Whatever follows a number, such as "!", is ignored.
template <std::size_t Count>
std::array<double, Count> readCoordinates(std::string_view text, std::string_view name, Offset at) {
  std::array<double, Count> values{};
  std::string_view rest = text;
  for (double& value : values) {
    std::string_view part = ascii::takeUntil(rest, ",");
    const std::optional<double> number = takeDecimal(part);
    if (!number || std::abs(*number) > kFarthestPlace) {
      throw Refusal(
          std::string(name) + "=" + quoted(text) + " is not " + std::to_string(Count) + " coordinates", at);
    }
    value = *number;
  }
  return values;
}

// The tips of arrows ("e,x,y") are left out. A route is only a hint, so one that makes no sense is dropped.
std::vector<Point> readRoute(std::string_view pos) {
  std::vector<Point> route;
  while (!pos.empty()) {
    std::string_view y = ascii::takeUntil(pos, " ");
    std::string_view x = ascii::takeUntil(y, ",");
    if (x.empty() || x == "s" || x == "e") continue;
    const Point point{takeDecimal(x).value_or(kFar), takeDecimal(y).value_or(kFar)};
    if (std::max(std::abs(point.x), std::abs(point.y)) > kFarthestPlace) return {};
    route.push_back(point);
  }
  if (route.size() < 4 || route.size() % 3 != 1) route.clear();
  return route;
}

class PlaceCollector {
 public:
  explicit PlaceCollector(const model::Graph& graph) {
    drawing_.places.resize(graph.nodes.size());
    drawing_.routes.resize(graph.edges.size());
    for (int node = 0; node < std::ssize(graph.nodes); ++node) names_.intern(0, graph.nodes[node].name, node);
    firstUnmatched_.assign(graph.edges.size(), kAbsent);
    nextParallel_.resize(graph.edges.size());
    for (int edge = static_cast<int>(graph.edges.size()) - 1; edge >= 0; --edge) {
      const int bundle = bundles_.number(endsKey(graph.edges[edge].tail, graph.edges[edge].head), {});
      nextParallel_[edge] = std::exchange(firstUnmatched_[bundle], edge);
    }
  }

  void setBounds(std::string_view bb, Offset at) { bounds_ = readCoordinates<4>(bb, "bb", at); }

  // Objects are numbered as they come. One without a position is no node of the drawing.
  void addObject(std::string_view name, std::string_view pos, Offset at) {
    nodeOfObject_.push_back(pos.empty() ? kAbsent : names_.find(0, name));
    if (pos.empty()) return;
    const auto [x, y] = readCoordinates<2>(pos, "pos", at);
    if (nodeOfObject_.back() != kAbsent) drawing_.places[nodeOfObject_.back()] = Point{x, y};
  }

  void addEdge(double tailObject, double headObject, std::string_view pos) {
    const int bundle = bundles_.find(endsKey(nodeOf(tailObject), nodeOf(headObject)), {});
    const int edge = bundle == kAbsent ? kAbsent : firstUnmatched_[bundle];
    if (edge == kAbsent) return;
    drawing_.routes[edge] = readRoute(pos);
    firstUnmatched_[bundle] = nextParallel_[edge];
  }

  EarlierDrawing finish() && {
    if (!bounds_) throw Refusal("it has no layout; write it with -Tjson or -Tdot");
    for (std::optional<Point>& place : drawing_.places) {
      if (place) place = fromTopLeft(*place, *bounds_);
    }
    for (std::vector<Point>& route : drawing_.routes) {
      for (Point& point : route) point = fromTopLeft(point, *bounds_);
    }
    return std::move(drawing_);
  }

 private:
  static constexpr int kAbsent = model::NameTable::kAbsent;

  static std::uint64_t endsKey(int tail, int head) {
    return static_cast<std::uint64_t>(tail) << 32U | static_cast<std::uint32_t>(head);
  }

  static Point fromTopLeft(Point point, const std::array<double, 4>& bounds) {
    const auto [left, bottom, right, top] = bounds;
    const bool yDown = bottom > top;  // written with -y
    return {point.x - left, yDown ? point.y - top : top - point.y};
  }

  [[nodiscard]] int nodeOf(double object) const {
    const bool exists = object >= 0 && object < static_cast<double>(nodeOfObject_.size());
    return exists ? nodeOfObject_[static_cast<std::size_t>(object)] : kAbsent;
  }

  model::NameTable names_;
  std::vector<int> nodeOfObject_;
  model::NameTable bundles_;         // of the edges with the same ends
  std::vector<int> firstUnmatched_;  // by bundle
  std::vector<int> nextParallel_;    // by edge
  EarlierDrawing drawing_;
  std::optional<std::array<double, 4>> bounds_;
};

void collectFromDot(DotReader& reader, const Limits& limits, PlaceCollector& places) {
  Reporter ignored;
  const std::optional<model::Graph> graph = reader.next({.limits = limits}, ignored);
  if (!graph) return;
  if (const model::Setting* bb = graph->find(graph->root().settings, model::Attr::Bb)) {
    places.setBounds(bb->value, bb->at);
  }
  for (const model::Node& node : graph->nodes) {
    const model::Setting* pos = graph->find(node.settings, model::Attr::Pos);
    places.addObject(node.name, pos != nullptr ? pos->value : "", pos != nullptr ? pos->at : kNowhere);
  }
  for (const model::Edge& edge : graph->edges) {
    if (const model::Setting* pos = graph->find(edge.settings, model::Attr::Pos)) {
      places.addEdge(edge.tail, edge.head, pos->value);
    }
  }
}

// Subgraphs are objects too, but have no position.
void collectFromObject(JsonCursor& json, PlaceCollector& places) {
  std::string name;
  std::string pos;
  Offset at = kNowhere;
  json.forEachMember([&](std::string_view key) {
    if (key == "name") {
      name = json.readString();
    } else if (key == "pos") {
      at = json.offset();
      pos = json.readString();
    } else {
      json.skipValue();
    }
  });
  places.addObject(name, pos, at);
}

void collectFromEdge(JsonCursor& json, PlaceCollector& places) {
  std::array<double, 2> ends{-1, -1};
  std::string pos;
  json.forEachMember([&](std::string_view key) {
    if (key == "tail" || key == "head") {
      std::string_view number = json.skipValue();
      ends[key == "head" ? 1 : 0] = takeDecimal(number).value_or(-1);
    } else if (key == "pos") {
      pos = json.readString();
    } else {
      json.skipValue();
    }
  });
  places.addEdge(ends[0], ends[1], pos);
}

void collectFromJson(JsonCursor json, PlaceCollector& places) {
  json.forEachMember([&](std::string_view key) {
    if (key == "bb") {
      const Offset at = json.offset();
      places.setBounds(json.readString(), at);
    } else if (key == "objects") {
      json.forEachElement([&] { collectFromObject(json, places); });
    } else if (key == "edges") {
      json.forEachElement([&] { collectFromEdge(json, places); });
    } else {
      json.skipValue();
    }
  });
}

}  // namespace

EarlierDrawing readEarlier(std::string_view earlier, const model::Graph& graph, const Limits& limits) {
  DotReader reader(earlier, "");
  const Source& source = *reader.source();
  try {
    PlaceCollector places(graph);
    const std::string_view text = ascii::trimmed(source.text);
    if (text.starts_with('{')) {
      collectFromJson(JsonCursor(source.text), places);
    } else if (!text.starts_with('<')) {  // an SVG gets advice, not a syntax error
      collectFromDot(reader, limits, places);
    }
    return std::move(places).finish();
  } catch (const Refusal& refusal) {
    // The place is in another text than the one that the caller reports on.
    Reporter located(&source);
    located.error(refusal.message, refusal.at);
    const Diagnostic& fault = located.diagnostics().front();
    std::string message = "the earlier drawing cannot be used: ";
    if (fault.line > 0)
      message += "line " + std::to_string(fault.line) + ", column " + std::to_string(fault.column) + ": ";
    throw Refusal(message + fault.message);
  }
}

}  // namespace sugi::parse
