#include "render/svg/accessibility.hpp"

#include "base/bounds.hpp"
#include "base/utf8.hpp"
#include "render/xml.hpp"

namespace sugi::render::svg {
namespace {

bool isBlank(std::string_view text) { return text.find_first_not_of(' ') == std::string_view::npos; }

// A mention is repeated for every neighbour, so it is kept short.
std::string shortened(std::string text) {
  constexpr std::size_t kLongestMention = 100;
  if (text.size() <= kLongestMention) return text;
  std::size_t end = kLongestMention;
  while (end > 0 && utf8::isContinuation(text[end])) --end;
  text.resize(end);
  return text += "…";
}

// Whether two runs are parts of one line, with nothing between them.
bool adjoin(const scene::TextRun& left, const scene::TextRun& right) {
  constexpr double kSlack = 1.5;
  constexpr double kScriptShift = 7;
  return std::abs(left.left() + left.width - right.left()) < kSlack &&
         std::abs(left.at.y - right.at.y) < kScriptShift;
}

void writeLabel(Buffer& out, std::string_view name) {
  out << " aria-label=\"" << Xml{name, XmlSpelling::Exact} << '"';
}

}  // namespace

Accessibility::Accessibility(const scene::Scene& scene, Cancellation& cancellation)
    : scene_(scene),
      nodeMentions_(scene.nodes.size()),
      edgeMentions_(scene.edges.size()),
      clusterMentions_(scene.clusters.size()),
      ties_(scene.nodes.size()) {
  for (const scene::Group& group : scene.groups) {
    cancellation.count(kStepsPerElement + group.marks.count);
    if (!group.visible) continue;
    if (group.kind == scene::GroupKind::Cluster) clusterMentions_[group.object] = mentionOf(group);
    if (group.kind == scene::GroupKind::Node) {
      nodeMentions_[group.object] = mentionOf(group);
      ++visibleNodes_;
    }
    if (group.kind == scene::GroupKind::Edge) {
      edgeMentions_[group.object] = mentionOf(group);
      ++visibleEdges_;
      tie(group.object);
    }
  }
  for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].standIn) nodeMentions_[node] = clusterMentions_[scene.nodes[node].cluster];
  }
}

// As the arrowheads show it, which `dir=back` sets against the order of tail and head.
Accessibility::Relation Accessibility::relationOf(const scene::Edge& edge) const {
  if (edge.tailTip.has_value() == edge.headTip.has_value()) {
    return scene_.directed && edge.curve.count == 0 ? Relation::PointsTo : Relation::ConnectedTo;
  }
  return edge.headTip ? Relation::PointsTo : Relation::PointedToBy;
}

void Accessibility::tie(int edge) {
  const scene::Edge& ends = scene_.edges[edge];
  const Relation relation = relationOf(ends);
  Relation inverse = relation;
  if (relation == Relation::PointsTo) inverse = Relation::PointedToBy;
  if (relation == Relation::PointedToBy) inverse = Relation::PointsTo;
  ties_[ends.tail].push_back({edge, ends.head, relation});
  if (ends.head != ends.tail || inverse != relation) ties_[ends.head].push_back({edge, ends.tail, inverse});
}

// The heading is what comes before the first rule or cell border: the name of a class, without its members.
std::string Accessibility::wordsOf(std::span<const scene::Mark> marks, bool headingOnly) const {
  std::string words;
  const scene::TextRun* previous = nullptr;
  for (const scene::Mark& mark : marks) {
    if (mark.kind < scene::MarkKind::Text && headingOnly && !words.empty()) break;
    if (mark.kind != scene::MarkKind::Text) continue;
    const scene::TextRun& run = scene_.texts[mark.item];
    if (isBlank(run.text)) continue;
    if (previous != nullptr && !adjoin(*previous, run)) words += ' ';
    words += run.text;
    previous = &run;
  }
  return words;
}

// Of a record, the marks up to the end of the first field with text; of anything else, all.
std::span<const scene::Mark> Accessibility::firstFieldOf(const scene::Group& group) const {
  const std::span<const scene::Mark> marks = scene_.marksOf(group);
  if (group.kind != scene::GroupKind::Node) return marks;
  const std::span<const Point> corners = scene_.pointsOf(scene_.nodes[group.object].fields);
  std::optional<Box> field;
  for (std::size_t at = 0; at < marks.size() && !corners.empty(); ++at) {
    if (marks[at].kind != scene::MarkKind::Text || isBlank(scene_.texts[marks[at].item].text)) continue;
    const Point place = scene_.texts[marks[at].item].at;
    if (field && !contains(*field, place)) return marks.first(at);
    for (std::size_t corner = 0; !field && corner + 1 < corners.size(); corner += 2) {
      const Box box = spanned(corners[corner], corners[corner + 1]);
      if (contains(box, place)) field = box;
    }
    if (!field) break;
  }
  return marks;
}

