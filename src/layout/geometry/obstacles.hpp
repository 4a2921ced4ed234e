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
    bool endsRun = true;
  };

  SegmentIndex(int edgeCount, Cancellation& cancellation) : index_(&cancellation), firstParts_(edgeCount) {}

  // Replaces all that is known of an edge.
  void set(int edge, std::span<const Point> line) { setInRuns(edge, line, 1); }

  // The same for a flattened curve. Its pieces are many, and several share an entry of the index.
  void setFlattened(int edge, std::span<const Point> line) { setInRuns(edge, line, kPiecesOfRun); }

  void addLabel(int edge, const Box& box) {
    index_.add(box, sizeOf(parts_));
    parts_.push_back({{box.left, box.top}, {box.right, box.bottom}, edge, true});
  }

  // Calls test(box, part) for the parts whose bounds meet a Box or a Stroke, until it answers true.
  template <class Region, class Test>
  bool any(const Region& region, Test test) {
    return index_.any(region, [&](const Box& bounds, int first) {
      const Part* part = &parts_[first];
      if (first < firstParts_[part->edge]) return false;
      for (const bool alone = part->endsRun;; ++part, partWork_ += 2) {
        const Box box = alone ? bounds : spanned(part->from, part->to);
        if ((alone || meet(box, region)) && test(box, *part)) return true;
        if (part->endsRun) return false;
      }
    });
  }

  [[nodiscard]] std::int64_t work() const { return index_.work() + partWork_; }

 private:
  static constexpr int kPiecesOfRun = 4;

  void setInRuns(int edge, std::span<const Point> line, int runLength);

  BoxIndex index_;
  std::vector<Part> parts_;
  std::vector<int> firstParts_;  // for each edge; its earlier parts are out of date
  std::int64_t partWork_ = 0;
};

}  // namespace sugi::layout
