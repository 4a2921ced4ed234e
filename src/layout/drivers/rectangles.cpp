#include "layout/drivers/rectangles.hpp"

#include "layout/support/sequences.hpp"

namespace sugi::layout {
namespace {

void put(Packed& packed, std::size_t index, Point corner, Size size) {
  packed.corners[index] = corner;
  packed.size.width = std::max(packed.size.width, corner.x + size.width);
  packed.size.height = std::max(packed.size.height, corner.y + size.height);
}

// The lower outline of what is packed so far: each step runs from its point to the next step's x.
class Skyline {
 public:
  Point take(Size size, double widthLimit) {
    std::size_t best = 0;
    double bestTop = kFar;
    for (std::size_t i = 0; i < steps_.size() && (i == 0 || steps_[i].x + size.width <= widthLimit); ++i) {
      double top = steps_[i].y;
      for (std::size_t j = i + 1;
           top < bestTop && j < steps_.size() && steps_[j].x < steps_[i].x + size.width; ++j) {
        top = std::max(top, steps_[j].y);
      }
      if (top < bestTop) {
        best = i;
        bestTop = top;
      }
    }
    const Point corner{steps_[best].x, bestTop};
    lower(best, corner.x + size.width, corner.y + size.height);
    return corner;
  }

 private:
  void lower(std::size_t first, double right, double bottom) {
    const auto begin = steps_.begin() + static_cast<std::ptrdiff_t>(first);
    const auto end = std::find_if(begin, steps_.end(), [&](Point step) { return step.x > right; });
    const Point rest{right, (end - 1)->y};
    begin->y = bottom;
    steps_.insert(steps_.erase(begin + 1, end), rest);
    steps_.erase(std::unique(steps_.begin(), steps_.end(), [](Point a, Point b) { return a.y == b.y; }),
                 steps_.end());
  }

  std::vector<Point> steps_{Point{}};
};

}  // namespace

Packed packInRows(std::span<const Size> sizes, double widthLimit) {
  Packed packed{{}, std::vector<Point>(sizes.size())};
  Point next;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (next.x + sizes[i].width > widthLimit) next = {0, packed.size.height};
    put(packed, i, next, sizes[i]);
    next.x += sizes[i].width;
  }
  return packed;
}

Packed packTightly(std::span<const Size> sizes, double widthLimit) {
  std::vector<int> order = numbersBelow(sizeOf(sizes));
  sortBy(order, [&](int index) { return -sizes[index].height; });
  Packed packed{{}, std::vector<Point>(sizes.size())};
  Skyline skyline;
  for (const int i : order) put(packed, i, skyline.take(sizes[i], widthLimit), sizes[i]);
  return packed;
}

Packed packInGrid(std::span<const Size> sizes, int run, bool columnMajor) {
  const int count = sizeOf(sizes);
  const auto columnOf = [&](int i) { return columnMajor ? i / run : i % run; };
  const auto rowOf = [&](int i) { return columnMajor ? i % run : i / run; };
  std::vector<double> lefts(count + 1);
  std::vector<double> tops(count + 1);
  for (int i = 0; i < count; ++i) {
    lefts[columnOf(i) + 1] = std::max(lefts[columnOf(i) + 1], sizes[i].width);
    tops[rowOf(i) + 1] = std::max(tops[rowOf(i) + 1], sizes[i].height);
  }
  std::partial_sum(lefts.begin(), lefts.end(), lefts.begin());
  std::partial_sum(tops.begin(), tops.end(), tops.begin());
  Packed packed{{lefts.back(), tops.back()}, {}};
  for (int i = 0; i < count; ++i) {
    const Box cell{lefts[columnOf(i)], tops[rowOf(i)], lefts[columnOf(i) + 1], tops[rowOf(i) + 1]};
    packed.corners.push_back(centre(cell) - Point{sizes[i].width / 2, sizes[i].height / 2});
  }
  return packed;
}

}  // namespace sugi::layout