std::string Accessibility::mentionOf(const scene::Group& group) const {
  const bool isNode = group.kind == scene::GroupKind::Node;
  std::string words = wordsOf(firstFieldOf(group), isNode);
  for (const scene::Mark& mark : scene_.marksOf(group)) {
    if (!words.empty()) break;
    if (mark.kind == scene::MarkKind::OpenLink && !isBlank(scene_.links[mark.item].tooltip)) {
      words = scene_.links[mark.item].tooltip;
    }
  }
  if (words.empty() && isNode) words = scene_.nodes[group.object].name;
  if (isNode && isBlank(words)) words = "Node";
  return shortened(std::move(words));
}

std::string Accessibility::listOf(int node, Relation relation, std::string_view lead) const {
  std::string list;
  for (const Tie& tie : ties_[node]) {
    if (tie.relation != relation || nodeMentions_[tie.other].empty()) continue;
    list += list.empty() ? lead : ", ";
    list += tie.other == node ? "itself" : std::string_view(nodeMentions_[tie.other]);
    if (!edgeMentions_[tie.edge].empty()) list.append(" (").append(edgeMentions_[tie.edge]).append(")");
  }
  return list;
}

std::string Accessibility::nameOf(const scene::Group& group) const {
  std::string words = wordsOf(scene_.marksOf(group), false);
  if (group.kind == scene::GroupKind::Graph) {
    if (!words.empty()) return words;
    return std::string(isBlank(scene_.name) ? "Graph" : scene_.name);
  }
  if (group.kind == scene::GroupKind::Cluster) return words.empty() ? "Cluster" : words;
  if (group.kind == scene::GroupKind::Node) return words.empty() ? nodeMentions_[group.object] : words;
  const scene::Edge& edge = scene_.edges[group.object];
  const Relation relation = relationOf(edge);
  const bool backwards = relation == Relation::PointedToBy;
  std::string name = nodeMentions_[backwards ? edge.head : edge.tail];
  name.append(relation == Relation::ConnectedTo ? " and " : " to ")
      .append(nodeMentions_[backwards ? edge.tail : edge.head]);
  return words.empty() ? name : name.append(": ").append(words);
}

void Accessibility::nameDocument(Buffer& out) const {
  writeLabel(out << " role=\"graphics-document\"", nameOf(scene_.groups.front()));
}

void Accessibility::nameContent(Buffer& out) const {
  out << " role=\"group\" aria-label=\"" << visibleNodes_ << (visibleNodes_ == 1 ? " node, " : " nodes, ");
  out << visibleEdges_ << (visibleEdges_ == 1 ? " edge\"" : " edges\"");
}

void Accessibility::nameGroup(Buffer& out, const scene::Group& group, bool hasLinks) const {
  // The nodes tell of their edges, and a frame without a title tells nothing.
  const bool silent = group.kind == scene::GroupKind::Edge ||
                      (group.kind == scene::GroupKind::Cluster && clusterMentions_[group.object].empty());
  if (silent && !hasLinks) {
    out << " aria-hidden=\"true\"";
    return;
  }
  std::string name = nameOf(group);
  if (group.kind == scene::GroupKind::Node) {
    name += listOf(group.object, Relation::PointsTo, "; points to ");
    name += listOf(group.object, Relation::ConnectedTo, "; connected to ");
  }
  // The content of an image is hidden, and links must not be.
  writeLabel(out << (hasLinks ? " role=\"group\"" : " role=\"img\""), name);
}

void Accessibility::describeGroup(Buffer& out, const scene::Group& group) const {
  std::string description = group.kind == scene::GroupKind::Edge ? "Edge" : "Cluster";
  if (group.kind == scene::GroupKind::Node) {
    description = "Node";
    const int cluster = scene_.nodes[group.object].cluster;
    if (cluster != kNone && !clusterMentions_[cluster].empty())
      description.append(" in ").append(clusterMentions_[cluster]);
    description += listOf(group.object, Relation::PointedToBy, "; pointed to by ");
  }
  out << "<desc>" << Xml{description, XmlSpelling::Exact} << "</desc>";
}

void Accessibility::nameLink(Buffer& out, const scene::Group& group,
                             std::span<const scene::Mark> marks) const {
  const int link = marks.front().item;
  std::size_t end = 1;
  while (end < marks.size() && (marks[end].kind != scene::MarkKind::CloseLink || marks[end].item != link))
    ++end;
  const bool inNode = group.kind == scene::GroupKind::Node;
  std::string name = inNode && scene_.links[link].id == group.id ? "" : wordsOf(marks.first(end), true);
  if (name.empty()) name = inNode ? nodeMentions_[group.object] : shortened(nameOf(group));
  writeLabel(out << " role=\"link\"", name);  // checkers know a link only by href, not by xlink:href
}

}  // namespace sugi::render::svg
