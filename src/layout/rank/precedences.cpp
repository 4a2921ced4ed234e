#include "layout/rank/precedences.hpp"

#include <queue>

#include "layout/support/buckets.hpp"
#include "layout/support/cycles.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

constexpr int kWishFactor = 16;  // what it costs that a turned precedence falls short, against its edge

std::vector<int> placesIn(const std::vector<int>& order) {
  std::vector<int> places(order.size());
  for (int at = 0; at < sizeOf(order); ++at) places[order[at]] = at;
  return places;
}

// Each band lies below the one before it, except in scopes where the `demands` say otherwise.
std::vector<Arc> bandArcs(const Problem& problem, std::vector<Arc> demands, RankConstraints& constraints) {
  const int first = sizeOf(demands);
  std::vector<int> scopes;
  std::vector<int> lastBand(problem.clusters.size() + 1, kNone);
  for (int band = 0; band < sizeOf(problem.clusters); ++band) {
    if (!isBand(problem, band)) continue;
    const int scope = problem.clusters[band].parent;
    const int before = std::exchange(lastBand[scope + 1], band);
    if (before == kNone) continue;
    demands.push_back({constraints.topOf[before] + 1, constraints.topOf[band], 1});
    scopes.push_back(scope);
  }
  const std::vector<int> componentOf = strongComponents(demands, constraints.variableCount);
  std::vector<bool> broken(lastBand.size(), false);
  for (int at = 0; at < sizeOf(scopes); ++at) {
    const Arc& arc = demands[first + at];
    if (componentOf[arc.tail] != componentOf[arc.head] || broken[scopes[at] + 1]) continue;
    broken[scopes[at] + 1] = true;
    constraints.brokenBands.push_back(scopes[at]);
  }
  std::vector<Arc> arcs;
  for (int at = 0; at < sizeOf(scopes); ++at) {
    if (!broken[scopes[at] + 1]) arcs.push_back(demands[first + at]);
  }
  return arcs;
}

// For each variable, its place in an order that keeps all `demands`, and most `wishes`.
std::vector<int> placesKeeping(std::span<const Arc> demands, std::vector<Arc> wishes, int count) {
  for (const Arc& demand : demands) wishes.push_back({demand.tail, demand.head, 0, kHard});
  breakCycles(wishes, count);
  const std::vector<int> turns = placesIn(topologicalOrder(wishes, count));
  // In a huge tangle that may have turned a demand, so each variable also waits for those that it must
  // follow.
  const Buckets leaving(count, sizeOf(demands), [&](int arc) { return demands[arc].tail; });
  std::vector<int> waiting(count, 0);
  for (const Arc& demand : demands) ++waiting[demand.head];
  std::priority_queue<std::pair<int, int>> ready;
  for (int variable = 0; variable < count; ++variable) {
    if (waiting[variable] == 0) ready.emplace(-turns[variable], variable);
  }
  std::vector<int> order;
  while (!ready.empty()) {
    order.push_back(ready.top().second);
    ready.pop();
    for (const int arc : leaving[order.back()]) {
      const int head = demands[arc].head;
      if (--waiting[head] == 0) ready.emplace(-turns[head], head);
    }
  }
  return placesIn(order);
}

}  // namespace

bool hasPrecedences(const Problem& problem) {
  const auto ranksCluster = [](const Edge& edge) { return edge.tail.whole || edge.head.whole; };
  return !problem.clusters.empty() && (hasLanes(problem, Lanes::Across) ||
                                       std::any_of(problem.edges.begin(), problem.edges.end(), ranksCluster));
}

void addPrecedences(const Problem& problem, std::span<const Arc> ofEdges, int edgeArcCount,
                    RankConstraints& constraints) {
  std::vector<Arc>& arcs = constraints.arcs;
  std::vector<Arc> demands(arcs.begin() + edgeArcCount, arcs.end());
  std::erase_if(demands, [](const Arc& arc) { return arc.penalty != kHard; });
  constraints.precedences = bandArcs(problem, demands, constraints);
  demands.insert(demands.end(), constraints.precedences.begin(), constraints.precedences.end());
  std::vector<Arc> wishes(ofEdges.begin(), ofEdges.end());
  wishes.insert(wishes.end(), arcs.begin(), arcs.begin() + edgeArcCount);
  const std::vector<int> places = placesKeeping(demands, std::move(wishes), constraints.variableCount);

  for (Arc& arc : std::span(arcs).first(edgeArcCount)) {
    if (arc.penalty == kHard && places[arc.tail] > places[arc.head]) std::swap(arc.tail, arc.head);
  }
  const int nodeCount = sizeOf(problem.nodes);
  for (const Arc& arc : ofEdges) {
    if (places[arc.tail] < places[arc.head]) {
      constraints.precedences.push_back(arc);
    } else {  // the other way round may close a cycle too, so it is only wished for
      arcs.push_back({arc.head + (arc.head < nodeCount ? 0 : 1), arc.tail - (arc.tail < nodeCount ? 0 : 1),
                      arc.length, arc.weight, kWishFactor * arc.weight});
    }
  }
  arcs.insert(arcs.end(), constraints.precedences.begin(), constraints.precedences.end());
}

// The last node of the upper cluster stands for its bottom.
std::vector<Arc> precedencesOfNodes(const Problem& problem, const RankConstraints& constraints) {
  std::vector<Arc> arcs;
  if (constraints.precedences.empty()) return arcs;
  const int nodeCount = sizeOf(problem.nodes);
  const std::vector<int> places = placesIn(topologicalOrder(constraints.arcs, constraints.variableCount));
  std::vector<std::vector<int>> members(constraints.variableCount);
  for (int node = 0; node < nodeCount; ++node) {
    const int own = constraints.variableOf[node];
    members[node] = {own};
    for (int at = problem.nodes[node].cluster; at != kNone; at = problem.clusters[at].parent) {
      for (const int side : {0, 1}) members[constraints.topOf[at] + side].push_back(own);
    }
  }
  for (const Arc& arc : constraints.precedences) {
    const std::vector<int>& upper = members[arc.tail];
    if (upper.empty()) continue;
    const int last =
        *std::max_element(upper.begin(), upper.end(), [&](int a, int b) { return places[a] < places[b]; });
    for (const int node : upper) {
      if (node != last) arcs.push_back({node, last, 0});
    }
    for (const int node : members[arc.head]) arcs.push_back({last, node, arc.length});
  }
  return arcs;
}

}  // namespace sugi::layout
