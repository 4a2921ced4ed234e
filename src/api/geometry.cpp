#include "api/geometry.hpp"

#include "api/directions.hpp"
#include "base/utf8.hpp"
#include "render/frame.hpp"

namespace sugi {
namespace {

// Finds lines and columns in constant time, also in a text that is one long line.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text) : text_(text), marks_(text.size() / kStride + 1) {
    for (std::size_t mark = 1; mark < marks_.size(); ++mark) marks_[mark] = from(mark - 1, mark * kStride);
  }

  [[nodiscard]] SourceRange rangeOf(model::Statement statement) const {
    if (statement.start == kNowhere) return {};
    const Place start = from(statement.start / kStride, statement.start);
    const Place end = from(statement.end / kStride, statement.end);
    return {start.line, start.column, end.line, end.column};
  }

 private:
  static constexpr std::size_t kStride = 64;

  struct Place {
    int line = 1;
    int column = 1;
  };

  [[nodiscard]] Place from(std::size_t mark, std::size_t end) const {
    Place place = marks_[mark];
    for (std::size_t at = mark * kStride; at < end; ++at) {
      if (text_[at] == '\n') {
        place = {place.line + 1, 1};
      } else if (!utf8::isContinuation(text_[at])) {
        ++place.column;
      }
    }
    return place;
  }

  std::string_view text_;
  std::vector<Place> marks_;  // of every kStride-th byte
};

Transform transformOf(const render::Frame& frame) {
  const Point origin = frame.place({});
  const double scale = frame.scale();
  if (frame.page.rotated) return {0, -scale, scale, 0, origin.x, origin.y};
  return {scale, 0, 0, scale, origin.x, origin.y};
}

void describeNode(const measure::MeasuredGraph& measured, const scene::Node& placed,
                  const measure::Label& label, Geometry::Node& node) {
  node.name = placed.name;
  node.box = placed.box;
  node.outerLabel = placed.outerLabel;
  node.cluster = placed.cluster;
  for (const measure::Piece& piece : slice(measured.pieces, label.pieces)) {
    if (piece.kind != measure::PieceKind::Field && piece.kind != measure::PieceKind::Cell) continue;
    Geometry::Field& field = node.fields.emplace_back();
    if (piece.item != kNone) field.port = measured.portNames[piece.item];
    field.box = moved(piece.box, centre(placed.box));
  }
}

void describeEdge(const scene::Scene& scene, const scene::Edge& placed, Geometry::Edge& edge) {
  const std::span<const Point> curve = scene.pointsOf(placed.curve);
  edge.tail = placed.tail;
  edge.head = placed.head;
  edge.curve.assign(curve.begin(), curve.end());
  if (!curve.empty()) {
    edge.tailTip = placed.tailTip.value_or(curve.front());
    edge.headTip = placed.headTip.value_or(curve.back());
  }
  edge.label = placed.label;
  edge.outerLabel = placed.outerLabel;
  edge.tailLabel = placed.tailLabel;
  edge.headLabel = placed.headLabel;
}

Geometry::Object& objectOf(Geometry& geometry, const scene::Group& group) {
  if (group.kind == scene::GroupKind::Node) return geometry.nodes[group.object];
  if (group.kind == scene::GroupKind::Edge) return geometry.edges[group.object];
  return geometry.clusters[group.object];
}

template <class Part, class Test>
const Part* firstOf(const std::vector<Part>& parts, Test test) {
  const auto found = std::find_if(parts.begin(), parts.end(), test);
  return found != parts.end() ? &*found : nullptr;
}

}  // namespace

Geometry api::geometryOf(const measure::MeasuredGraph& measured, const scene::Scene& scene,
                         layout::Direction direction) {
  const model::Graph& graph = *measured.graph;
  const LineIndex lines(graph.source->text);
  const render::Frame frame = render::pixelFrame(scene.page);
  Geometry made{scene.page.size,
                publicDirection(direction),
                {static_cast<double>(frame.columns()), static_cast<double>(frame.rows())},
                transformOf(frame),
                std::vector<Geometry::Node>(scene.nodes.size()),
                std::vector<Geometry::Edge>(scene.edges.size()),
                std::vector<Geometry::Cluster>(scene.clusters.size())};
  for (std::size_t at = 0; at < made.nodes.size(); ++at) {
    describeNode(measured, scene.nodes[at], measured.nodes[at].label, made.nodes[at]);
    made.nodes[at].source = lines.rangeOf(graph.nodes[at].statement);
  }
  for (std::size_t at = 0; at < made.edges.size(); ++at) {
    describeEdge(scene, scene.edges[at], made.edges[at]);
    made.edges[at].source = lines.rangeOf(graph.edges[at].statement);
  }
  for (std::size_t at = 0; at < made.clusters.size(); ++at) {
    const scene::Cluster& placed = scene.clusters[at];
    Geometry::Cluster& cluster = made.clusters[at];
    cluster.name = placed.name;
    cluster.parent = placed.parent;
    cluster.source = lines.rangeOf(graph.subgraphs[placed.subgraph].statement);
    if (!placed.drawn) continue;
    cluster.box = placed.box;
    cluster.title = placed.label;
  }
  int painted = 0;
  for (const scene::Group& group : std::span(scene.groups).subspan(1)) {
    Geometry::Object& object = objectOf(made, group);
    object.id = group.id;
    if (group.visible) object.order = painted++;
  }
  return made;
}

const Geometry::Node* Geometry::node(std::string_view name) const {
  return firstOf(nodes, [&](const Node& one) { return one.name == name; });
}

const Geometry::Edge* Geometry::edge(std::string_view tail, std::string_view head) const {
  return firstOf(
      edges, [&](const Edge& one) { return nodes[one.tail].name == tail && nodes[one.head].name == head; });
}

const Geometry::Cluster* Geometry::cluster(std::string_view name) const {
  return firstOf(clusters, [&](const Cluster& one) { return one.name == name; });
}

}  // namespace sugi
