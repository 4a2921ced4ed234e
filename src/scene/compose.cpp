#include "scene/compose.hpp"

#include <numeric>

#include "scene/concessions.hpp"
#include "scene/edges.hpp"
#include "scene/figures.hpp"
#include "scene/labels.hpp"
#include "scene/theme.hpp"

namespace sugi::scene {
namespace {

using measure::Form;
using measure::OutputOrder;

double scaleToFit(const measure::GraphLook& look, const Box& padded) {
  if (isEmpty(look.fitTo) || width(padded) <= 0 || height(padded) <= 0) return 1;
  const double scale = std::min(look.fitTo.width / width(padded), look.fitTo.height / height(padded));
  return scale < 1 || look.enlarge ? scale : 1;
}

// dot's order: by tail, then by head, then as declared. Two counting sorts give it.
std::vector<int> edgesInDrawingOrder(const Scene& scene) {
  std::vector<int> order(scene.edges.size());
  std::vector<int> sorted(order.size());
  std::iota(order.begin(), order.end(), 0);
  for (int Edge::*end : {&Edge::head, &Edge::tail}) {
    std::vector<int> starts(scene.nodes.size() + 1);
    for (const Edge& edge : scene.edges) ++starts[edge.*end + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const int edge : order) sorted[starts[scene.edges[edge].*end]++] = edge;
    order.swap(sorted);
  }
  return order;
}

class Composer {
 public:
  Composer(const measure::MeasuredGraph& measured, const layout::Result& result, Scene& scene,
           Cancellation& cancellation)
      : measured_(measured),
        result_(result),
        scene_(scene),
        cancellation_(cancellation),
        builder_(measured, scene, cancellation) {}

  void compose() {
    reserve();
    layOutPage();
    for (Point& point : scene_.points) point = point + origin_;
    for (int i = 0; i < sizeOf(measured_.clusters); ++i) placeCluster(i);
    for (int i = 0; i < sizeOf(measured_.nodes); ++i) placeNode(i);
    for (int i = 0; i < sizeOf(measured_.edges); ++i) placeEdge(i);

    addGroup(GroupKind::Graph, 0, measured_.look.identity, true, [this] { drawGraph(); });
    for (int i = 0; i < sizeOf(measured_.clusters); ++i) {
      const measure::ClusterLook& look = measured_.clusters[i];
      if (scene_.clusters[i].drawn)
        addGroup(GroupKind::Cluster, i, look.identity, look.visible, [&] { drawCluster(i); });
    }
    addNodesAndEdges();
  }

 private:
  void reserve() {
    const std::size_t nodes = measured_.nodes.size();
    const std::size_t edges = measured_.edges.size();
    const std::size_t objects = 1 + measured_.clusters.size() + nodes + edges;
    scene_.nodes.reserve(nodes);
    scene_.edges.reserve(edges);
    scene_.groups.reserve(objects);
    scene_.marks.reserve(objects + edges + measured_.pieces.size() + 2 * measured_.links.size());
    scene_.points.reserve(scene_.points.size() + 2 * nodes + 4 * edges + 2 * measured_.pieces.size());
    scene_.texts.reserve(measured_.runs.size());
    scene_.links.reserve(measured_.links.size());
  }

  // The graph's label adds a band above or below the layout.
  void layOutPage() {
    const measure::GraphLook& look = measured_.look;
    Page& page = scene_.page;
    page = {result_.size, look.pad, 1, look.rotated, look.dpi, look.margin};
    const Size text = look.label.size;
    if (!isEmpty(text)) {
      const Size band{text.width + 2 * measure::kLabelMargin.width,
                      text.height + 2 * measure::kLabelMargin.height};
      page.size = {std::max(page.size.width, band.width), page.size.height + band.height};
      origin_ = {(page.size.width - result_.size.width) / 2, look.labelAtTop ? band.height : 0};
      const double side = static_cast<int>(look.labelAlign) - 1;
      scene_.label = boxAround({(page.size.width + side * (page.size.width - band.width)) / 2,
                                look.labelAtTop ? band.height / 2 : page.size.height - band.height / 2},
                               text);
    }
    page.scale = scaleToFit(look, page.paddedBox());
  }

