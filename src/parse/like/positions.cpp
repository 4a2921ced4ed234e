#include "parse/like/positions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <forward_list>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "base/geometry.hpp"
#include "parse/dot/parser.hpp"
#include "parse/like/coordinates.hpp"

namespace sugi::parse {
namespace {

template <std::size_t Count>
std::array<double, Count> requireCoordinates(std::string_view text, std::string_view name, Offset at) {
  if (const auto values = readCoordinates<Count>(text)) return *values;
  throw Refusal(std::string(name) + "=" + quoted(text) + " is not " + std::to_string(Count) + " coordinates",
                at);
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
  explicit PlaceCollector(const model::Graph& graph) : firstStandIn_(graph.nodeCount()) {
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

  void setBounds(std::string_view bb, Offset at) { bounds_ = requireCoordinates<4>(bb, "bb", at); }

  // Objects are numbered as they come. One without a position is no node of the drawing, but may be a cluster
  // at which edges end.
  void addObject(std::string_view name, std::string_view pos, Offset at) {
    const int node = names_.find(0, name);
    nodeOfObject_.push_back(pos.empty() == (node >= firstStandIn_) ? node : kAbsent);
    if (pos.empty()) return;
    const auto [x, y] = requireCoordinates<2>(pos, "pos", at);
    if (nodeOfObject_.back() != kAbsent) drawing_.places[nodeOfObject_.back()] = Point{x, y};
  }

  void addEdge(std::uint64_t tailObject, std::uint64_t headObject, std::string_view pos) {
    const int bundle = bundles_.find(endsKey(nodeOf(tailObject), nodeOf(headObject)), {});
    const int edge = bundle == kAbsent ? kAbsent : firstUnmatched_[bundle];
    if (edge == kAbsent) return;
    drawing_.routes[edge] = readRoute(pos);
    firstUnmatched_[bundle] = nextParallel_[edge];
  }

  [[nodiscard]] int nodeOf(std::uint64_t object) const {
    return object < nodeOfObject_.size() ? nodeOfObject_[object] : kAbsent;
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

  int firstStandIn_;
  model::NameTable names_;
  std::vector<int> nodeOfObject_;
  model::NameTable bundles_;         // of the edges with the same ends
  std::vector<int> firstUnmatched_;  // by bundle
  std::vector<int> nextParallel_;    // by edge
  EarlierDrawing drawing_;
  std::optional<std::array<double, 4>> bounds_;
};

void collectFromDot(DotReader& reader, const Limits& limits, Cancellation& cancellation,
                    PlaceCollector& places, Comparison& comparison) {
  Reporter ignored;
  const std::optional<model::Graph> graph = reader.next({.limits = limits}, ignored, cancellation);
  if (!graph) return;
  comparison.addGraph(*graph);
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
  JsonCollector(std::string_view text, Cancellation& cancellation, PlaceCollector& places,
                Comparison& comparison)
      : text_(text), cancellation_(cancellation), places_(places), comparison_(comparison) {}

  void collect() {
    const bool wholeText = false;  // the drawings of a file's later graphs may follow
    nlohmann::json::sax_parse(text_, this, nlohmann::json::input_format_t::json, wholeText);
  }

  bool key(const std::string& name) {
    cancellation_.count();
    if (depth_ == kInGraph) graphKey_ = name;
    if (depth_ == kInGraph && name == "objects") {
      comparison_.addRoot(values_);
      forgetItem();
    }
    if (depth_ == kInItem) itemKey_ = name;
    return true;
  }

  bool string(const std::string& value) {
    if (depth_ == kInGraph && graphKey_ == "bb") places_.setBounds(value, kNowhere);
    if (isAt("name")) item_.name = value;
    if (depth_ == kInGraph || depth_ == kInItem) {
      const model::Attr key = model::findAttr(depth_ == kInGraph ? graphKey_ : itemKey_);
      if (key != model::Attr::Unknown) values_.set(key, texts_.emplace_front(value));
    }
    return true;
  }

  bool number_unsigned(std::uint64_t value) {
    if (isAt("tail")) item_.tail = value;
    if (isAt("head")) item_.head = value;
    if (depth_ == kInGraph && graphKey_ == "_subgraph_cnt") subgraphCount_ = value;
    if (depth_ == kInItem + 1 && itemKey_ == "nodes") item_.nodes.push_back(nodeNumber(value));
    return true;
  }

  // Subgraphs are objects too, but have no position.
  bool end_object() {
    if (depth_-- != kInItem) return true;
    const std::string_view pos = values_[model::Attr::Pos];
    if (graphKey_ == "objects") {
      places_.addObject(item_.name, pos, kNowhere);
      if (objectCount_++ < subgraphCount_) {
        comparison_.addSubgraph(item_.name, item_.nodes, values_);
      } else {
        comparison_.addNode(item_.name, values_);
      }
    } else if (graphKey_ == "edges") {
      places_.addEdge(item_.tail, item_.head, pos);
      comparison_.addEdge(places_.nodeOf(item_.tail), places_.nodeOf(item_.head), values_);
    }
    forgetItem();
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
    std::vector<int> nodes;
    std::uint64_t tail = UINT64_MAX;
    std::uint64_t head = UINT64_MAX;
  };

  [[nodiscard]] bool isAt(std::string_view key) const { return depth_ == kInItem && itemKey_ == key; }

  [[nodiscard]] int nodeNumber(std::uint64_t object) const {
    return static_cast<int>(object - subgraphCount_);
  }

  void forgetItem() {
    item_ = {};
    values_.clear();
    texts_.clear();
  }

  bool descend(int levels) {
    cancellation_.count();
    depth_ += levels;
    return true;
  }

  std::string_view text_;
  Cancellation& cancellation_;
  PlaceCollector& places_;
  Comparison& comparison_;
  std::uint64_t subgraphCount_ = 0;
  std::uint64_t objectCount_ = 0;
  int depth_ = 0;
  std::string graphKey_;
  std::string itemKey_;
  Item item_;
  AttributeValues values_;                // of the item, or before the first of the graph
  std::forward_list<std::string> texts_;  // which those refer to
};

}  // namespace

EarlierDrawing readEarlier(std::string_view earlier, const model::Graph& graph, const Limits& limits,
                           Cancellation cancellation, std::string_view name) {
  DotReader reader(earlier, name, WrittenBy::Program);
  const Source& source = *reader.source();
  try {
    PlaceCollector places(graph);
    Comparison comparison(graph, cancellation);
    const std::string_view text = ascii::trimmed(source.text);
    if (text.starts_with('{')) {
      JsonCollector(source.text, cancellation, places, comparison).collect();
    } else if (!text.starts_with('<')) {  // an SVG gets advice, not a syntax error
      collectFromDot(reader, limits, cancellation, places, comparison);
    }
    EarlierDrawing drawing = std::move(places).finish();
    drawing.whole = std::move(comparison).finish();
    return drawing;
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
