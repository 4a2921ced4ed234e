#include "includes/graph/queries.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "includes/graph/adjacency.hpp"
#include "includes/paths.hpp"

namespace sugi::includes {
namespace {

using Edge = IncludeGraph::Edge;
using Node = IncludeGraph::Node;
using Marks = std::vector<char>;

constexpr int kUnreached = -1;

int countOf(const IncludeGraph& graph) { return static_cast<int>(graph.nodes.size()); }

void keepEdges(IncludeGraph& graph, const Marks& kept) {
  size_t count = 0;
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    if (kept[i]) graph.edges[count++] = graph.edges[i];
  }
  graph.edges.resize(count);
}

void keepNodes(IncludeGraph& graph, const Marks& kept) {
  std::vector<int> moved(graph.nodes.size());
  int count = 0;
  for (int i = 0; i < countOf(graph); ++i) {
    moved[i] = count;
    if (kept[i]) graph.nodes[count++] = graph.nodes[i];
  }
  graph.nodes.resize(count);
  std::erase_if(graph.edges, [&](const Edge& edge) { return !kept[edge.from] || !kept[edge.to]; });
  for (Edge& edge : graph.edges) {
    edge.from = moved[edge.from];
    edge.to = moved[edge.to];
  }
}

// Breadth first. Adds to `order` and `distance` what they do not hold yet.
void spread(const Adjacency& adjacency, const std::vector<int>& seeds, std::vector<int>& order,
            std::vector<int>& distance) {
  size_t at = order.size();
  const auto reach = [&](int node, int steps) {
    if (distance[node] != kUnreached) return;
    distance[node] = steps;
    order.push_back(node);
  };
  for (const int seed : seeds) reach(seed, 0);
  for (; at < order.size(); ++at) {
    const int node = order[at];
    for (const Adjacency::Step step : adjacency.from(node)) reach(step.node, distance[node] + 1);
  }
}

Marks reachable(const Adjacency& adjacency, const std::vector<int>& seeds) {
  std::vector<int> order;
  std::vector<int> distance(adjacency.size(), kUnreached);
  spread(adjacency, seeds, order, distance);
  Marks marks(adjacency.size());
  for (const int node : order) marks[node] = true;
  return marks;
}

std::vector<int> startsOf(const IncludeGraph& graph) {
  std::vector<int> starts;
  for (int i = 0; i < countOf(graph); ++i) {
    if (graph.nodes[i].start) starts.push_back(i);
  }
  return starts;
}

// As -MM does, with all that only they lead to.
void dropSystemHeaders(IncludeGraph& graph, const std::vector<int>& spared) {
  Marks kept;
  for (const Node& node : graph.nodes) kept.push_back(!node.system || node.start);
  for (const int node : spared) kept[node] = true;
  keepNodes(graph, kept);
  std::erase_if(graph.edges, [](const Edge& edge) { return edge.bySystem; });
  const std::vector<int> starts = startsOf(graph);
  if (!starts.empty()) keepNodes(graph, reachable(Adjacency(graph, graph.upward), starts));
}

void keepPathsTo(IncludeGraph& graph, const std::vector<int>& goals) {
  Marks isGoal(graph.nodes.size());
  for (const int goal : goals) isGoal[goal] = true;
  const std::vector<int> starts = startsOf(graph);
  // A path neither goes on from its goal nor returns to its start.
  std::erase_if(graph.edges, [&](const Edge& edge) {
    const int near = graph.upward ? edge.to : edge.from;
    const int far = graph.upward ? edge.from : edge.to;
    return near == far || (goals.size() == 1 && isGoal[near]) || (starts.size() == 1 && far == starts[0]);
  });
  Marks kept = reachable(Adjacency(graph, !graph.upward), goals);
  if (!starts.empty()) {
    const Marks fromStart = reachable(Adjacency(graph, graph.upward), starts);
    for (size_t i = 0; i < kept.size(); ++i) kept[i] = kept[i] && fromStart[i];
  }
  keepNodes(graph, kept);
}

// The folder of `path`, cut to so many levels. Empty for a file that lies in the root.
std::string_view leadingFolders(std::string_view path, int levels) {
  if (isAbsolute(path)) return path.substr(0, folderOf(path).size());
  size_t end = 0;
  for (std::string_view rest = path; rest.starts_with("../"); rest.remove_prefix(3)) ++levels;
  for (size_t slash = path.find('/'); slash != std::string_view::npos && levels-- > 0;
       slash = path.find('/', slash + 1)) {
    end = slash;
  }
  return path.substr(0, end);
}

void mergeFolders(IncludeGraph& graph, int levels) {
  std::vector<Node> merged;
  std::vector<int> moved;
  std::map<std::tuple<bool, bool, std::string_view>, int> indices;
  for (Node node : graph.nodes) {
    const std::string_view folder = leadingFolders(node.path, node.system ? 1 : levels);
    if (!folder.empty()) node = {folder, folder, node.start, node.system, true, false, node.outside};
    const auto [at, isNew] =
        indices.emplace(std::tuple(node.system, node.outside, node.path), static_cast<int>(merged.size()));
    if (isNew) merged.push_back(node);
    merged[at->second].start = merged[at->second].start || node.start;
    moved.push_back(at->second);
  }
  graph.nodes = std::move(merged);
  for (Edge& edge : graph.edges) {
    edge.from = moved[edge.from];
    edge.to = moved[edge.to];
    if (graph.nodes[edge.from].folder || graph.nodes[edge.to].folder) edge.repeats.clear();
  }
  std::erase_if(graph.edges,
                [&](const Edge& edge) { return edge.from == edge.to && graph.nodes[edge.from].folder; });
  mergeParallelEdges(graph);
}

void markCycles(IncludeGraph& graph) {
  const std::vector<int> component = strongComponents(Adjacency(graph, false));
  for (Edge& edge : graph.edges) edge.cyclic = component[edge.from] == component[edge.to];
}

// A graph without a start begins at the files that nothing includes.
std::vector<int> entriesOf(const IncludeGraph& graph) {
  std::vector<int> entries = startsOf(graph);
  if (!entries.empty()) return entries;
  const Adjacency inward(graph, !graph.upward);
  for (int i = 0; i < countOf(graph); ++i) {
    if (inward.from(i).empty()) entries.push_back(i);
  }
  return entries;
}

void cutShort(IncludeGraph& graph, int depth, int maxNodes) {
  const Adjacency onward(graph, graph.upward);
  std::vector<int> order;
  std::vector<int> distance(graph.nodes.size(), kUnreached);
  spread(onward, entriesOf(graph), order, distance);
  for (int i = 0; i < countOf(graph); ++i) {
    if (distance[i] == kUnreached) spread(onward, {i}, order, distance);  // a cycle that nothing leads into
  }
  if (depth > 0) std::erase_if(order, [&](int node) { return distance[node] > depth; });
  if (maxNodes > 0 && order.size() > static_cast<size_t>(maxNodes)) order.resize(maxNodes);

  Marks kept(graph.nodes.size());
  for (const int node : order) kept[node] = true;
  for (const int node : order) {
    for (const Adjacency::Step step : onward.from(node))
      graph.nodes[node].cut = graph.nodes[node].cut || !kept[step.node];
  }
  keepNodes(graph, kept);
}

// The edges of cycles all stay.
void dropImpliedEdges(IncludeGraph& graph) {
  Marks kept = digraph::impliedEdges(endsOf(graph), strongComponents(Adjacency(graph, false)));
  for (char& mark : kept) mark = !mark;
  keepEdges(graph, kept);
}

}  // namespace

