// Finds the boxes that meet a given one, among any number and of any proportions.
// Bounding-box trees over the four coordinates (Agarwal et al. 2002), made dynamic by keeping a few of
// falling size (Bentley, Saxe 1980). Boxes are visited in the same order on every platform.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/bounds.hpp"
#include "base/cancellation.hpp"
#include "layout/geometry/polyline.hpp"

namespace sugi::layout {

// How far apart they are along the axis where that is most. One comparison with this is easier to foresee
// than four.
constexpr double separation(const Box& a, const Box& b) {
  return std::max(std::max(a.left - b.right, b.left - a.right), std::max(a.top - b.bottom, b.top - a.bottom));
}

// Unlike overlap(), this counts boxes that only touch.
constexpr bool meet(const Box& a, const Box& b) { return separation(a, b) <= 0; }

// The points within a margin of a segment. A long slanted one meets far fewer boxes than its bounds do.
struct Stroke {
  Stroke(Point a, Point b, double by) : from(a), to(b), margin(by), bounds(grown(spanned(a, b), by)) {}

  Point from;
  Point to;
  double margin;
  Box bounds;
};

inline bool meet(const Box& box, const Stroke& stroke) {
  const Point step = stroke.to - stroke.from;
  const double reach = std::abs(step.y) * (width(box) / 2 + stroke.margin) +
                       std::abs(step.x) * (height(box) / 2 + stroke.margin);
  return std::max(separation(box, stroke.bounds), std::abs(cross(step, centre(box) - stroke.from)) - reach) <=
         0;
}

class BoxIndex {
 public:
  explicit BoxIndex(Cancellation* cancellation = nullptr) : cancellation_(cancellation) {}

  void add(const Box& box, int id) { entries_.push_back({box, id}); }

  // Calls test(box, id) for the boxes that meet a Box or a Stroke, until it answers true. It must not add
  // any. It may shrink the caller's `area`, which spares it most of the boxes outside, in a search for the
  // nearest.
  template <class Region, class Test>
  bool any(const Region& area, Test test) {
    Query<Region> query(*this, area);
    while (const Entry* entry = query.next()) {
      if (test(entry->box, entry->id)) return true;
    }
    return false;
  }

  template <class Region, class Visit>
  void each(const Region& area, Visit visit) {
    any(area, [&](const Box& box, int id) {
      visit(box, id);
      return false;
    });
  }

  // How many boxes all queries so far have looked at.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  static constexpr int kLeafSize = 8;

  struct Entry {
    Box box;
    int id;
  };

  // A range of entries. Its halves are the branches 2 * number and 2 * number + 1.
  struct Branch {
    int number;
    int begin;
    int end;

    [[nodiscard]] bool isLeaf() const { return end - begin <= kLeafSize; }
    [[nodiscard]] int middle() const { return begin + (end - begin) / 2; }
    [[nodiscard]] Branch lower() const { return {2 * number, begin, middle()}; }
    [[nodiscard]] Branch upper() const { return {2 * number + 1, middle(), end}; }
  };

  struct Tree {
    Branch root;
    std::vector<Box> bounds;  // by branch number
  };

  void plant();
  void grow(Tree& tree, Branch branch);

  // A walk through the trees, and then through the entries that are in none.
  template <class Region>
  class Query {
   public:
    Query(BoxIndex& index, const Region& area);

    // Null after the last.
    const Entry* next() {
      if (met_ == 0 && !findLeaf()) return nullptr;
      return leaf_ + std::countr_zero(std::exchange(met_, met_ & (met_ - 1)));
    }

   private:
    bool findLeaf();
    bool enter(int begin, int end);

    BoxIndex& index_;
    const Region& area_;
    int begun_ = 0;                   // trees
    std::array<Branch, 32> pending_;  // of the last of those, one for each level
    int count_ = 0;
    const Entry* leaf_ = nullptr;
    unsigned met_ = 0;  // a bit for each of its entries that is still to come
  };

  std::vector<Entry> entries_;
  std::vector<Tree> trees_;
  int planted_ = 0;  // the entries before this are in trees
  std::int64_t work_ = 0;
  std::int64_t counted_ = 0;
  Cancellation* cancellation_;
};

}  // namespace sugi::layout
