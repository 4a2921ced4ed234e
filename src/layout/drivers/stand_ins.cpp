#include "layout/drivers/stand_ins.hpp"

#include "layout/support/buckets.hpp"
#include "layout/support/cluster_tree.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

// The clusters that need a node to be drawn, in the order of their places among the nodes.
std::vector<int> emptyClusters(const Problem& problem) {
  std::vector<bool> held(problem.clusters.size() + 1, false);
  std::vector<bool> named(held.size(), false);
  for (const Node& node : problem.nodes) (node.standIn ? named : held)[node.cluster + 1] = true;
  std::vector<int> empty;
  for (int cluster = sizeOf(problem.clusters) - 1; cluster >= 0; --cluster) {
    const Cluster& own = problem.clusters[cluster];
    const bool wanted =
        named[cluster + 1] || !isEmpty(own.least) || laneKindOf(problem, cluster) != Lanes::None;
    if (wanted && !held[cluster + 1]) empty.push_back(cluster);
    if (wanted || held[cluster + 1]) held[own.parent + 1] = true;
  }
  sortBy(empty, [&](int cluster) { return std::pair{problem.clusters[cluster].nodesBefore, cluster}; });
  return empty;
}

// For each cluster that an edge names, the member by which edges leave it (kFirst) or reach it: the middle
// one of those that no edge within the cluster leaves, or reaches.
std::vector<int> chooseMembers(const Problem& problem, EdgeEnd which) {
  const ClusterTree tree(problem.clusters);
  std::vector<int> innermost(problem.nodes.size(), kNone);  // the cluster that holds one of its edges
  std::vector<bool> named(problem.clusters.size(), false);
  for (const Edge& edge : problem.edges) {
    if (edge.end(which).whole) named[edge.end(which).cluster] = true;
    if (edge.tail.whole || edge.head.whole || !edge.constraint || edge.isLoop()) continue;
    int& cluster = innermost[edge.end(which).node];
    cluster = std::max(cluster, tree.common(problem, edge));
  }
  std::vector<int> chosen(named.size(), kNone);
  std::vector<std::vector<int>> outermost(named.size());
  for (int node = 0; node < sizeOf(problem.nodes); ++node) {
    for (int at = problem.nodes[node].cluster; at != kNone; at = tree.parent(at)) {
      if (!named[at]) continue;
      if (chosen[at] == kNone || which == kFirst) chosen[at] = node;
      if (innermost[node] < at) outermost[at].push_back(node);
    }
  }
  for (int cluster = 0; cluster < sizeOf(chosen); ++cluster) {
    if (!outermost[cluster].empty())
      chosen[cluster] = outermost[cluster][(outermost[cluster].size() - 1) / 2];
  }
  return chosen;
}

// Where nothing says where an empty cluster is, it goes to the right of all else.
void placeFillers(Problem& problem, const std::vector<int>& originals) {
  Given& given = *problem.given;
  std::vector<GivenNode> nodes;
  Box taken{};
  for (int node = 0; node < sizeOf(originals); ++node) {
    nodes.push_back(originals[node] == kNone ? GivenNode{} : given.nodes[originals[node]]);
    if (originals[node] != kNone)
      taken = united(taken, boxAround(nodes.back().centre, problem.nodes[node].size));
  }
  for (int node = 0; node < sizeOf(originals); ++node) {
    if (originals[node] != kNone) continue;
    const int cluster = problem.nodes[node].cluster;
    const Cluster& own = problem.clusters[cluster];
    if (!given.clusters.empty() && given.clusters[cluster].box) {
      nodes[node].centre = centre(*given.clusters[cluster].box);
    } else {
      const double room =
          std::max(own.least.width, own.title.width) + 4 * own.margin + problem.settings.nodeSeparation;
      nodes[node].centre = {taken.right + room / 2, centre(taken).y};
      taken.right += room;
    }
  }
  given.nodes = std::move(nodes);
}

// Also answers the number that each node had, or kNone.
std::pair<Problem, std::vector<int>> withoutStandIns(const Problem& asked) {
  Problem problem = asked;
  problem.nodes.clear();
  std::vector<int> originals;
  std::vector<int> numbers(asked.nodes.size(), kNone);
  const std::vector<int> empty = emptyClusters(asked);
  auto next = empty.begin();
  const auto fillBefore = [&](int node) {
    for (; next != empty.end() && (asked.clusters[*next].nodesBefore <= node || node == sizeOf(numbers));
         ++next) {
      problem.nodes.emplace_back().cluster = *next;
      originals.push_back(kNone);
    }
  };
  for (int node = 0; node < sizeOf(numbers); ++node) {
    fillBefore(node);
    if (asked.nodes[node].standIn) continue;
    numbers[node] = sizeOf(originals);
    problem.nodes.push_back(asked.nodes[node]);
    originals.push_back(node);
  }
  fillBefore(sizeOf(numbers));
  for (RankGroup& group : problem.rankGroups) {
    for (int& node : group.nodes) node = numbers[node];
    std::erase(group.nodes, kNone);
  }
  for (Edge& edge : problem.edges) {
    for (End* end : {&edge.tail, &edge.head}) {
      if (const Node& node = asked.nodes[end->node]; node.standIn)
        *end = {.port = {}, .whole = true, .cluster = node.cluster, .arrow = end->arrow, .label = end->label};
      else
        end->node = numbers[end->node];
    }
  }
  const std::array<std::vector<int>, 2> members{chooseMembers(problem, kFirst),
                                                chooseMembers(problem, kLast)};
  for (Edge& edge : problem.edges) {
    if (edge.tail.whole) edge.tail.node = members[kFirst][edge.tail.cluster];
    if (edge.head.whole) edge.head.node = members[kLast][edge.head.cluster];
  }
  if (problem.given) placeFillers(problem, originals);
  return {std::move(problem), std::move(originals)};
}

}  // namespace

Result arrangeWithoutStandIns(const Problem& problem, const std::function<Result(Problem)>& arrangeRest) {
  auto [rewritten, originals] = withoutStandIns(problem);
  Result result = arrangeRest(std::move(rewritten));
  std::vector<PlacedNode> nodes(problem.nodes.size());
  for (int node = 0; node < sizeOf(originals); ++node) {
    if (originals[node] != kNone) nodes[originals[node]] = result.nodes[node];
  }
  for (int node = 0; node < sizeOf(nodes); ++node) {
    if (problem.nodes[node].standIn)
      nodes[node].centre = centre(result.clusters[problem.nodes[node].cluster].box);
  }
  result.nodes = std::move(nodes);
  for (Concession& concession : result.concessions) {
    if (concession.node != kNone) concession.node = originals[concession.node];
  }
  return result;
}

}  // namespace sugi::layout
