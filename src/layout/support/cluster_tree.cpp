#include "layout/support/cluster_tree.hpp"

namespace sugi::layout {

ClusterTree::ClusterTree(const std::vector<Cluster>& clusters)
    : entries_(clusters.size()), exits_(clusters.size()) {
  for (const Cluster& cluster : clusters) parents_.push_back(cluster.parent);
  std::vector<int> sizes(size(), 1);
  for (int cluster = size() - 1; cluster >= 0; --cluster) {
    if (parents_[cluster] != kNone) sizes[parents_[cluster]] += sizes[cluster];
  }

  int nextOutermost = 0;
  for (int cluster = 0; cluster < size(); ++cluster) {
    // A parent's exit grows past each child in turn.
    int& next = parents_[cluster] == kNone ? nextOutermost : exits_[parents_[cluster]];
    entries_[cluster] = next;
    exits_[cluster] = next + 1;
    next += sizes[cluster];
  }
}

}  // namespace sugi::layout
