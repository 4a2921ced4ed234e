// Finds the boxes that meet a given one, among any number and of any proportions.
// Bounding-box trees over the four coordinates (Agarwal et al. 2002), made dynamic by keeping a few of
// falling size (Bentley, Saxe 1980). New boxes join a tree once searching them one by one has cost as much.
// Boxes are visited in the same order on every platform.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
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

// Only its sign has a meaning.
inline double separation(const Box& box, const Stroke& stroke) {
  const Point step = stroke.to - stroke.from;
  const double reach = std::abs(step.y) * (width(box) / 2 + stroke.margin) +
                       std::abs(step.x) * (height(box) / 2 + stroke.margin);
  return std::max(separation(box, stroke.bounds), std::abs(cross(step, centre(box) - stroke.from)) - reach);
}

inline bool meet(const Box& box, const Stroke& stroke) { return separation(box, stroke) <= 0; }

class BoxIndex {
 public:
  explicit BoxIndex(Cancellation* cancellation = nullptr) : cancellation_(cancellation) {}

  void add(const Box& box, int id) { append(loose_, 0, {box, id}); }

  // Calls test(box, id) for the boxes that meet a Box or a Stroke, until it answers true. It must not add
  // any. It may shrink the caller's `area`, which spares it most of the boxes outside, in a search for the
  // nearest.
  template <class Region, class Test>
  bool any(const Region& area, Test test) {
    Query<Region> query(*this, area);
    while (query.advance()) {
      if (const Entry entry = query.entry(); test(entry.box, entry.id)) return true;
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

  // About how many boxes all queries so far have looked at.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  static constexpr int kGroupSize = 8;

  struct Entry {
    Box box;
    int id;
  };

  // Boxes, or the bounds of other groups of the tree. They lie side by side, to be tested several at once.
  struct Group {
    using Sides = std::array<double, kGroupSize>;

    [[nodiscard]] Entry operator[](int at) const {
      return {{lefts[at], tops[at], rights[at], bottoms[at]}, ids[at]};
    }

    Sides lefts, tops, rights, bottoms;
    std::array<int, kGroupSize> ids;
    int count;
    int level;  // 0 for boxes
  };

  struct Tree {
    std::vector<Group> groups;  // level by level
    std::size_t leafCount = 0;
  };

  static void append(std::vector<Group>& groups, int level, const Entry& entry);
  void divide(std::span<Entry> entries);
  void plant();

  // A walk through the trees, and then through the boxes that are in none.
  template <class Region>
  class Query {
   public:
    Query(BoxIndex& index, const Region& area);
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    ~Query() { --index_.queries_; }

    // False after the last.
    bool advance() {
      leaf_.met &= leaf_.met - 1;
      return leaf_.met != 0 || findLeaf();
    }

    [[nodiscard]] Entry entry() const { return (*leaf_.group)[std::countr_zero(leaf_.met)]; }

   private:
    struct Visit {
      const Group* group;
      unsigned met;  // a bit for each member that meets the area, and is still to come
    };

    const Group* nextGroup();
    bool findLeaf();

    BoxIndex& index_;
    const Region& area_;
    int begun_ = 0;               // trees, and then loose groups
    std::array<Visit, 11> path_;  // from the root of the last of those
    int depth_ = 0;
    Visit leaf_{};
  };

  std::vector<Tree> trees_;
  std::vector<Group> loose_;
  std::int64_t looseVisits_ = 0;
  int queries_ = 0;  // under way. A test may start another, which must leave the groups where they are
  std::int64_t work_ = 0;
  std::int64_t counted_ = 0;
  Cancellation* cancellation_;
};

}  // namespace sugi::layout
