// Splits a problem into its components, and puts their drawings back together.
#pragma once

#include "layout/result.hpp"

namespace sugi::layout {

// The numbers that the objects of a piece have in the whole. A node may have none.
struct Members {
  std::vector<int> nodes;
  std::vector<int> edges;
  std::vector<int> clusters;
  std::vector<int> rankGroups;
};

// Appends it with its corners.
Node& copyNode(const Problem& whole, int node, Problem& piece);

// Copies a piece's drawing into that of the whole, whose arrays have their full sizes.
void insertDrawing(const Members& members, const Result& drawing, Result& whole);

class Subproblems {
 public:
  explicit Subproblems(const Problem& whole);

  // They are numbered in the order of their first nodes.
  [[nodiscard]] int count() const { return sizeOf(members_); }

  [[nodiscard]] Problem extract(int component, const Settings& settings) const;

  void insert(int component, const Result& drawing, Result& whole) const {
    insertDrawing(members_[component], drawing, whole);
  }

 private:
  [[nodiscard]] int localCluster(int cluster, int component) const;

  const Problem& whole_;
  std::vector<Members> members_;
  std::vector<int> localNode_;  // the number of each within its component
  std::vector<int> localCluster_;
  std::vector<int> componentOfCluster_;
};

}  // namespace sugi::layout
