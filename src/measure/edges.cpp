#include <bit>

#include "base/ascii.hpp"
#include "measure/arrows.hpp"
#include "measure/steps.hpp"

namespace sugi::measure {
namespace {

constexpr Bounds kWeights{0, 1'000'000};
constexpr Bounds kMinLengths{0, 1'000};
constexpr Bounds kArrowSizes{0, 1'000};
constexpr Bounds kLabelDistances{0, 1'000};
constexpr Bounds kRadii{0, 1'000};
constexpr int kMarksInAStrand = 8;  // the curve of one colour, or a tapered outline

static_assert(kNone == model::NameTable::kAbsent);

// The attributes of one end.
struct EndKeys {
  std::string_view name, labelName;  // in the ids of links
  Attr arrow, clip, cluster, same, label, href, url, tooltip, target;
};

constexpr EndKeys kTailKeys{"-tail",       "-taillabel",      Attr::ArrowTail, Attr::TailClip,
                            Attr::LTail,   Attr::SameTail,    Attr::TailLabel, Attr::TailHref,
                            Attr::TailUrl, Attr::TailTooltip, Attr::TailTarget};
constexpr EndKeys kHeadKeys{"-head",       "-headlabel",      Attr::ArrowHead, Attr::HeadClip,
                            Attr::LHead,   Attr::SameHead,    Attr::HeadLabel, Attr::HeadHref,
                            Attr::HeadUrl, Attr::HeadTooltip, Attr::HeadTarget};

// What edges with the same settings have in common.
struct Pattern {
  model::Settings settings;
  layout::Edge edge;
  bool hasTexts = false;  // these depend on the edge's ends, through escapes
};

std::optional<layout::Compass> findCompass(std::string_view name) {
  constexpr std::string_view kPoints[] = {"_", "n", "ne", "e", "se", "s", "sw", "w", "nw", "c"};
  for (const std::string_view& point : kPoints) {
    if (name == point) return static_cast<layout::Compass>(&point - kPoints);
  }
  return std::nullopt;
}

class EdgeMeasurer {
 public:
  EdgeMeasurer(MeasuredGraph& measured, Values& values, LabelMeasurer& labels, LinkTable& links,
               Budget& budget, const EdgeTargets& targets)
      : measured_(measured),
        graph_(*measured.graph),
        values_(values),
        labels_(labels),
        links_(links),
        budget_(budget),
        targets_(targets),
        patternByList_(graph_.listCount(), kNone) {
    for (int i = 0; targets_.compound && i < sizeOf(measured_.clusters); ++i) {
      clusters_.intern(0, graph_.subgraphs[measured_.clusters[i].subgraph].name, i);
    }
  }

  void readPattern(const model::Edge& stated) {
    const int pattern = measured_.edges.emplace_back().style = patternFor(stated);
    if (patterns_[pattern].hasTexts) budget_.spendOn(stated.settings, stated.at);
  }

  void measure(int index) {
    const model::Edge& stated = graph_.edges[index];
    budget_.turnTo({}, stated.at);
    EdgeLook& look = measured_.edges[index];
    const Pattern& pattern = patterns_[look.style];
    layout::Edge& edge = measured_.problem.edges.emplace_back(pattern.edge);
    attach(edge.tail, stated.tail, stated.tailPort, stated.at);
    attach(edge.head, stated.head, stated.headPort, stated.at);

    // Writers repeat the names of the ends.
    budget_.spendBytes(graph_.nodes[stated.tail].name.size() + graph_.nodes[stated.head].name.size() +
                       stated.tailPort.size() + stated.headPort.size());
    const EdgeStyle& style = measured_.edgeStyles[look.style];
    budget_.spendMarks(std::max(edge.minLength - 1, 0) +
                       (style.tapered ? 1 : style.pen.inks.count - 1) * kMarksInAStrand);
    if (pattern.hasTexts) {
      measureTexts(index, look, edge);
    } else {
      budget_.spendBytes(style.classes.size() + style.comment.size());
      look.id = links_.defaultId("edge", index + 1);
    }
  }

 private:
  // Patterns and styles are numbered alike.
  int patternFor(const model::Edge& edge) {
    int& known = patternByList_[edge.settings.own];
    if (known != kNone && patterns_[known].settings == edge.settings) return known;
    budget_.spendOn(edge.settings, edge.at);
    values_.load(edge.settings);
    measured_.edgeStyles.push_back(readEdgeStyle());
    patterns_.push_back({edge.settings, readLayoutEdge(measured_.edgeStyles.back()), hasTexts()});
    return known = sizeOf(patterns_) - 1;
  }

  [[nodiscard]] bool hasTexts() const {
    return values_.find({Attr::Id, Attr::Label, Attr::XLabel, Attr::HeadLabel, Attr::TailLabel, Attr::Href,
                         Attr::Url, Attr::Tooltip, Attr::EdgeHref, Attr::EdgeUrl, Attr::EdgeTooltip,
                         Attr::HeadHref, Attr::HeadUrl, Attr::HeadTooltip, Attr::TailHref, Attr::TailUrl,
                         Attr::TailTooltip}) != nullptr;
  }

  [[nodiscard]] Arrow readArrow(Attr key, const EdgeStyle& style) const {
    Arrow arrow{{}, 1};
    if (const model::Setting* setting = values_.find(key)) {
      std::string_view rest = setting->value;
      const std::optional<Arrow> named = takeArrow(rest);
      if (named) {
        values_.parser().checkAllRead(*setting, rest);
      } else {
        values_.warn("unknown arrow " + quoted(setting->value) + " is drawn as a normal one", setting->at);
      }
      arrow = named.value_or(arrow);
    }
    setLength(arrow, style.arrowScale, style.pen.width);
    return arrow;
  }

  [[nodiscard]] EdgeStyle readEdgeStyle() const {
    const Style stated = values_.style();
    EdgeStyle style;
    style.visible = !stated.invisible;
    style.tapered = stated.tapered;
    style.decorated = values_.flag(Attr::Decorate);
    style.pen = {values_.inks({Attr::Color}, kBlack), stated.penWidth, stated.dash};
    style.arrowFill = values_.inks({Attr::FillColor});
    style.arrowScale = values_.number(Attr::ArrowSize, kArrowSizes).value_or(1);
    style.classes = values_.text(Attr::Class);
    style.comment = values_.text(Attr::Comment);

    const std::optional<int> direction = values_.choice(Attr::Dir, {"forward", "back", "both", "none"});
    style.direction = direction ? static_cast<Direction>(*direction)
                                : (graph_.directed ? Direction::Forward : Direction::None);
    const bool both = style.direction == Direction::Both;
    if (both || style.direction == Direction::Back) style.tailArrow = readArrow(Attr::ArrowTail, style);
    if (both || style.direction == Direction::Forward) style.headArrow = readArrow(Attr::ArrowHead, style);
    return style;
  }

  layout::End readEnd(const EndKeys& keys, const Arrow& arrow) {
    layout::End end;
    end.arrow = arrow.length;
    end.clip = values_.flag(keys.clip, true);
    if (values_.find(keys.same) != nullptr) end.shared = sharedEnds_.number(0, values_.text(keys.same));
    const model::Setting* cluster = values_.find(keys.cluster);
    if (cluster == nullptr || !targets_.compound) return end;
    end.cluster = clusters_.find(0, cluster->value);
    if (end.cluster == kNone) values_.reject(keys.cluster, "the name of a cluster");
    return end;
  }

  // Of what tells edges apart at a glance. Each part is numbered within the number of those before it.
  int lookNumber(const EdgeStyle& style) {
    std::uint64_t parts = lookParts_.number(std::bit_cast<std::uint64_t>(style.pen.width), {});
    for (const Attr key : {Attr::Color, Attr::Style, Attr::ArrowTail, Attr::ArrowHead}) {
      parts = lookParts_.number(parts, values_.text(key));
    }
    return looks_.number(parts << 8U | static_cast<std::uint8_t>(style.direction), {});
  }

  layout::Edge readLayoutEdge(const EdgeStyle& style) {
    layout::Edge edge;
    edge.tail = readEnd(kTailKeys, style.tailArrow);
    edge.head = readEnd(kHeadKeys, style.headArrow);
    edge.weight = static_cast<int>(values_.number(Attr::Weight, kWeights).value_or(1));
    edge.minLength = static_cast<int>(values_.number(Attr::MinLen, kMinLengths).value_or(1));
    edge.constraint = values_.flag(Attr::Constraint, true);
    edge.visible = style.visible;
    const layout::Settings& settings = measured_.problem.settings;
    if (settings.maxWidth > 0 || settings.concentrate) edge.look = lookNumber(style);
    edge.radius = values_.number(Attr::Radius, kRadii).value_or(0);
    edge.labelAngle = values_.number(Attr::LabelAngle, kAngles);
    edge.labelDistance = values_.number(Attr::LabelDistance, kLabelDistances);
    return edge;
  }

  void attach(layout::End& end, int node, std::string_view port, Offset at) {
    end.node = node;
    const layout::Node& own = measured_.problem.nodes[node];
    if (own.standIn) end.cluster = own.cluster;
    if (!port.empty() && !own.standIn) findPort(end, port, at);
    if (end.cluster == kNone || targets_.nesting.holds(end.cluster, own.cluster)) return;
    const std::string_view cluster = graph_.subgraphs[measured_.clusters[end.cluster].subgraph].name;
    values_.warn("an edge cannot stop at the cluster " + quoted(cluster) + ", which does not hold " +
                     quoted(graph_.nodes[node].name),
                 at);
    end.cluster = kNone;
  }

  // The name of a field wins over that of a compass point.
  void findPort(layout::End& end, std::string_view port, Offset at) {
    end.port = targets_.ports.find(end.node, port);
    if (end.port) return;
    const std::size_t colon = port.rfind(':');
    const std::string_view field = port.substr(0, colon == std::string_view::npos ? 0 : colon);
    const std::optional<layout::Compass> compass = findCompass(port.substr(colon + 1));
    end.compass = compass.value_or(layout::Compass::Any);
    if (!field.empty()) end.port = targets_.ports.find(end.node, field);
    if (compass && (field.empty() || end.port)) return;
    if (!compass && !end.port) end.compass = findCompass(field).value_or(end.compass);
    values_.warn("node " + quoted(graph_.nodes[end.node].name) + " has no port " + quoted(port), at);
  }

  [[nodiscard]] LabelOwner endLabelOwner(LabelOwner owner) const {
    if (values_.find(Attr::LabelFontName) != nullptr) owner.typeface.name = values_.text(Attr::LabelFontName);
    owner.typeface.size = values_.number(Attr::LabelFontSize, kFontSizes).value_or(owner.typeface.size);
    owner.ink = values_.inks({Attr::LabelFontColor}, {owner.ink, 1}).first;
    return owner;
  }

  // A part of the edge falls back on the edge's link, and with that on its tooltip.
  [[nodiscard]] LinkSettings linkOfPart(Attr href, Attr url, Attr tooltip, Attr target) const {
    const model::Setting* address = values_.find({href, url, Attr::Href, Attr::Url});
    return {address, address != nullptr ? values_.find({tooltip, Attr::Tooltip}) : values_.find(tooltip),
            values_.find({target, Attr::Target})};
  }

  LinkedLabel linkedLabel(Attr key, LabelOwner owner, const LinkSettings& link, std::string_view part) {
    owner.link = &link;
    LinkedLabel result{labels_.measure(values_.find(key), owner)};
    if (!isEmpty(result.label.size) && (link.href != nullptr || link.tooltip != nullptr)) {
      result.link = links_.add(link, owner.subject, links_.partId(owner.id, part), result.label);
    }
    return result;
  }

  // Returns the link round the end itself.
  int measureEnd(const EndKeys& keys, const LabelOwner& owner, LinkedLabel& label) {
    const LinkSettings link = linkOfPart(keys.href, keys.url, keys.tooltip, keys.target);
    if (values_.find(keys.label) != nullptr) {
      label = linkedLabel(keys.label, endLabelOwner(owner), link, keys.labelName);
    }
    if (values_.find({keys.href, keys.url, keys.tooltip}) == nullptr) return kNone;
    return links_.add(link, owner.subject, links_.partId(owner.id, keys.name), label.label);
  }

  void measureTexts(int index, EdgeLook& look, layout::Edge& edge) {
    const model::Edge& stated = graph_.edges[index];
    budget_.turnTo(stated.settings, stated.at);
    values_.load(stated.settings);
    const Subject subject{graph_.root().name, nullptr, &stated, values_.text(Attr::Label)};
    look.id = links_.readIdentity(values_, subject, "edge", index + 1).id;
    look.texts = sizeOf(measured_.edgeTexts);
    EdgeTexts& texts = measured_.edgeTexts.emplace_back();

    LabelOwner owner = readLabelOwner(values_, subject, look.id);
    owner.wrapping = readWrapping(values_);
    const LinkSettings labelLink =
        linkOfPart(Attr::LabelHref, Attr::LabelUrl, Attr::LabelTooltip, Attr::LabelTarget);
    texts.label = linkedLabel(Attr::Label, owner, labelLink, "-label");
    texts.outerLabel = linkedLabel(Attr::XLabel, owner, labelLink, "-xlabel");
    texts.tailLink = measureEnd(kTailKeys, owner, texts.tailLabel);
    texts.headLink = measureEnd(kHeadKeys, owner, texts.headLabel);
    LinkSettings link = linkOfPart(Attr::EdgeHref, Attr::EdgeUrl, Attr::EdgeTooltip, Attr::EdgeTarget);
    link.tooltip = values_.find({Attr::EdgeTooltip, Attr::Tooltip});
    texts.link = links_.add(link, subject, look.id, texts.label.label);

    texts.floating = isEmpty(texts.outerLabel.label.size) && values_.flag(Attr::LabelFloat);
    if (!texts.floating) edge.label = texts.label.label.size;
    edge.outerLabel = (texts.floating ? texts.label : texts.outerLabel).label.size;
    edge.tail.label = texts.tailLabel.label.size;
    edge.head.label = texts.headLabel.label.size;
  }

  MeasuredGraph& measured_;
  const model::Graph& graph_;
  Values& values_;
  LabelMeasurer& labels_;
  LinkTable& links_;
  Budget& budget_;
  const EdgeTargets& targets_;
  std::vector<Pattern> patterns_;
  std::vector<int> patternByList_;  // the latest for each list of own settings
  model::NameTable clusters_;
  model::NameTable sharedEnds_;
  model::NameTable lookParts_;
  model::NameTable looks_;
};

}  // namespace

void measureEdges(MeasuredGraph& measured, Values values, LabelMeasurer& labels, LinkTable& links,
                  Budget& budget, const EdgeTargets& targets) {
  const std::vector<model::Edge>& edges = measured.graph->edges;
  measured.edges.reserve(edges.size());
  measured.problem.edges.reserve(edges.size());
  EdgeMeasurer measurer(measured, values, labels, links, budget, targets);
  const auto turnTo = [&](const model::Edge& edge) {
    values.reporter().setSubject("edge", measured.graph->nodes[edge.tail].name,
                                 measured.graph->nodes[edge.head].name);
  };
  for (const model::Edge& edge : edges) {
    turnTo(edge);
    measurer.readPattern(edge);
  }
  for (int edge = 0; edge < sizeOf(edges); ++edge) {
    turnTo(edges[edge]);
    measurer.measure(edge);
  }
  values.reporter().setSubject({});
}

}  // namespace sugi::measure
