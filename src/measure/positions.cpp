#include "measure/positions.hpp"

#include "base/decimal.hpp"
#include "measure/value_parser.hpp"
#include "model/stand_ins.hpp"

namespace sugi::measure {
namespace {

using model::Attr;
using model::Setting;

bool isPinned(const model::Graph& graph, const model::Node& node) {
  const Setting* pos = graph.find(node.settings, Attr::Pos);
  const std::string_view text = pos != nullptr ? ascii::trimmed(pos->value) : "";
  return text.ends_with('!') || (!text.empty() && model::isTrue(graph.find(node.settings, Attr::Pin)));
}

bool takeComma(std::string_view& text) {
  text = ascii::trimmed(text);
  if (!text.starts_with(',')) return false;
  text.remove_prefix(1);
  return true;
}

class PositionReader {
 public:
  PositionReader(const model::Graph& graph, Positions positions, double farthest, Reporter& reporter)
      : graph_(graph), farthest_(farthest), reporter_(reporter) {
    if (positions == Positions::Pinned) {
      const Setting* stated = find(graph.root().settings, Attr::InputScale);
      std::string_view text = stated != nullptr ? stated->value : "";
      const double perInch = takeDecimal(text).value_or(1);
      scale_ = perInch > 0 ? kPointsPerInch / perInch : 1;
    }
    const std::optional<std::array<Point, 2>> page = cornersOf(find(graph.root().settings, Attr::Bb));
    if (page && (*page)[0].y < (*page)[1].y) upwards_ = 1;  // it was written with -y
  }

  [[nodiscard]] layout::GivenNode node(const model::Node& node, bool labelled) const {
    const Setting* pos = find(node.settings, Attr::Pos);
    if (pos == nullptr)
      throw Refusal("node " + quoted(node.name) + " has no pos, which -n needs of every node", node.at);
    std::string_view text = pos->value;
    const std::optional<Point> centre = takePoint(text);
    if (takeComma(text)) takeDecimal(text);  // a third dimension
    if (!centre || !ascii::isOneOf(ascii::trimmed(text), {"", "!"})) {
      throw Refusal("pos=" + quoted(pos->value) + " of node " + quoted(node.name) +
                        " is not a point \"x,y\" within " + std::to_string(std::llround(farthest_)) +
                        " points of the origin",
                    pos->at);
    }
    return {*centre, labelled ? place(node.settings, Attr::Xlp) : std::nullopt};
  }

  [[nodiscard]] layout::GivenEdge edge(model::Settings settings, bool floating) const {
    layout::GivenEdge edge;
    const Setting* pos = find(settings, Attr::Pos);
    if (pos == nullptr) return edge;
    if (!readCurve(pos->value, edge)) {
      reporter_.warn("an edge is routed anew, since its pos is not one curve of 3n + 1 points", pos->at);
      return {};
    }
    edge.label = place(settings, Attr::Lp);
    edge.outerLabel = floating ? edge.label : place(settings, Attr::Xlp);
    edge.tailLabel = place(settings, Attr::TailLp);
    edge.headLabel = place(settings, Attr::HeadLp);
    return edge;
  }

  // What it inherits is the place of its parent.
  [[nodiscard]] layout::GivenCluster cluster(model::Settings settings) const {
    settings.inherited = model::kEmptyList;
    const std::optional<std::array<Point, 2>> corners = cornersOf(find(settings, Attr::Bb));
    if (!corners) return {};
    return {united(united(kNoBox, (*corners)[0]), (*corners)[1]), place(settings, Attr::Lp)};
  }

 private:
  [[nodiscard]] const Setting* find(model::Settings settings, Attr key) const {
    const Setting* setting = graph_.find(settings, key);
    return setting != nullptr && !setting->value.empty() ? setting : nullptr;
  }

  std::optional<Point> takePoint(std::string_view& text) const {
    const std::optional<double> x = takeDecimal(text);
    const std::optional<double> y = x && takeComma(text) ? takeDecimal(text) : std::nullopt;
    if (!y || !(std::max(std::abs(*x), std::abs(*y)) * scale_ <= farthest_)) return std::nullopt;
    return Point{*x, *y * upwards_} * scale_;
  }

