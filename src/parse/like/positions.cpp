#include "parse/like/positions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "base/geometry.hpp"
#include "parse/dot/parser.hpp"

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

  void addEdge(std::uint64_t tailObject, std::uint64_t headObject, std::string_view pos) {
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

  [[nodiscard]] int nodeOf(std::uint64_t object) const {
    return object < nodeOfObject_.size() ? nodeOfObject_[object] : kAbsent;
  }

  model::NameTable names_;
  std::vector<int> nodeOfObject_;
  model::NameTable bundles_;         // of the edges with the same ends
  std::vector<int> firstUnmatched_;  // by bundle
  std::vector<int> nextParallel_;    // by edge
  EarlierDrawing drawing_;
  std::optional<std::array<double, 4>> bounds_;
};

void collectFromDot(DotReader& reader, const Limits& limits, Cancellation& cancellation,
                    PlaceCollector& places) {
  Reporter ignored;
  const std::optional<model::Graph> graph = reader.next({.limits = limits}, ignored, cancellation);
  if (!graph) return;
  if (const model::Setting* bb = graph->find(graph->root().settings, model::Attr::Bb)) {
    places.setBounds(bb->value, bb->at);
  }
  for (const model::Node& node : graph->nodes) {
    cancellation.count();
    const model::Setting* pos = graph->find(node.settings, model::Attr::Pos);
    places.addObject(node.name, pos != nullptr ? pos->value : "", pos != nullptr ? pos->at : kNowhere);
  }
  for (const model::Edge& edge : graph->edges) {
    cancellation.count();
    if (const model::Setting* pos = graph->find(edge.settings, model::Attr::Pos)) {
      places.addEdge(edge.tail, edge.head, pos->value);
    }
  }
}

// Takes the parser's events, so that the bulk of a drawing, its drawing operations, is never stored.
// The parser gives the handlers their names.
class JsonCollector {
 public:
  JsonCollector(std::string_view text, Cancellation& cancellation, PlaceCollector& places)
      : text_(text), cancellation_(cancellation), places_(places) {}

  void collect() {
    const bool wholeText = false;  // the drawings of a file's later graphs may follow
    nlohmann::json::sax_parse(text_, this, nlohmann::json::input_format_t::json, wholeText);
  }

  bool key(const std::string& name) {
    cancellation_.count();
    if (depth_ == kInGraph) graphKey_ = name;
    if (depth_ == kInItem) itemKey_ = name;
    return true;
  }

  bool string(const std::string& value) {
    if (depth_ == kInGraph && graphKey_ == "bb") places_.setBounds(value, kNowhere);
    if (isAt("name")) item_.name = value;
    if (isAt("pos")) item_.pos = value;
    return true;
  }

  bool number_unsigned(std::uint64_t value) {
    if (isAt("tail")) item_.tail = value;
    if (isAt("head")) item_.head = value;
    return true;
  }

  // Subgraphs are objects too, but have no position.
  bool end_object() {
    if (depth_-- != kInItem) return true;
    if (graphKey_ == "objects") places_.addObject(item_.name, item_.pos, kNowhere);
    if (graphKey_ == "edges") places_.addEdge(item_.tail, item_.head, item_.pos);
    item_ = {};
    return true;
  }

  bool start_object(std::size_t) { return descend(1); }
  bool start_array(std::size_t) { return descend(1); }
  bool end_array() { return descend(-1); }
  static bool null() { return true; }
  static bool boolean(bool) { return true; }
  static bool number_integer(std::int64_t) { return true; }
  static bool number_float(double, const std::string&) { return true; }
  static bool binary(const nlohmann::json::binary_t&) { return true; }

  bool parse_error(std::size_t bytesRead, const std::string&, const nlohmann::json::exception&) {
    const char* cause = bytesRead > text_.size() ? "the JSON is cut short" : "the JSON has a syntax error";
    throw Refusal(cause, static_cast<Offset>(bytesRead - 1));
  }

 private:
  static constexpr int kInGraph = 1;
  static constexpr int kInItem = 3;  // an element of one of the graph's arrays

  struct Item {
    std::string name;
    std::string pos;
    std::uint64_t tail = UINT64_MAX;
    std::uint64_t head = UINT64_MAX;
  };

  [[nodiscard]] bool isAt(std::string_view key) const { return depth_ == kInItem && itemKey_ == key; }

  bool descend(int levels) {
    cancellation_.count();
    depth_ += levels;
    return true;
  }

  std::string_view text_;
  Cancellation& cancellation_;
  PlaceCollector& places_;
  int depth_ = 0;
  std::string graphKey_;
  std::string itemKey_;
  Item item_;
};

}  // namespace

EarlierDrawing readEarlier(std::string_view earlier, const model::Graph& graph, const Limits& limits,
                           Cancellation cancellation, std::string_view name) {
  DotReader reader(earlier, name, WrittenBy::Program);
  const Source& source = *reader.source();
  try {
    PlaceCollector places(graph);
    const std::string_view text = ascii::trimmed(source.text);
    if (text.starts_with('{')) {
      JsonCollector(source.text, cancellation, places).collect();
    } else if (!text.starts_with('<')) {  // an SVG gets advice, not a syntax error
      collectFromDot(reader, limits, cancellation, places);
    }
    return std::move(places).finish();
  } catch (const Refusal& refusal) {
    std::string message = "the earlier drawing cannot be used: ";
    if (!name.empty()) throw UnusableDrawing(Refusal(message + refusal.message, refusal.at), reader.source());
    // The place is in another text than the one that the caller reports on.
    Reporter located(&source);
    located.error(refusal.message, refusal.at);
    const Diagnostic& fault = located.diagnostics().front();

    if (fault.line > 0)
      message += "line " + std::to_string(fault.line) + ", column " + std::to_string(fault.column) + ": ";
    throw Refusal(message + fault.message);
  }
}

}  // namespace sugi::parse
