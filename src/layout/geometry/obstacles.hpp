// What edges and labels must keep off, indexed by place.
#pragma once

#include "layout/geometry/box_index.hpp"
#include "layout/geometry/placement.hpp"

namespace sugi::layout {

struct Obstacles {
  Obstacles(const Problem& problem, const Placement& placement, Cancellation& cancellation);

  BoxIndex solids;   // nodes, by their number
  BoxIndex borders;  // the four sides of every cluster, by its number
  BoxIndex labels;   // the room kept for those of visible edges, by the edge
  BoxIndex titles;   // where their authors want them, by the cluster
};

// The edges as they lie now: their segments, and the boxes of their labels where those matter.
class SegmentIndex {
 public:
  struct Part {
    Point from;
    Point to;
    int edge;
    bool isLabel;
  };

  SegmentIndex(int edgeCount, Cancellation& cancellation) : index_(&cancellation), firstParts_(edgeCount) {}

  // Replaces all that is known of an edge.
  void set(int edge, std::span<const Point> line) {
    firstParts_[edge] = sizeOf(parts_);
    for (int at = 1; at < sizeOf(line); ++at) add({line[at - 1], line[at], edge, false});
  }

  void addLabel(int edge, const Box& box) { add({{box.left, box.top}, {box.right, box.bottom}, edge, true}); }

  // Calls test(box, part) for the parts whose bounds meet a Box or a Stroke, until it answers true.
  template <class Region, class Test>
  bool any(const Region& region, Test test) {
    return index_.any(region, [&](const Box& box, int id) {
      return id >= firstParts_[parts_[id].edge] && test(box, parts_[id]);
    });
  }

  [[nodiscard]] std::int64_t work() const { return index_.work(); }

 private:
  void add(const Part& part) {
    index_.add(spanned(part.from, part.to), sizeOf(parts_));
    parts_.push_back(part);
  }

  BoxIndex index_;
  std::vector<Part> parts_;
  std::vector<int> firstParts_;  // for each edge; its earlier parts are out of date
};

}  // namespace sugi::layout
