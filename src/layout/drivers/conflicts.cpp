#include "layout/drivers/conflicts.hpp"

#include "layout/geometry/terminal.hpp"
#include "layout/rank/constraints.hpp"
#include "layout/support/cluster_tree.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

// The nodes and clusters that a rank group ties to something outside them.
struct Ties {
  std::vector<bool> nodes;
  std::vector<bool> clusters;
};

Ties findTies(const Problem& problem) {
  const ClusterTree tree(problem.clusters);
  Ties ties{std::vector<bool>(problem.nodes.size()), std::vector<bool>(problem.clusters.size())};
  for (const RankGroup& group : problem.rankGroups) {
    if (group.nodes.size() < (group.kind == RankKind::Same ? 2U : 1U)) continue;
    int scope = group.kind == RankKind::Same ? problem.nodes[group.nodes.front()].cluster : group.cluster;
    for (const int node : group.nodes) scope = tree.common(scope, problem.nodes[node].cluster);
    for (const int node : group.nodes) {
      ties.nodes[node] = true;
      for (int at = problem.nodes[node].cluster; at != scope; at = tree.parent(at)) ties.clusters[at] = true;
    }
  }
  return ties;
}

}  // namespace

void dropUnfitParts(Problem& problem, std::vector<Concession>& concessions) {
  const Ties ties = findTies(problem);
  const auto checkDock = [&](Compass& dock, bool nested, bool tied, int cluster, int node) {
    const bool asked = directionOf(dock) != Point{};
    if (asked && (nested || tied))
      concessions.push_back({nested ? Conflict::DockInCluster : Conflict::DockAndRanks, cluster, node});
    if (!asked || nested || tied) dock = Compass::Any;
  };
  for (int node = 0; node < sizeOf(problem.nodes); ++node) {
    Node& own = problem.nodes[node];
    checkDock(own.dock, own.cluster != kNone, ties.nodes[node], kNone, node);
  }
  std::vector<Direction> flows{problem.settings.direction};  // in each scope
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster) {
    Cluster& own = problem.clusters[cluster];
    checkDock(own.dock, own.parent != kNone, ties.clusters[cluster], cluster, kNone);
    const Direction around = flows[own.parent + 1];
    const bool turns = own.direction.value_or(around) != around;
    if (turns && ties.clusters[cluster]) concessions.push_back({Conflict::DirectionAndRanks, cluster, kNone});
    if (!turns || ties.clusters[cluster]) own.direction.reset();
    flows.push_back(own.direction.value_or(around));
  }
}

std::vector<int> dropUnfitBands(Problem& problem) {
  if (problem.rankGroups.empty() || !hasLanes(problem, Lanes::Across)) return {};
  std::vector<int> scopes = rankConstraints(problem).brokenBands;
  for (const int scope : scopes)
    (scope == kNone ? problem.settings.lanes : problem.clusters[scope].lanes) = Lanes::None;
  return scopes;
}

}  // namespace sugi::layout