  [[nodiscard]] std::optional<Point> place(model::Settings settings, Attr key) const {
    const Setting* setting = find(settings, key);
    std::string_view text = setting != nullptr ? setting->value : "";
    return takePoint(text);
  }

  [[nodiscard]] std::optional<std::array<Point, 2>> cornersOf(const Setting* bb) const {
    std::string_view text = bb != nullptr ? bb->value : "";
    const std::optional<Point> first = takePoint(text);
    const std::optional<Point> second = first && takeComma(text) ? takePoint(text) : std::nullopt;
    if (!second) return std::nullopt;
    return std::array{*first, *second};
  }

  // "s,x,y e,x,y x,y x,y ...", where the tips are optional.
  bool readCurve(std::string_view text, layout::GivenEdge& edge) const {
    std::optional<Point> tailTip;
    std::optional<Point> headTip;
    while (!(text = ascii::trimmed(text)).empty()) {
      std::optional<Point>* tip = text.starts_with("s,")   ? &tailTip
                                  : text.starts_with("e,") ? &headTip
                                                           : nullptr;
      if (tip != nullptr) text.remove_prefix(2);
      const std::optional<Point> point = takePoint(text);
      if (!point) return false;
      if (tip != nullptr) {
        *tip = point;
      } else {
        edge.curve.push_back(*point);
      }
    }
    if (edge.curve.size() < 4 || edge.curve.size() % 3 != 1) return false;
    edge.tailTip = tailTip.value_or(edge.curve.front());
    edge.headTip = headTip.value_or(edge.curve.back());
    return true;
  }

  const model::Graph& graph_;
  double farthest_;
  Reporter& reporter_;
  double scale_ = 1;
  double upwards_ = -1;
};

}  // namespace

Positions positionsAskedFor(const model::Graph& graph, std::string_view engine) {
  const Setting* stated = graph.find(graph.root().settings, Attr::Layout);
  if (stated != nullptr && (stated->value.empty() || engine.starts_with("nop"))) stated = nullptr;
  if (stated != nullptr) engine = stated->value;
  if (engine == "dot") return Positions::Ignored;
  if (engine == "nop" || engine == "nop1") return Positions::Nodes;
  if (engine == "nop2") return Positions::All;
  const auto pinned = [&](const model::Node& node) { return isPinned(graph, node); };
  if ((engine == "neato" || engine == "fdp") && graph.nodeCount() > 0 &&
      std::all_of(graph.nodes.begin(), graph.nodes.begin() + graph.nodeCount(), pinned))
    return Positions::Pinned;
  const std::string asked = stated != nullptr ? "the graph asks for layout=" + quoted(engine)
                                              : "the layout engine " + quoted(engine) + " was asked for";
  throw Refusal(asked + ", but sugi draws layered layouts only; layout=dot draws it in layers anyway",
                stated != nullptr ? stated->at : kNowhere);
}

void readPositions(MeasuredGraph& measured, Positions positions, double farthest, Reporter& reporter) {
  const model::Graph& graph = *measured.graph;
  if (graph.find(graph.root().settings, Attr::Splines) == nullptr)
    measured.problem.settings.routing = layout::Routing::Line;  // as in neato
  const PositionReader reader(graph, positions, farthest, reporter);
  layout::Given& given = measured.problem.given.emplace();
  for (int node = 0; node < graph.nodeCount(); ++node)
    given.nodes.push_back(reader.node(graph.nodes[node], positions == Positions::All));
  given.nodes.resize(graph.nodes.size());
  if (positions != Positions::All) return;
  for (int edge = 0; edge < sizeOf(graph.edges); ++edge) {
    const int texts = measured.edges[edge].texts;
    given.edges.push_back(
        reader.edge(graph.edges[edge].settings, texts != kNone && measured.edgeTexts[texts].floating));
  }
  for (const ClusterLook& look : measured.clusters)
    given.clusters.push_back(reader.cluster(graph.subgraphs[look.subgraph].settings));
}

}  // namespace sugi::measure