void mergeParallelEdges(IncludeGraph& graph) {
  std::unordered_map<uint64_t, size_t> firsts(graph.edges.size());
  Marks kept;
  for (const Edge& edge : graph.edges) {
    const auto [at, isNew] =
        firsts.try_emplace(static_cast<uint64_t>(edge.from) * graph.nodes.size() + edge.to, kept.size());
    kept.push_back(isNew);
    if (isNew) continue;
    Edge& first = graph.edges[at->second];
    const bool bySystem = first.bySystem && edge.bySystem;
    std::vector<int> repeats = std::move(first.repeats);
    repeats.insert(repeats.end(), edge.repeats.begin(), edge.repeats.end());
    if (edge.when < first.when) first = edge;
    first.bySystem = bySystem;
    first.repeats = std::move(repeats);
  }
  keepEdges(graph, kept);
  for (Edge& edge : graph.edges) {
    std::sort(edge.repeats.begin(), edge.repeats.end());
    edge.repeats.erase(std::unique(edge.repeats.begin(), edge.repeats.end()), edge.repeats.end());
    std::erase(edge.repeats, edge.line);
  }
}

// Depth first, as a reader meets them.
IncludeGraph reachedFrom(const IncludeGraph& graph, const Adjacency& steps, int start, bool upward) {
  IncludeGraph part{.nodes = {graph.nodes[start]}, .upward = upward};
  part.nodes[0].start = true;
  std::unordered_map<int, int> indices = {{start, 0}};
  std::vector<Adjacency::Step> pending(steps.from(start).rbegin(), steps.from(start).rend());
  while (!pending.empty()) {
    const Adjacency::Step step = pending.back();
    pending.pop_back();
    Edge& edge = part.edges.emplace_back(graph.edges[step.edge]);
    if (indices.try_emplace(step.node, countOf(part)).second) {
      Node& node = part.nodes.emplace_back(graph.nodes[step.node]);
      if (!upward && !isAbsolute(edge.name)) node.label = edge.name;
      pending.insert(pending.end(), steps.from(step.node).rbegin(), steps.from(step.node).rend());
    }
    edge.from = indices[edge.from];
    edge.to = indices[edge.to];
  }
  return part;
}

std::vector<int> nodesNamed(const IncludeGraph& graph, std::string_view name) {
  if (name.size() > 2 && (name[0] == '<' || name[0] == '"')) name = name.substr(1, name.size() - 2);
  const std::string tidy = tidyPath(withForwardSlashes(name));
  Marks spelledSo(graph.nodes.size());
  for (const Edge& edge : graph.edges) spelledSo[edge.to] = spelledSo[edge.to] || edge.name == name;
  std::vector<int> exact;
  std::vector<int> alike;
  for (int i = 0; i < countOf(graph); ++i) {
    if (graph.nodes[i].path == tidy) exact.push_back(i);
    if (spelledSo[i] || hasEnding(graph.nodes[i].path, tidy)) alike.push_back(i);
  }
  return exact.empty() ? alike : exact;
}

}  // namespace sugi::includes

namespace sugi {

IncludeGraph select(const IncludeGraph& graph, const IncludeQuery& query) {
  using namespace includes;
  IncludeGraph result = graph;
  const auto goals = [&] { return query.why.empty() ? std::vector<int>() : nodesNamed(result, query.why); };
  if (!query.system) dropSystemHeaders(result, goals());
  if (!query.why.empty()) keepPathsTo(result, goals());
  if (query.folders > 0) mergeFolders(result, query.folders);
  if (query.markCycles) markCycles(result);
  if (query.depth > 0 || query.maxNodes > 0) cutShort(result, query.depth, query.maxNodes);
  if (query.reduce) dropImpliedEdges(result);
  return result;
}

}  // namespace sugi