  [[nodiscard]] Box labelBox(const measure::Label& label, Point middle) const {
    return isEmpty(label.size) ? Box{} : boxAround(middle + origin_, label.size);
  }

  void placeCluster(int index) {
    const measure::ClusterLook& look = measured_.clusters[index];
    const layout::PlacedCluster& placed = result_.clusters[index];
    scene_.clusters.push_back({measured_.graph->subgraphs[look.subgraph].name, look.subgraph,
                               measured_.problem.clusters[index].parent, placed.drawn,
                               moved(placed.box, origin_), labelBox(look.label, placed.title)});
  }

  void placeNode(int index) {
    const measure::NodeLook& look = measured_.nodes[index];
    const Point middle = result_.nodes[index].centre + origin_;
    cancellation_.count();
    Node& node = scene_.nodes.emplace_back();
    node.name = measured_.graph->nodes[index].name;
    const Size room = measured_.problem.nodes[index].size;
    node.box =
        boxAround(middle, {room.width - look.captionRoom.width, room.height - look.captionRoom.height});
    node.cluster = measured_.problem.nodes[index].cluster;
    node.standIn = measured_.problem.nodes[index].standIn;
    if (node.standIn) node.box = scene_.clusters[node.cluster].box;
    node.outerLabel = labelBox(look.outerLabel, result_.nodes[index].outerLabel);
    if (look.listedSamples > 0) node.vertices = addVertices(builder_, look.figure, look.listedSamples);
    if (look.figure.form != Form::Record) return;
    builder_.begin();
    for (const measure::Piece& piece : slice(measured_.pieces, look.label.pieces)) {
      const Box box = moved(piece.box, middle);
      if (piece.kind == measure::PieceKind::Field)
        builder_.add({{box.left, box.top}, {box.right, box.bottom}});
    }
    node.fields = builder_.added();
  }

  void placeEdge(int index) {
    const measure::EdgeLook& look = measured_.edges[index];
    const measure::EdgeStyle& style = measured_.edgeStyles[look.style];
    const layout::RoutedEdge& routed = result_.edges[index];
    const model::Edge& stated = measured_.graph->edges[index];
    cancellation_.count();
    Edge& edge = scene_.edges.emplace_back();
    edge.tail = stated.tail;
    edge.head = stated.head;
    edge.tailPort = stated.tailPort;
    edge.headPort = stated.headPort;
    edge.curve = {routed.firstPoint, routed.pointCount};
    if (edge.curve.count > 0 && style.tailArrow.count > 0) edge.tailTip = routed.tailTip + origin_;
    if (edge.curve.count > 0 && style.headArrow.count > 0) edge.headTip = routed.headTip + origin_;
    if (look.texts == kNone) return;

    const measure::EdgeTexts& texts = measured_.edgeTexts[look.texts];
    edge.label = labelBox(texts.label.label, texts.floating ? routed.outerLabel : routed.label);
    edge.outerLabel = labelBox(texts.outerLabel.label, routed.outerLabel);
    edge.tailLabel = labelBox(texts.tailLabel.label, routed.tailLabel);
    edge.headLabel = labelBox(texts.headLabel.label, routed.headLabel);
  }

  template <typename Draw>
  void addGroup(GroupKind kind, int object, const measure::Identity& identity, bool visible,
                const Draw& draw) {
    const int first = sizeOf(scene_.marks);
    builder_.part = Part::Body;
    if (visible) draw();
    scene_.groups.push_back({kind,
                             visible,
                             object,
                             {first, sizeOf(scene_.marks) - first},
                             identity.id,
                             identity.classes,
                             identity.comment});
  }

