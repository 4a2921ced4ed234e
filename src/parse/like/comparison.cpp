#include "parse/like/comparison.hpp"

#include <algorithm>
#include <utility>

#include "base/bounds.hpp"
#include "parse/like/coordinates.hpp"

namespace sugi::parse {
namespace {

using model::Attr;
using model::Owner;

constexpr double kInch = 72;

// An attribute that is not listed here counts as shaping the layout, which errs on the safe side.
bool shapesLayout(Attr key, Owner owner) {
  using enum Attr;
  constexpr Attr kNeutral[] = {Accessible, Charset, Class,       ColorScheme,   Comment,
                               Compact,    Dpi,     EmbedImages, GradientAngle, Highlight,
                               Id,         Layout,  OutputOrder, Pos,           Resolution,
                               StyleSheet, Theme,   Vertices,    XdotVersion};
  // The data formats replace a node's, so its size itself must be compared.
  if (key == Width || key == Height) return owner != Owner::Node;
  const model::AttrInfo& info = model::infoOf(key);
  if (key == Color) return owner == Owner::Edge;  // only edges of one colour run as a bundle
  const auto endsName = [&](std::string_view end) { return info.name.ends_with(end); };
  constexpr std::string_view kPaintAndLinks[] = {"color", "URL", "href", "target", "tooltip"};
  return info.support == model::Support::Honoured && std::ranges::none_of(kPaintAndLinks, endsName) &&
         std::ranges::find(kNeutral, key) == std::end(kNeutral);
}

// Others only group statements or hand defaults down.
bool isHeeded(std::string_view name, const AttributeValues& values) {
  const auto isSet = [&](Attr key) { return !values[key].empty(); };
  return ascii::startsWith(name, "cluster") || isSet(Attr::Cluster) || isSet(Attr::Rank) ||
         isSet(Attr::Ordering);
}

// JSON gives an anonymous subgraph a name such as "%3".
std::string_view statedName(std::string_view name) { return name.starts_with('%') ? "" : name; }

// The same for any order of the nodes. Each is scrambled as in SplitMix64 (Steele, Lea and Flood 2014).
std::uint64_t keyOf(std::span<const int> nodes) {
  std::uint64_t key = 0;
  for (const int node : nodes) {
    std::uint64_t mixed = (static_cast<std::uint64_t>(node) + 1) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30U) * 0xbf58476d1ce4e5b9U;
    key += (mixed ^ mixed >> 27U) * 0x94d049bb133111ebU;
  }
  return key;
}

// Visits the subgraphs that layout heeds, with their attributes and all their nodes.
class SubgraphWalk {
 public:
  SubgraphWalk(const model::Graph& graph, Cancellation& cancellation)
      : graph_(graph), cancellation_(cancellation), lastSeenIn_(graph.nodes.size()) {}

  bool next() {
    while (++index < std::ssize(graph_.subgraphs)) {
      cancellation_.count();
      values.assign(graph_, graph_.subgraphs[index].settings);
      if (!isHeeded(graph_.subgraphs[index].name, values)) continue;
      gatherNodes();
      return true;
    }
    return false;
  }

  int index = model::kRoot;
  AttributeValues values;
  std::vector<int> nodes;

 private:
  void gatherNodes() {
    nodes.clear();
    for (std::vector<int> waiting{index}; !waiting.empty();) {
      const model::Subgraph& subgraph = graph_.subgraphs[waiting.back()];
      waiting.pop_back();
      cancellation_.count(1 + std::ssize(subgraph.nodes));
      for (const int child : subgraph.children) waiting.push_back(child);
      for (const int node : subgraph.nodes) {
        if (std::exchange(lastSeenIn_[node], index) != index) nodes.push_back(node);
      }
    }
  }

  const model::Graph& graph_;
  Cancellation& cancellation_;
  std::vector<int> lastSeenIn_;
};

}  // namespace

void AttributeValues::set(Attr key, std::string_view value) {
  if (key == Attr::Unknown) return;
  values_[static_cast<std::size_t>(key)] = value;
  keys_.push_back(key);
}

void AttributeValues::assign(const model::Graph& graph, model::Settings settings) {
  clear();
  for (const model::Setting& setting : graph.list(settings.inherited)) set(setting.key, setting.value);
  set(Attr::Bb, {});  // a parent's box is not its child's
  for (const model::Setting& setting : graph.list(settings.own)) set(setting.key, setting.value);
}

void AttributeValues::assign(const model::Graph& graph, const model::Edge& edge) {
  assign(graph, edge.settings);
  set(Attr::TailPort, edge.tailPort);
  set(Attr::HeadPort, edge.headPort);
}

void AttributeValues::clear() {
  for (const Attr key : keys_) values_[static_cast<std::size_t>(key)] = {};
  keys_.clear();
}

Comparison::Comparison(const model::Graph& graph, Cancellation& cancellation)
    : graph_(graph), cancellation_(cancellation) {}

void Comparison::compare(const AttributeValues& earlier, Owner owner) {
  const auto valueOf = [&](const AttributeValues& values, Attr key) {
    return owner == Owner::Node && key == Attr::Label && values[key] == "\\N" ? "" : values[key];
  };
  for (const std::span<const Attr> keys : {earlier.keys(), current_.keys()}) {
    for (const Attr key : keys) {
      cancellation_.count();
      if (valueOf(earlier, key) != valueOf(current_, key) && shapesLayout(key, owner)) same_ = false;
    }
  }
}

