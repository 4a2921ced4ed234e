// Sorts rows by keys, one layer after its neighbour, and keeps what must be kept (after Forster 2002):
// a cluster is contiguous, clusters keep their order from layer to layer, and ordered constraints hold.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

class RowSorter {
 public:
  // `clusterPlaces`, unless it is empty, gives the order of sibling clusters.
  explicit RowSorter(const Graph& graph, std::span<const int> clusterPlaces = {});

  // The next row is the neighbour of this one, which stays as it is.
  void follow(const Row& row);

  // Keys are by position; equal keys keep their order. The row is then followed.
  void sort(int layer, Row& row, std::vector<double>& keys);

 private:
  struct Unit {  // an entry, or a whole cluster named by its left border
    int parent;
    int position;
    double key;
  };

  struct ClusterState {
    double keySum = 0;
    int keyCount = 0;
    int border = kNone;  // the position of its left border in the row being sorted
    int firstUnit = 0;
    int followedAt = kNone;  // the same in the row followed
    int followedIn = kNone;  // which row that was
  };

  [[nodiscard]] int parentOf(Entry entry) const;
  [[nodiscard]] int clusterOpenedBy(Entry entry) const;
  void averageClusters(const Row& row, std::vector<double>& keys);
  void honourConstraints(int layer, const Row& row);
  void keepClusterOrder(const Row& row);
  void unfold(const Row& row);

  const Graph& graph_;
  std::span<const int> clusterPlaces_;
  std::vector<ClusterState> clusters_;
  std::vector<Unit> units_;
  Row sorted_;
  std::vector<int> present_;  // scratch space, like the next two
  std::vector<int> places_;
  std::vector<Unit> continuing_;
  int followed_ = 0;
};

}  // namespace sugi::layout::order
