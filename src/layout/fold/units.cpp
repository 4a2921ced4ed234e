#include "layout/fold/units.hpp"

#include <tuple>
#include "layout/rank/precedences.hpp"
#include "layout/support/cluster_tree.hpp"

namespace sugi::layout {
namespace {

constexpr double kRoomOfLoop = 18;
constexpr double kRoomBesideLabel = 14;

// How many units hang on each, where one with several parents is shared between them.
std::vector<double> familySizes(const Units& units) {
  std::vector<double> sizes(units.count(), 1);
  for (auto unit = units.order.rbegin(); unit != units.order.rend(); ++unit) {
    for (const int arc : units.leaving[*unit]) {
      const int child = units.arcs[arc].head;
      sizes[*unit] += sizes[child] / sizeOf(units.entering[child]);
    }
  }
  return sizes;
}

// Depth first; a unit follows the last of its parents. Small families come first, as in the ordering of
// Sethi and Ullman (1970). Siblings with the same first parent stay together, in input order.
std::vector<int> familyOrder(const Units& units) {
  const std::vector<double> sizes = familySizes(units);
  std::vector<int> waiting(units.count());
  std::vector<int> firstParent(units.count(), kNone);  // its place in the sequence
  std::vector<int> stack;
  for (int unit = units.count() - 1; unit >= 0; --unit) {
    waiting[unit] = sizeOf(units.entering[unit]);
    if (units.exists(unit) && waiting[unit] == 0) stack.push_back(unit);
  }
  std::vector<int> sequence;
  while (!stack.empty()) {
    sequence.push_back(stack.back());
    stack.pop_back();
    const int older = sizeOf(stack);
    for (const int arc : units.leaving[sequence.back()]) {
      const int child = units.arcs[arc].head;
      if (firstParent[child] == kNone) firstParent[child] = sizeOf(sequence);
      if (--waiting[child] == 0) stack.push_back(child);
    }
    sortBy(std::span(stack).subspan(older), [&](int unit) {
      return std::tuple{-sizes[unit], -firstParent[unit], -units.entering[unit][0]};
    });
  }
  return sequence;
}

// Makes each cluster one run of the sequence, so that clusters lie below rather than beside each other. It
// takes the place of its middle member, or a later one if edges lead into it from there.
void gatherClusters(const Problem& problem, const Units& units, std::vector<int>& sequence) {
  const ClusterTree tree(problem.clusters);
  using Member = std::pair<int, int>;  // its place; a unit, or ~cluster
  std::vector<std::vector<Member>> membersOf(tree.size() + 1);
  std::vector<int> places(units.count() + tree.size(), 0);  // of the units, then of the clusters
  for (int at = 0; at < sizeOf(sequence); ++at)
    membersOf[problem.nodes[sequence[at]].cluster + 1].emplace_back(places[sequence[at]] = at, sequence[at]);
  for (int cluster = tree.size() - 1; cluster >= 0; --cluster) {
    std::vector<Member>& members = membersOf[cluster + 1];
    if (members.empty()) continue;
    std::sort(members.begin(), members.end());
    membersOf[tree.parent(cluster) + 1].emplace_back(
        places[units.count() + cluster] = members[(members.size() - 1) / 2].first, ~cluster);
  }
  const auto placeIn = [&](int scope, int unit) -> int& {
    const int child = tree.childToward(scope, problem.nodes[unit].cluster);
    return places[child == kNone ? unit : units.count() + child];
  };
  for (const int unit : units.order) {
    for (const int arc : units.leaving[unit]) {
      const int head = units.arcs[arc].head;
      const int scope = tree.common(problem.nodes[unit].cluster, problem.nodes[head].cluster);
      placeIn(scope, head) = std::max(placeIn(scope, head), placeIn(scope, unit) + 1);
    }
  }
  for (std::vector<Member>& members : membersOf) {
    for (auto& [place, number] : members) place = places[number >= 0 ? number : units.count() + ~number];
    std::sort(members.rbegin(), members.rend());
  }
  sequence.clear();
  for (std::vector<Member> stack = membersOf[0]; !stack.empty();) {
    const int number = stack.back().second;
    stack.pop_back();
    if (number >= 0) {
      sequence.push_back(number);
    } else {
      stack.insert(stack.end(), membersOf[~number + 1].begin(), membersOf[~number + 1].end());
    }
  }
}

}  // namespace

std::vector<double> nodeRooms(const Problem& problem, const Ranking& ranking, const Bundles& bundles) {
  std::vector<double> rooms;
  rooms.reserve(problem.nodes.size());
  for (const Node& node : problem.nodes) rooms.push_back(node.size.width + problem.settings.nodeSeparation);
  std::vector<int> degrees(problem.nodes.size(), 0);
  for (const Edge& edge : problem.edges) {
    if (edge.isOverlay()) continue;
    ++degrees[edge.tail.node];
    ++degrees[edge.head.node];
    if (edge.isLoop()) rooms[edge.tail.node] += kRoomOfLoop + edge.label.width;
  }
  // Without buses a label may lie anywhere, and is counted at the end with fewer edges.
  std::vector<Both<Vertical, double>> labels(problem.nodes.size());
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    if (isEmpty(edge.label) || edge.isLoop() || edge.isOverlay()) continue;
    const Vertical end = bundles.ownEndOf(index);
    const bool atTail = bundles.buses ? (end == kUp) == (ranking.spanOf(edge) > 0)
                                      : degrees[edge.tail.node] < degrees[edge.head.node];
    const int node = atTail ? edge.tail.node : edge.head.node;
    rooms[node] = std::max(rooms[node], labels[node][end] += edge.label.width + kRoomBesideLabel);
  }
  return rooms;
}