std::optional<Point> Comparison::pointAt(std::string_view text) const {
  const auto numbers = readCoordinates<2>(text);
  if (!numbers) return std::nullopt;
  return fromTopLeft({(*numbers)[0], (*numbers)[1]}, bounds_);
}

DrawnObject Comparison::read(const AttributeValues& values) const {
  DrawnObject object;
  if (const auto bb = readCoordinates<4>(values[Attr::Bb]))
    object.box =
        spanned(fromTopLeft({(*bb)[0], (*bb)[1]}, bounds_), fromTopLeft({(*bb)[2], (*bb)[3]}, bounds_));
  const auto length = [&](Attr key) {
    return kInch * readCoordinates<1>(values[key]).value_or(std::array{0.0})[0];
  };
  object.size = {length(Attr::Width), length(Attr::Height)};
  object.label = pointAt(values[Attr::Lp]);
  object.outerLabel = pointAt(values[Attr::Xlp]);
  object.tailLabel = pointAt(values[Attr::TailLp]);
  object.headLabel = pointAt(values[Attr::HeadLp]);
  for (std::string_view pos = values[Attr::Pos]; pos.starts_with("s,") || pos.starts_with("e,");) {
    const std::string_view tip = ascii::takeUntil(pos, " ");
    (tip[0] == 's' ? object.tailTip : object.headTip) = pointAt(tip.substr(2));
  }
  return object;
}

void Comparison::addRoot(const AttributeValues& values) {
  const auto bb = readCoordinates<4>(values[Attr::Bb]);
  if (!bb || !drawing_.subgraphs.empty()) return;
  bounds_ = *bb;
  drawing_.size = {std::abs(bounds_[2] - bounds_[0]), std::abs(bounds_[3] - bounds_[1])};
  drawing_.subgraphs.resize(graph_.subgraphs.size());
  current_.assign(graph_, graph_.root().settings);
  same_ = true;
  compare(values, Owner::Graph);
  for (SubgraphWalk walk(graph_, cancellation_); same_ && walk.next(); ++unmatchedSubgraphs_)
    subgraphs_.intern(keyOf(walk.nodes), statedName(graph_.subgraphs[walk.index].name), walk.index);
}

void Comparison::addSubgraph(std::string_view name, std::span<const int> nodes,
                             const AttributeValues& values) {
  if (!same_ || !isHeeded(name, values)) return;
  const int subgraph = subgraphs_.find(keyOf(nodes), statedName(name));
  same_ = subgraph != model::NameTable::kAbsent;
  if (!same_) return;
  --unmatchedSubgraphs_;
  current_.assign(graph_, graph_.subgraphs[subgraph].settings);
  compare(values, Owner::Subgraph);
  drawing_.subgraphs[subgraph] = read(values);
}

void Comparison::addNode(std::string_view name, const AttributeValues& values) {
  const std::size_t node = drawing_.nodes.size();
  same_ = same_ && node < graph_.nodes.size() && graph_.nodes[node].name == name;
  if (!same_) return;
  current_.assign(graph_, graph_.nodes[node].settings);
  compare(values, Owner::Node);
  drawing_.nodes.push_back(read(values));
}

void Comparison::addEdge(int tail, int head, const AttributeValues& values) {
  const std::size_t edge = drawing_.edges.size();
  same_ = same_ && edge < graph_.edges.size() && graph_.edges[edge].tail == tail &&
          graph_.edges[edge].head == head;
  if (!same_) return;
  current_.assign(graph_, graph_.edges[edge]);
  compare(values, Owner::Edge);
  drawing_.edges.push_back(read(values));
}

void Comparison::addGraph(const model::Graph& earlier) {
  if (earlier.nodes.size() != graph_.nodes.size() || earlier.edges.size() != graph_.edges.size()) return;
  AttributeValues values;
  values.assign(earlier, earlier.root().settings);
  addRoot(values);
  for (SubgraphWalk walk(earlier, cancellation_); same_ && walk.next();)
    addSubgraph(earlier.subgraphs[walk.index].name, walk.nodes, walk.values);
  for (std::size_t at = 0; same_ && std::cmp_less(at, earlier.nodeCount()); ++at) {
    values.assign(earlier, earlier.nodes[at].settings);
    addNode(earlier.nodes[at].name, values);
  }
  for (std::size_t at = earlier.nodeCount(); same_ && at < earlier.nodes.size(); ++at)
    same_ = earlier.nodes[at].name == graph_.nodes[at].name;
  for (std::size_t at = 0; same_ && at < earlier.edges.size(); ++at) {
    values.assign(earlier, earlier.edges[at]);
    addEdge(earlier.edges[at].tail, earlier.edges[at].head, values);
  }
}

std::optional<WholeDrawing> Comparison::finish() && {
  if (!same_ || unmatchedSubgraphs_ != 0 || std::ssize(drawing_.nodes) != graph_.nodeCount() ||
      drawing_.edges.size() != graph_.edges.size())
    return std::nullopt;
  return std::move(drawing_);
}

}  // namespace sugi::parse
