// Finds the boxes that meet a given one, among any number and of any proportions.
// Bounding-box trees over the four coordinates (Agarwal et al. 2002), made dynamic by keeping a few of
// falling size (Bentley, Saxe 1980). Boxes are visited in the same order on every platform.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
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
    if (cancellation_ != nullptr) cancellation_->count(1 + work_ - std::exchange(counted_, work_));
    if (sizeOf(entries_) - planted_ > kLeafSize) plant();
    for (const Tree& tree : trees_) {
      if (anyIn(tree, area, test)) return true;
    }
    return anyAmong(planted_, sizeOf(entries_), area, test);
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

  template <class Region, class Test>
  bool anyAmong(int begin, int end, const Region& area, Test& test) {
    work_ += end - begin;
    unsigned met = 0;
    for (int i = begin; i < end; ++i)
      met |= static_cast<unsigned>(meet(entries_[i].box, area)) << (i - begin);
    for (; met != 0; met &= met - 1) {
      const Entry& entry = entries_[begin + std::countr_zero(met)];
      if (test(entry.box, entry.id)) return true;
    }
    return false;
  }

  template <class Region, class Test>
  bool anyIn(const Tree& tree, const Region& area, Test& test) {
    std::array<Branch, 32> pending;  // one for each level
    int count = 0;
    const auto offer = [&](Branch branch) {
      ++work_;
      pending[count] = branch;
      count += static_cast<int>(meet(tree.bounds[branch.number], area));
    };
    for (offer(tree.root); count > 0;) {
      const Branch branch = pending[--count];
      if (!branch.isLeaf()) {
        offer(branch.upper());
        offer(branch.lower());
      } else if (anyAmong(branch.begin, branch.end, area, test)) {
        return true;
      }
    }
    return false;
  }

  std::vector<Entry> entries_;
  std::vector<Tree> trees_;
  int planted_ = 0;  // the entries before this are in trees
  std::int64_t work_ = 0;
  std::int64_t counted_ = 0;
  Cancellation* cancellation_;
};

}  // namespace sugi::layout
