#include "layout/drivers/subproblems.hpp"

#include "layout/support/components.hpp"

namespace sugi::layout {

Subproblems::Subproblems(const Problem& whole) : whole_(whole) {
  DisjointSets components = findComponents(whole, true);
  const int nodeCount = sizeOf(whole.nodes);
  const auto enrol = [](std::vector<int>& list, int member) {
    list.push_back(member);
    return sizeOf(list) - 1;
  };
  std::vector<int> componentOf(nodeCount);
  for (int n = 0; n < nodeCount; ++n) {
    const int leader = components.find(n);
    if (leader == n) members_.emplace_back();
    componentOf[n] = leader == n ? count() - 1 : componentOf[leader];
    localNode_.push_back(enrol(members_[componentOf[n]].nodes, n));
  }
  for (int c = 0; c < sizeOf(whole.clusters); ++c) {
    const int leader = components.find(nodeCount + c);
    const bool hasNodes = leader < nodeCount;
    componentOfCluster_.push_back(hasNodes ? componentOf[leader] : kNone);
    localCluster_.push_back(hasNodes ? enrol(members_[componentOf[leader]].clusters, c) : kNone);
  }
  for (int e = 0; e < sizeOf(whole.edges); ++e)
    members_[componentOf[whole.edges[e].tail.node]].edges.push_back(e);
  for (int g = 0; g < sizeOf(whole.rankGroups); ++g) {
    const std::vector<int>& nodes = whole.rankGroups[g].nodes;
    if (!nodes.empty()) members_[componentOf[nodes.front()]].rankGroups.push_back(g);
  }
}

int Subproblems::localCluster(int cluster, int component) const {
  return cluster != kNone && componentOfCluster_[cluster] == component ? localCluster_[cluster] : kNone;
}

Problem Subproblems::extract(int component, const Settings& settings) const {
  Problem problem;
  problem.settings = settings;
  const Members& members = members_[component];
  for (const int n : members.nodes)
    copyNode(whole_, n, problem).cluster = localCluster(whole_.nodes[n].cluster, component);
  for (const int e : members.edges) {
    Edge& edge = problem.edges.emplace_back(whole_.edges[e]);
    for (End* end : {&edge.tail, &edge.head}) {
      end->node = localNode_[end->node];
      end->cluster = localCluster(end->cluster, component);
    }
  }
  for (const int c : members.clusters) {
    Cluster& cluster = problem.clusters.emplace_back(whole_.clusters[c]);
    cluster.parent = localCluster(cluster.parent, component);
  }
  for (const int g : members.rankGroups) {
    RankGroup& group = problem.rankGroups.emplace_back(whole_.rankGroups[g]);
    group.cluster = localCluster(group.cluster, component);
    for (int& node : group.nodes) node = localNode_[node];
  }
  return problem;
}

Node& copyNode(const Problem& whole, int node, Problem& piece) {
  Node& copy = piece.nodes.emplace_back(whole.nodes[node]);
  const auto corners = whole.corners.begin() + copy.firstCorner;
  copy.firstCorner = sizeOf(piece.corners);
  piece.corners.insert(piece.corners.end(), corners, corners + copy.cornerCount);
  return copy;
}

void insertDrawing(const Members& members, const Result& drawing, Result& whole) {
  for (int n = 0; n < sizeOf(members.nodes); ++n) {
    if (members.nodes[n] != kNone) whole.nodes[members.nodes[n]] = drawing.nodes[n];
  }
  for (int c = 0; c < sizeOf(members.clusters); ++c)
    whole.clusters[members.clusters[c]] = drawing.clusters[c];
  for (int e = 0; e < sizeOf(members.edges); ++e)
    (whole.edges[members.edges[e]] = drawing.edges[e]).firstPoint += sizeOf(whole.points);
  for (const auto [edge, kind, owner] : drawing.covers)
    whole.covers.push_back(
        {members.edges[edge], kind, (kind == LabelKind::Title ? members.clusters : members.edges)[owner]});
  whole.points.insert(whole.points.end(), drawing.points.begin(), drawing.points.end());
}

}  // namespace sugi::layout