  // For each edge, the words that it runs behind; empty if there are none at all. A label without words only
  // keeps a place, for a program that reads the edges back from the picture and draws its own.
  [[nodiscard]] std::vector<std::vector<Box>> coversOfEdges() const {
    std::vector<std::vector<Box>> covers(result_.covers.empty() ? 0 : measured_.edges.size());
    for (const layout::Cover& cover : result_.covers) {
      const auto add = [&](const measure::Label& label, const Box& box) {
        if (measured_.hasWords(label)) covers[cover.edge].push_back(grown(box, 1));
      };
      if (cover.kind == layout::LabelKind::Title) {
        const measure::ClusterLook& look = measured_.clusters[cover.owner];
        if (look.visible) add(look.label, scene_.clusters[cover.owner].label);
        continue;
      }
      const measure::EdgeTexts& texts = measured_.edgeTexts[measured_.edges[cover.owner].texts];
      const Edge& owner = scene_.edges[cover.owner];
      if (cover.kind == layout::LabelKind::Tail) {
        add(texts.tailLabel.label, owner.tailLabel);
      } else if (cover.kind == layout::LabelKind::Head) {
        add(texts.headLabel.label, owner.headLabel);
      } else if (cover.kind == layout::LabelKind::Main || texts.floating) {
        add(texts.label.label, owner.label);
      } else {
        add(texts.outerLabel.label, owner.outerLabel);
      }
    }
    return covers;
  }

  void addNodesAndEdges() {
    const OutputOrder order = measured_.look.order;
    std::vector<bool> added(measured_.nodes.size());
    const auto addNode = [&](int index) {
      if (added[index] || scene_.nodes[index].standIn) return;
      added[index] = true;
      const measure::NodeLook& look = measured_.nodes[index];
      addGroup(GroupKind::Node, index, look.identity, look.visible, [&] { drawNode(index); });
    };
    int nextNode = 0;
    const auto addNodesBefore = [&](int end) {
      while (nextNode < end) addNode(nextNode++);
    };

    const std::vector<std::vector<Box>> covers = coversOfEdges();
    if (order == OutputOrder::NodesFirst) addNodesBefore(sizeOf(measured_.nodes));
    for (const int index : edgesInDrawingOrder(scene_)) {
      if (order == OutputOrder::BreadthFirst) {
        addNodesBefore(scene_.edges[index].tail + 1);
        addNode(scene_.edges[index].head);
      }
      const measure::EdgeLook& look = measured_.edges[index];
      const measure::EdgeStyle& style = measured_.edgeStyles[look.style];
      addGroup(GroupKind::Edge, index, {look.id, style.classes, style.comment},
               style.visible && look.selected,
               [&] { drawEdge(builder_, index, covers.empty() ? std::span<const Box>() : covers[index]); });
    }
    addNodesBefore(sizeOf(measured_.nodes));
  }

  void drawGraph() {
    const measure::GraphLook& look = measured_.look;
    const Box box = scene_.page.paddedBox();
    const int opened = builder_.openLink(look.link, box);
    builder_.part = Part::Background;
    scene_.page.background = builder_.paint(look.background, box);
    if (scene_.page.background != kNone) builder_.rectangle(box, {scene_.page.background});
    builder_.part = Part::Label;
    drawLabel(builder_, look.label, centre(scene_.label));
    builder_.closeLink(opened);
  }

  // Between a swimlane's title and its steps.
  void drawHeaderRule(const layout::PlacedCluster& lane, const measure::Pen& pen) {
    if (lane.header == 0) return;
    const Box box = moved(lane.box, origin_);
    const layout::Axis flow = axisOf(lane.start);
    const double level = borderOf(box, lane.start) - signOf(lane.start) * lane.header;
    const layout::Interval across = extent(box, other(flow));
    builder_.polyline({pointAt(flow, level, across.low), pointAt(flow, level, across.high)},
                      builder_.brush(pen));
  }

