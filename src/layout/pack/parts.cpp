#include "layout/pack/parts.hpp"

#include <map>

#include "layout/support/buckets.hpp"
#include "layout/support/disjoint_sets.hpp"

namespace sugi::layout {
namespace {

// Over the nodes, then the clusters.
DisjointSets jointsOf(const Problem& problem) {
  const int nodeCount = sizeOf(problem.nodes);
  DisjointSets joints(nodeCount + sizeOf(problem.clusters));
  for (int n = 0; n < nodeCount; ++n) {
    if (problem.nodes[n].cluster != kNone) joints.join(n, nodeCount + problem.nodes[n].cluster);
  }
  for (int c = 0; c < sizeOf(problem.clusters); ++c) {
    if (problem.clusters[c].parent != kNone)
      joints.join(nodeCount + c, nodeCount + problem.clusters[c].parent);
  }
  for (const Edge& edge : problem.edges) joints.join(edge.tail.node, edge.head.node);
  for (const RankGroup& group : problem.rankGroups) {
    for (const int node : group.nodes) joints.join(group.nodes.front(), node);
  }
  return joints;
}

// Keeps a part's numbers small, whatever the size of the whole.
void renumber(int& number, std::map<int, int>& known) {
  if (number != kNone) number = known.emplace(number, sizeOf(known)).first->second;
}

}  // namespace

Parts::Parts(const Problem& whole) : whole_(whole) {
  DisjointSets joints = jointsOf(whole);
  const int nodeCount = sizeOf(whole.nodes);
  const auto enrol = [](std::vector<int>& list, int member) {
    list.push_back(member);
    return sizeOf(list) - 1;
  };
  std::vector<int> partOf(nodeCount);
  for (int n = 0; n < nodeCount; ++n) {
    const int leader = joints.find(n);
    if (leader == n) members_.emplace_back();
    partOf[n] = leader == n ? count() - 1 : partOf[leader];
    localNode_.push_back(enrol(members_[partOf[n]].nodes, n));
  }
  for (int c = 0; c < sizeOf(whole.clusters); ++c) {
    const int leader = joints.find(nodeCount + c);
    const bool hasNodes = leader < nodeCount;
    partOfCluster_.push_back(hasNodes ? partOf[leader] : kNone);
    localCluster_.push_back(hasNodes ? enrol(members_[partOf[leader]].clusters, c) : kNone);
  }
  for (int e = 0; e < sizeOf(whole.edges); ++e) {
    members_[partOf[whole.edges[e].tail.node]].edges.push_back(e);
  }
  for (int g = 0; g < sizeOf(whole.rankGroups); ++g) {
    const std::vector<int>& nodes = whole.rankGroups[g].nodes;
    if (!nodes.empty()) members_[partOf[nodes.front()]].rankGroups.push_back(g);
  }
}

int Parts::localCluster(int cluster, int part) const {
  return cluster != kNone && partOfCluster_[cluster] == part ? localCluster_[cluster] : kNone;
}

void Parts::extract(int part, Problem& problem) const {
  const Members& members = members_[part];
  std::map<int, int> groups;
  std::map<int, int> sharedEnds;
  problem.nodes.clear();
  problem.corners.clear();
  for (const int n : members.nodes) {
    Node& node = problem.nodes.emplace_back(whole_.nodes[n]);
    const auto corners = whole_.corners.begin() + node.firstCorner;
    node.firstCorner = sizeOf(problem.corners);
    problem.corners.insert(problem.corners.end(), corners, corners + node.cornerCount);
    node.cluster = localCluster(node.cluster, part);
    renumber(node.group, groups);
  }
  problem.edges.clear();
  for (const int e : members.edges) {
    Edge& edge = problem.edges.emplace_back(whole_.edges[e]);
    for (End* end : {&edge.tail, &edge.head}) {
      end->node = localNode_[end->node];
      end->cluster = localCluster(end->cluster, part);
      renumber(end->shared, sharedEnds);
    }
  }
  problem.clusters.clear();
  for (const int c : members.clusters) {
    Cluster& cluster = problem.clusters.emplace_back(whole_.clusters[c]);
    cluster.parent = localCluster(cluster.parent, part);
  }
  problem.rankGroups.clear();
  for (const int g : members.rankGroups) {
    RankGroup& group = problem.rankGroups.emplace_back(whole_.rankGroups[g]);
    group.cluster = localCluster(group.cluster, part);
    for (int& node : group.nodes) node = localNode_[node];
  }
}

void Parts::insert(int part, const Result& drawing, Point offset, Result& whole) const {
  const Members& members = members_[part];
  for (std::size_t n = 0; n < members.nodes.size(); ++n) {
    whole.nodes[members.nodes[n]] = {drawing.nodes[n].centre + offset, drawing.nodes[n].outerLabel + offset};
  }
  for (std::size_t e = 0; e < members.edges.size(); ++e) {
    RoutedEdge& edge = whole.edges[members.edges[e]] = drawing.edges[e];
    edge.firstPoint += sizeOf(whole.points);
    for (Point* p :
         {&edge.tailTip, &edge.headTip, &edge.label, &edge.outerLabel, &edge.tailLabel, &edge.headLabel}) {
      *p = *p + offset;
    }
  }
  for (std::size_t c = 0; c < members.clusters.size(); ++c) {
    const PlacedCluster& cluster = drawing.clusters[c];
    if (cluster.drawn)
      whole.clusters[members.clusters[c]] = {true, moved(cluster.box, offset), cluster.title + offset};
  }
  for (const Point p : drawing.points) whole.points.push_back(p + offset);
}

}  // namespace sugi::layout