Units::Units(const Problem& problem, std::span<const double> rooms) {
  RankConstraints constraints = rankConstraints(problem);
  const std::vector<Arc> precedences = precedencesOfNodes(problem, constraints);
  ofNode = std::move(constraints.variableOf);
  arcs = std::move(constraints.arcs);
  const auto ordersNoNodes = [&](const Arc& arc) {
    return arc.penalty != kHard || std::max(arc.tail, arc.head) >= count();
  };
  std::erase_if(arcs, ordersNoNodes);
  arcs.insert(arcs.end(), precedences.begin(), precedences.end());
  widths.assign(count(), 0);
  for (int node = 0; node < count(); ++node) widths[ofNode[node]] += rooms[node];
  boxCount = sizeOf(problem.clusters);
  std::vector<int> outermost = numbersBelow(boxCount);
  for (int cluster = 0; cluster < boxCount; ++cluster) {
    if (const int parent = problem.clusters[cluster].parent; parent != kNone)
      outermost[cluster] = outermost[parent];
  }
  for (const Node& node : problem.nodes)
    boxOf.push_back(node.cluster == kNone ? kNone : outermost[node.cluster]);
  entering = Buckets(count(), sizeOf(arcs), [&](int arc) { return arcs[arc].head; });
  leaving = Buckets(count(), sizeOf(arcs), [&](int arc) { return arcs[arc].tail; });
  ends = Buckets(count(), 2 * sizeOf(problem.edges), [&](int end) {
    const int tail = ofNode[problem.edges[end / 2].tail.node];
    const int head = ofNode[problem.edges[end / 2].head.node];
    return tail == head || !problem.edges[end / 2].constraint ? kNone : end % 2 == 0 ? tail : head;
  });
  order = topologicalOrder(arcs, count());
  std::erase_if(order, [&](int unit) { return !exists(unit); });
}

std::vector<double> turnsOf(const Problem& problem, const Units& units, double rowWidth) {
  std::vector<int> sequence = familyOrder(units);
  if (!problem.clusters.empty()) gatherClusters(problem, units, sequence);
  std::vector<double> turns(units.count(), 0);
  double filled = 0;
  for (const int unit : sequence) turns[unit] = (filled += units.widths[unit]) / rowWidth;
  for (auto unit = units.order.rbegin(); unit != units.order.rend(); ++unit) {
    for (const int index : units.leaving[*unit]) {
      const Arc& arc = units.arcs[index];
      turns[*unit] = std::min(turns[*unit], turns[arc.head] - static_cast<double>(arc.length));
    }
  }
  return turns;
}

}  // namespace sugi::layout