  void drawCluster(int index) {
    const measure::ClusterLook& look = measured_.clusters[index];
    const Cluster& cluster = scene_.clusters[index];
    const int opened = builder_.openLink(look.link, cluster.box);
    drawBox(builder_, cluster.box, look.rounded, look.fill, look.pen);
    if (look.pen.inks.count > 0) drawHeaderRule(result_.clusters[index], look.pen);
    builder_.part = Part::Label;
    drawLabel(builder_, look.label, centre(cluster.label));
    builder_.closeLink(opened);
  }

  int openNodeLink(int index) {
    const measure::NodeLook& look = measured_.nodes[index];
    const layout::Node& outline = measured_.problem.nodes[index];
    const Box& box = scene_.nodes[index].box;
    if (look.link == kNone || outline.outline == layout::Outline::Box)
      return builder_.openLink(look.link, box);
    if (outline.outline == layout::Outline::Ellipse) {
      const int opened = builder_.openLink(look.link, Region::Ellipse,
                                           builder_.keep({centre(box), {width(box) / 2, height(box) / 2}}));
      scene_.links[opened].samples = look.samples;
      return opened;
    }
    builder_.begin();
    for (const Point corner : slice(measured_.problem.corners, {outline.firstCorner, outline.cornerCount}))
      builder_.add(corner + centre(box));
    return builder_.openLink(look.link, Region::Polygon, builder_.added());
  }

  void drawNode(int index) {
    const measure::NodeLook& look = measured_.nodes[index];
    const Point middle = result_.nodes[index].centre + origin_;
    const int opened = openNodeLink(index);
    drawFigure(builder_, look.figure, middle, look.fill, look.pen);
    if (look.figure.form == Form::Record) drawDividers(builder_, look.label, middle, look.pen);
    builder_.part = Part::Label;
    drawLabel(builder_, look.label, middle);
    builder_.closeLink(opened);
    drawLabel(builder_, look.outerLabel, centre(scene_.nodes[index].outerLabel));
  }

  const measure::MeasuredGraph& measured_;
  const layout::Result& result_;
  Scene& scene_;
  Cancellation& cancellation_;
  Builder builder_;
  Point origin_;  // of the layout
};

// Packing only aims at the ratio.
bool missesRatio(const layout::Settings& settings, Size size) {
  constexpr double kTolerance = 0.1;
  const double wanted = size.width * settings.aspect;
  return wanted > 0 && !settings.packing.enabled && std::abs(size.height - wanted) > wanted * kTolerance;
}

void checkWidthLimit(const measure::MeasuredGraph& measured, const layout::Result& result, const Scene& scene,
                     Reporter& reporter) {
  const layout::Settings& settings = measured.problem.settings;
  if (settings.maxWidth <= 0) return;
  const auto warn = [&](model::Attr key, const std::string& message) {
    const model::Setting* setting = measured.graph->find(measured.graph->root().settings, key);
    reporter.warn(message, setting != nullptr ? setting->at : kNowhere);
  };
  if (result.tooWide || width(scene.label) > settings.maxWidth) {
    const auto drawn = static_cast<std::int64_t>(std::ceil(width(scene.page.paddedBox())));
    warn(model::Attr::MaxWidth,
         "maxwidth cannot be met: the narrowest drawing found is " + std::to_string(drawn) + " points wide");
  } else if (missesRatio(settings, result.size)) {
    warn(model::Attr::Ratio, "ratio is not met; where the two conflict, maxwidth comes first");
  }
}

}  // namespace

Scene compose(const measure::MeasuredGraph& measured, layout::Result result, Reporter& reporter,
              Cancellation cancellation) {
  Scene scene;
  scene.name = measured.graph->root().name;
  scene.directed = measured.graph->directed;
  scene.svg = measured.look.svg;
  scene.fonts = measured.fonts;
  scene.fontSet = measured.fontSet;
  scene.points = std::move(result.points);
  Composer(measured, result, scene, cancellation).compose();
  if (scene.svg.theme != Theme::Light) applyDarkTheme(scene, cancellation);
  warnOfConcessions(measured, result, reporter);
  checkWidthLimit(measured, result, scene, reporter);
  return scene;
}

}  // namespace sugi::scene
