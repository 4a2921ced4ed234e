#include "model/builder.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

#include "base/utf8.hpp"
#include "model/literal.hpp"
#include "model/stand_ins.hpp"

namespace sugi::model {
namespace {

// Edges between the same nodes with the same value of this attribute are one edge.
constexpr std::string_view kEdgeKey = "key";

// Using a subgraph as an edge's end costs a visit to each member, even where it makes no edge.
constexpr std::int64_t kVisitsPerEdge = 8;

// Adding to a list copies it, which is quadratic for one that grows without end. So in a merged list, each
// value beyond a length that no real graph has counts several times.
constexpr std::int64_t kLongList = 128;
constexpr std::int64_t kLongListWeight = 16;

[[noreturn]] void refuse(std::int64_t limit, std::string_view things, std::string_view field, Offset at) {
  throw Refusal(beyondLimit(limit, things, field), at);
}

}  // namespace

Builder::Builder(std::shared_ptr<const Source> source, const Presets& presets) : presets_(presets) {
  graph_.source = std::move(source);
}

void Builder::start(const Header& header) {
  graph_.directed = header.directed;
  graph_.strict = header.strict;
  Subgraph& root = graph_.subgraphs.emplace_back();
  root.name = header.name;
  root.at = header.at;
  scopes_.emplace_back();
  for (std::size_t target = 0; target < kTargetCount; ++target) {
    const ListId list = listOf(presets_.attributes[target]);
    set(static_cast<Target>(target), kRoot, list);
    if (presets_.override) overrides_[target] = list;
  }
}

void Builder::expect(std::size_t sourceBytes) {
  // Typical of generated graphs. The cap is for texts that hold many.
  const std::size_t bytes = std::min<std::size_t>(sourceBytes, 1 << 18);
  graph_.listed.reserve(16 + bytes / 32);
  graph_.listBounds.reserve(8 + bytes / 128);
  graph_.nodes.reserve(8 + bytes / 192);
  lastSubgraph_.reserve(graph_.nodes.capacity());
  graph_.edges.reserve(8 + bytes / 96);
}

std::string_view Builder::keep(std::string_view text) {
  return utf8::isValid(text) ? graph_.arena.keep(text) : graph_.arena.keep(utf8::repaired(text));
}

ListId Builder::endList() {
  const std::size_t first = graph_.listBounds.back();
  if (graph_.listed.size() == first) return kEmptyList;
  checkStored(std::ssize(graph_.listed));
  dropSuperseded(first);
  graph_.listBounds.push_back(static_cast<std::uint32_t>(graph_.listed.size()));
  return static_cast<ListId>(graph_.listCount() - 1);
}

void Builder::checkStored(std::int64_t values) const {
  const std::int64_t limit = presets_.limits.attributes;
  if (values > limit) refuse(limit, "attribute values", "attributes", graph_.listed.back().at);
}

void Builder::dropSuperseded(std::size_t first) {
  std::vector<Setting>& listed = graph_.listed;
  std::bitset<kAttrCount> known;
  NameTable unknown;
  std::size_t kept = listed.size();
  for (std::size_t i = listed.size(); i-- > first;) {
    const Setting& setting = listed[i];
    if (setting.key == Attr::Unknown) {
      if (unknown.intern(0, setting.name, static_cast<int>(i)) != static_cast<int>(i)) continue;
      keyedEdges_ |= setting.name == kEdgeKey;
    } else {
      if (known[static_cast<std::size_t>(setting.key)]) continue;
      known[static_cast<std::size_t>(setting.key)] = true;
    }
    if (--kept != i) listed[kept] = setting;
  }
  portsAsAttributes_ |=
      known[static_cast<std::size_t>(Attr::TailPort)] || known[static_cast<std::size_t>(Attr::HeadPort)];
  listed.erase(listed.begin() + static_cast<std::ptrdiff_t>(first),
               listed.begin() + static_cast<std::ptrdiff_t>(kept));
}

ListId Builder::listOf(std::span<const Attribute> attributes) {
  for (const Attribute& attribute : attributes) {
    const std::string_view name = keep(attribute.name);
    const bool escape = attribute.literal && !attribute.html;
    add(name, escape ? keep(escapedFor(name, attribute.value)) : keep(attribute.value), attribute.html,
        kNowhere);
  }
  return endList();
}

ListId Builder::merged(ListId earlier, ListId later) {
  if (earlier == kEmptyList || earlier == later) return later;
  if (later == kEmptyList) return earlier;
  for (const ListId list : {earlier, later}) {
    for (std::uint32_t i = graph_.listBounds[list]; i < graph_.listBounds[list + 1]; ++i) {
      graph_.listed.push_back(graph_.listed[i]);
    }
  }
  const std::int64_t length = std::max(std::ssize(graph_.list(earlier)), std::ssize(graph_.list(later)));
  if (length > kLongList) checkStored(longListWork_ += (length - kLongList) * kLongListWeight);
  return endList();
}

int Builder::subgraph(std::string_view name, int parent, Offset at) {
  const Limits& limits = presets_.limits;
  const int fresh = static_cast<int>(graph_.subgraphs.size());
  const int found = name.empty() ? fresh : subgraphNames_.intern(parent, name, fresh);
  if (found != fresh) return found;
  if (fresh > limits.subgraphs) refuse(limits.subgraphs, "subgraphs", "subgraphs", at);
  if (scopes_[parent].depth >= limits.nesting) refuse(limits.nesting, "nested subgraphs", "nesting", at);

  Scope scope = scopeOf(parent);
  scope.node.madeFrom = {scope.node.inForce, kEmptyList};
  scope.edge.madeFrom = {scope.edge.inForce, kEmptyList};
  ++scope.depth;
  scopes_.push_back(scope);

  const Settings outer = graph_.subgraphs[parent].settings;
  graph_.subgraphs[parent].children.push_back(fresh);
  Subgraph& made = graph_.subgraphs.emplace_back();
  made.name = name;
  made.parent = parent;
  made.settings.inherited = merged(outer.inherited, outer.own);
  made.nodesBefore = static_cast<int>(graph_.nodes.size());
  made.at = at;
  return fresh;
}

int Builder::node(std::string_view name, int subgraph, Offset at) {
  const int fresh = static_cast<int>(graph_.nodes.size());
  const int node = nodeNames_.intern(0, name, fresh);
  if (node == fresh) {
    if (fresh >= presets_.limits.nodes) refuse(presets_.limits.nodes, "nodes", "nodes", at);
    graph_.nodes.push_back({name, {scopeOf(subgraph).node.inForce, kEmptyList}, at});
    lastSubgraph_.push_back(kRoot);
    declared_.push_back(false);
  }
  if (subgraph != kRoot && std::exchange(lastSubgraph_[node], subgraph) != subgraph) {
    graph_.subgraphs[subgraph].nodes.push_back(node);
  }
  return node;
}

void Builder::set(Target target, int subgraph, ListId list) {
  if (list == kEmptyList) return;
  Subgraph& scope = graph_.subgraphs[subgraph];
  ListId& changed = target == Target::Graph  ? scope.settings.own
                    : target == Target::Node ? scope.nodeDefaults
                                             : scope.edgeDefaults;
  if (subgraph == kRoot) list = merged(list, overrides_[static_cast<std::size_t>(target)]);
  changed = merged(changed, list);
  if (target != Target::Graph) ++defaultsVersion_;
}

void Builder::setNode(int node, ListId list) {
  declared_[node] = true;
  graph_.nodes[node].settings.own = merged(graph_.nodes[node].settings.own, list);
}

Statement::Tells Builder::tellingOf(ListId list) const {
  if (list == kEmptyList) return Statement::Tells::Object;
  return graph_.find(list, Attr::Label) != nullptr ? Statement::Tells::Label : Statement::Tells::Attributes;
}

void Builder::labelWithLiteralNames() {
  for (int index = 0; index < std::ssize(graph_.nodes); ++index) {
    const Node& node = graph_.nodes[index];
    if (node.name.find_first_of("\\;") == std::string_view::npos) continue;
    if (graph_.find(node.settings, Attr::Label) != nullptr) continue;
    add("label", keep(escapedFor("label", node.name)), false, kNowhere);
    setNode(index, endList());
  }
}

// A subgraph that is opened again sees the defaults that its ancestors have set in the meantime.
const Builder::Scope& Builder::scopeOf(int subgraph) {
  if (scopes_[subgraph].checkedAt == defaultsVersion_) return scopes_[subgraph];
  for (int stale = subgraph; stale != kNoParent && scopes_[stale].checkedAt != defaultsVersion_;
       stale = graph_.subgraphs[stale].parent) {
    pending_.push_back(stale);
  }
  for (; !pending_.empty(); pending_.pop_back()) {
    const Subgraph& stale = graph_.subgraphs[pending_.back()];
    const Scope outer = stale.parent == kNoParent ? Scope{} : scopes_[stale.parent];
    Scope& scope = scopes_[pending_.back()];
    refresh(scope.node, {outer.node.inForce, stale.nodeDefaults});
    refresh(scope.edge, {outer.edge.inForce, stale.edgeDefaults});
    scope.checkedAt = defaultsVersion_;
  }
  return scopes_[subgraph];
}

void Builder::refresh(Defaults& defaults, Settings from) {
  if (defaults.madeFrom != from) defaults = {merged(from.inherited, from.own), from};
}

void Builder::appendMembers(int subgraph, std::vector<EdgeEnd>& ends) {
  const auto first = static_cast<std::ptrdiff_t>(ends.size());
  for (pending_.push_back(subgraph); !pending_.empty();) {
    const Subgraph& visited = graph_.subgraphs[pending_.back()];
    pending_.pop_back();
    pending_.insert(pending_.end(), visited.children.begin(), visited.children.end());
    for (const int node : visited.nodes) ends.push_back({node});
    membersVisited_ += 1 + static_cast<std::int64_t>(visited.nodes.size());
  }
  if (membersVisited_ / kVisitsPerEdge > presets_.limits.edges) {
    refuse(presets_.limits.edges, "edges", "edges", graph_.subgraphs[subgraph].at);
  }
  std::stable_sort(ends.begin() + first, ends.end(), [](EdgeEnd a, EdgeEnd b) { return a.node < b.node; });
  ends.erase(
      std::unique(ends.begin() + first, ends.end(), [](EdgeEnd a, EdgeEnd b) { return a.node == b.node; }),
      ends.end());
}

void Builder::connect(std::span<const EdgeEnd> tails, std::span<const EdgeEnd> heads, int subgraph,
                      ListId list, Offset at, Statement statement) {
  countEdges(std::ssize(tails), std::ssize(heads), at);
  const Settings settings{scopeOf(subgraph).edge.inForce, list};
  for (const EdgeEnd& tail : tails) {
    for (const EdgeEnd& head : heads) {
      const int edge = addEdge(tail, head, subgraph, settings, at);
      graph_.edges[edge].statement.consider(statement);
    }
  }
}

void Builder::countEdges(std::int64_t tails, std::int64_t heads, Offset at) {
  const Limits& limits = presets_.limits;
  if (tails > 1 && heads > 1 && (impliedEdges_ += tails * heads) > limits.impliedEdges) {
    refuse(limits.impliedEdges, "edges between sets of nodes", "impliedEdges", at);
  }
  if ((statedEdges_ += tails * heads) > limits.edges) refuse(limits.edges, "edges", "edges", at);
}

int Builder::addEdge(EdgeEnd tail, EdgeEnd head, int subgraph, Settings settings, Offset at) {
  int index = earlierEdge(tail.node, head.node, settings.own);
  if (index == NameTable::kAbsent) {
    index = static_cast<int>(graph_.edges.size());
    graph_.edges.push_back({tail.node, head.node, settings, subgraph, at, {}, {}});
  } else {
    Edge& repeated = graph_.edges[index];
    repeated.settings.own = merged(repeated.settings.own, settings.own);
    if (repeated.tail != tail.node) std::swap(tail, head);
    settings.inherited = kEmptyList;
  }
  setPort(graph_.edges[index].tailPort, Attr::TailPort, tail.port, settings);
  setPort(graph_.edges[index].headPort, Attr::HeadPort, head.port, settings);
  return index;
}

// The edge that a new one would repeat. If there is none, the new one is noted under the next index.
int Builder::earlierEdge(int tail, int head, ListId list) {
  std::string_view key;
  if (!graph_.strict) {
    if (!keyedEdges_) return NameTable::kAbsent;
    for (const Setting& setting : graph_.list(list)) {
      if (setting.name == kEdgeKey) key = setting.value;
    }
    if (key.empty()) return NameTable::kAbsent;
  }
  if (!graph_.directed && head < tail) std::swap(tail, head);
  const int fresh = static_cast<int>(graph_.edges.size());
  const int found = edgeKeys_.intern(static_cast<std::uint64_t>(tail) << 32 | head, key, fresh);
  return found == fresh ? NameTable::kAbsent : found;
}

// The edge's own attribute wins over the port after the node's name, and that over a default.
void Builder::setPort(std::string_view& port, Attr key, std::string_view written, Settings settings) const {
  if (!written.empty()) port = written;
  if (!portsAsAttributes_) return;
  const Setting* given = written.empty() ? graph_.find(settings, key) : graph_.find(settings.own, key);
  if (given != nullptr) port = given->value;
}

Graph Builder::finish() && {
  std::fill(lastSubgraph_.begin(), lastSubgraph_.end(), kRoot);
  for (int index = 1; index < std::ssize(graph_.subgraphs); ++index) {
    std::erase_if(graph_.subgraphs[index].nodes,
                  [&](int node) { return std::exchange(lastSubgraph_[node], index) == index; });
  }
  findStandIns(graph_, declared_);
  return std::move(graph_);
}

}  // namespace sugi::model
