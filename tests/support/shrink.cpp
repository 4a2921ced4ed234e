#include "random_problem.hpp"

#include "layout/support/buckets.hpp"

namespace sugi::testing {
namespace {

using namespace layout;

void removeNode(Problem& problem, int n) {
  problem.nodes.erase(problem.nodes.begin() + n);
  std::erase_if(problem.edges, [&](const Edge& edge) { return edge.tail.node == n || edge.head.node == n; });
  const auto renumber = [&](int& node) { node -= node > n ? 1 : 0; };
  for (Edge& edge : problem.edges) {
    renumber(edge.tail.node);
    renumber(edge.head.node);
  }
  for (RankGroup& group : problem.rankGroups) {
    std::erase(group.nodes, n);
    for (int& node : group.nodes) renumber(node);
  }
}

// Its members go to its parent.
void removeCluster(Problem& problem, int c) {
  for (int n = sizeOf(problem.nodes); n-- > 0;) {
    if (problem.nodes[n].standIn && problem.nodes[n].cluster == c) removeNode(problem, n);
  }
  const int parent = problem.clusters[c].parent;
  problem.clusters.erase(problem.clusters.begin() + c);
  const auto renumber = [&](int& cluster, int heir) {
    cluster = cluster == c ? heir : cluster - (cluster > c ? 1 : 0);
  };
  for (Cluster& cluster : problem.clusters) renumber(cluster.parent, parent);
  for (Node& node : problem.nodes) renumber(node.cluster, parent);
  for (RankGroup& group : problem.rankGroups) renumber(group.cluster, parent);
  for (Edge& edge : problem.edges) {
    renumber(edge.tail.cluster, kNone);
    renumber(edge.head.cluster, kNone);
  }
}

class Shrinker {
 public:
  Shrinker(Problem& problem, const std::function<bool(const Problem&)>& fails)
      : problem_(problem), fails_(fails) {}

  void removeParts() {
    for (int n = count(problem_.nodes); n-- > 0;) attempt([&] { removeNode(problem_, n); });
    for (int e = count(problem_.edges); e-- > 0;)
      attempt([&] { problem_.edges.erase(problem_.edges.begin() + e); });
    for (int c = count(problem_.clusters); c-- > 0;) attempt([&] { removeCluster(problem_, c); });
    for (int g = count(problem_.rankGroups); g-- > 0;)
      attempt([&] { problem_.rankGroups.erase(problem_.rankGroups.begin() + g); });
  }

  void resetAttributes() {
    resetEach(problem_.settings, &Settings::direction, &Settings::routing, &Settings::nodeSeparation,
              &Settings::rankSeparation, &Settings::equalRanks, &Settings::concentrate, &Settings::packing,
              &Settings::maxWidth, &Settings::aspect, &Settings::lanes);
    for (Cluster& cluster : problem_.clusters) {
      resetEach(cluster, &Cluster::margin, &Cluster::title, &Cluster::titleSide, &Cluster::titleAlign,
                &Cluster::lanes, &Cluster::direction, &Cluster::dock, &Cluster::least);
    }
    for (Edge& edge : problem_.edges) {
      resetEach(edge, &Edge::weight, &Edge::minLength, &Edge::constraint, &Edge::visible, &Edge::label,
                &Edge::outerLabel, &Edge::labelAngle, &Edge::labelDistance);
      for (End* end : {&edge.tail, &edge.head}) {
        resetEach(*end, &End::port, &End::compass, &End::clip, &End::cluster, &End::shared, &End::label);
      }
    }
    for (int n = 0; n < count(problem_.nodes); ++n) {
      Node& node = problem_.nodes[n];
      resetEach(node, &Node::outline, &Node::ordering, &Node::group, &Node::outerLabel, &Node::dock);
      const auto hasPort = [&](const Edge& edge) {
        return (edge.tail.node == n && edge.tail.port) || (edge.head.node == n && edge.head.port);
      };
      if (!node.standIn && node.outline != Outline::Polygon &&
          std::none_of(problem_.edges.begin(), problem_.edges.end(), hasPort)) {
        set(node.size, Size{54, 36});
      }
    }
  }

 private:
  template <typename List>
  static int count(const List& list) {
    return sizeOf(list);
  }

  template <typename Change>
  void attempt(Change change) {
    Problem before = problem_;
    change();
    if (!fails_(problem_)) problem_ = std::move(before);
  }

  template <typename Value>
  void set(Value& value, Value plainer) {
    std::swap(value, plainer);
    if (!fails_(problem_)) value = plainer;
  }

  template <typename Part, typename... Fields>
  void resetEach(Part& part, Fields... fields) {
    const Part plain{};
    (set(part.*fields, plain.*fields), ...);
  }

  Problem& problem_;
  const std::function<bool(const Problem&)>& fails_;
};

}  // namespace

Problem shrunk(Problem problem, const std::function<bool(const Problem&)>& fails) {
  Shrinker shrinker(problem, fails);
  for (int round = 0; round < 2; ++round) {
    shrinker.removeParts();
    shrinker.removeParts();
    shrinker.resetAttributes();
  }
  return problem;
}

}  // namespace sugi::testing
