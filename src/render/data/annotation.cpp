#include "render/data/annotation.hpp"

namespace sugi::render::data {

using scene::GroupKind;

namespace {

int xdotVersionOf(const DataInput& input, Reporter& reporter) {
  if (input.xdotVersion != 0) return input.xdotVersion;
  const model::Setting* stated = input.graph.find(input.graph.root().settings, model::Attr::XdotVersion);
  if (stated == nullptr || stated->value.empty()) return kLatestXdot;
  const std::string_view text = stated->value;
  if (text.size() == 3 && text >= "1.2" && text <= "1.7") return text.back() - '0';
  reporter.warn("xdotversion " + quoted(text) + " is not one of 1.2 to 1.7, so 1.7 is written", stated->at);
  return kLatestXdot;
}

}  // namespace

Annotation::Annotation(const DataInput& input, Detail detail, Syntax syntax, const Context& context)
    : scene_(input.scene), detail_(detail), syntax_(syntax), cancellation_(context.cancellation) {
  if (detail == Detail::Stated) return;
  if (detail == Detail::Drawing && syntax == Syntax::Xdot) version_ = xdotVersionOf(input, context.reporter);
  const scene::Scene& scene = *scene_;
  axes_ = {scene.page.size.height, input.yDown};
  clusterOf_.assign(input.graph.subgraphs.size(), kNone);
  for (std::size_t at = 0; at < scene.clusters.size(); ++at)
    clusterOf_[scene.clusters[at].subgraph] = static_cast<int>(at);
  const std::size_t counts[] = {1, scene.clusters.size(), scene.nodes.size(), scene.edges.size()};
  for (std::size_t kind = 0; kind < std::size(counts); ++kind) groupOf_[kind].assign(counts[kind], kNone);
  for (std::size_t at = 0; at < scene.groups.size(); ++at) {
    const scene::Group& group = scene.groups[at];
    groupOf_[static_cast<int>(group.kind)][group.object] = static_cast<int>(at);
  }
}

Buffer& Annotation::field(std::string_view name) {
  if (fields_.empty()) values_.truncate(0);
  fields_.push_back({name, values_.size()});
  return values_;
}

void Annotation::addPosition(std::string_view name, const Box& label) {
  if (width(label) > 0 || height(label) > 0) field(name) << axes_(centre(label));
}

void Annotation::writeBox(Point topLeft, Point bottomRight) {
  values_ << axes_({topLeft.x, bottomRight.y}) << ',' << axes_({bottomRight.x, topLeft.y});
}

void Annotation::finish(int group, Attributes& list) {
  for (std::size_t part = 0; detail_ == Detail::Drawing && group != kNone && part < std::size(kDrawings);
       ++part) {
    const auto named = static_cast<scene::Part>(static_cast<std::size_t>(scene::Part::Body) + part);
    writeOperations(field(kDrawings[part]), syntax_, *scene_, scene_->groups[group], named, axes_, version_);
  }
  constexpr std::size_t kBytesPerStep = 8;
  cancellation_.count(static_cast<std::int64_t>(values_.size() / kBytesPerStep));
  for (std::size_t end = values_.size(); !fields_.empty(); fields_.pop_back()) {
    const Field& last = fields_.back();
    if (end > last.start) set(list, {last.name, values_.view().substr(last.start, end - last.start)});
    end = last.start;
  }
}

void Annotation::addToGraph(int graph, Attributes& list) {
  if (detail_ == Detail::Stated) return;
  const int cluster = clusterOf_[graph];
  const bool isRoot = graph == 0;
  if (!isRoot && (cluster == kNone || !scene_->clusters[cluster].drawn)) return;
  const Box box =
      isRoot ? Box{0, 0, scene_->page.size.width, scene_->page.size.height} : scene_->clusters[cluster].box;
  const Box label = isRoot ? scene_->label : scene_->clusters[cluster].label;
  field("bb");
  writeBox({box.left, box.top}, {box.right, box.bottom});
  addPosition("lp", label);
  if (width(label) > 0 || height(label) > 0) {
    field("lwidth") << Fixed{width(label) / kPointsPerInch, 2};
    field("lheight") << Fixed{height(label) / kPointsPerInch, 2};
  }
  if (isRoot && detail_ == Detail::Drawing) field("xdotversion") << "1." << version_;
  finish(isRoot ? 0 : groupOf_[static_cast<int>(GroupKind::Cluster)][cluster], list);
}

void Annotation::addToNode(int node, Attributes& list) {
  if (detail_ == Detail::Stated) return;
  const scene::Node& placed = scene_->nodes[node];
  field("pos") << axes_(centre(placed.box));
  field("width") << inches(width(placed.box));
  field("height") << inches(height(placed.box));
  addPosition("xlp", placed.outerLabel);
  field("rects");
  const std::span<const Point> corners = scene_->pointsOf(placed.fields);
  for (std::size_t at = 0; at + 1 < corners.size(); at += 2) {
    if (at > 0) values_ << ' ';
    writeBox(corners[at], corners[at + 1]);
  }
  if (placed.vertices.count > 0) {
    field("vertices");
    for (const Point vertex : scene_->pointsOf(placed.vertices))
      values_ << inches(vertex.x) << ' ' << inches(axes_.yDown ? vertex.y : -vertex.y) << ' ';
    values_.truncate(values_.size() - 1);
  }
  finish(groupOf_[static_cast<int>(GroupKind::Node)][node], list);
}

void Annotation::addToEdge(int edge, Attributes& list) {
  if (detail_ == Detail::Stated) return;
  const scene::Edge& routed = scene_->edges[edge];
  if (routed.curve.count > 0) {
    field("pos");
    if (routed.tailTip) values_ << "s," << axes_(*routed.tailTip) << ' ';
    if (routed.headTip) values_ << "e," << axes_(*routed.headTip) << ' ';
    for (const Point point : scene_->pointsOf(routed.curve)) values_ << axes_(point) << ' ';
    values_.truncate(values_.size() - 1);
  }
  addPosition("lp", routed.label);
  addPosition("xlp", routed.outerLabel);
  addPosition("tail_lp", routed.tailLabel);
  addPosition("head_lp", routed.headLabel);
  finish(groupOf_[static_cast<int>(GroupKind::Edge)][edge], list);
}

}  // namespace sugi::render::data
