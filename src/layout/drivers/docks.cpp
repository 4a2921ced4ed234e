#include "layout/drivers/docks.hpp"

#include "layout/geometry/terminal.hpp"

namespace sugi::layout {
namespace {

constexpr double kDockGap = 16;

// Three strips follow each other along `outer`, and each has three places along the other axis. Within a
// place the boxes follow each other along the side of the picture.
class DockGrid {
 public:
  DockGrid(std::span<const DockedBox> boxes, Axis outer, bool stacks) : outer_(outer), stacks_(stacks) {
    for (const DockedBox& box : boxes) {
      Point& cell = cellOf(box);
      const Axis run = runOf(box);
      coordinate(cell, run) += coordinate(roomOf(box), run);
      coordinate(cell, other(run)) =
          std::max(coordinate(cell, other(run)), coordinate(roomOf(box), other(run)));
    }
    for (int strip = 0; strip < 3; ++strip) {
      double length = 0;
      for (const Point cell : cells_[strip]) {
        length += coordinate(cell, other(outer));
        depths_[strip] = std::max(depths_[strip], coordinate(cell, outer));
      }
      coordinate(whole_, outer) += depths_[strip];
      coordinate(whole_, other(outer)) = std::max(coordinate(whole_, other(outer)), length);
    }
  }

  [[nodiscard]] Size size() const {
    return {std::max(whole_.x - kDockGap, 0.0), std::max(whole_.y - kDockGap, 0.0)};
  }

  void place(std::span<DockedBox> boxes) {
    std::array<std::array<double, 3>, 3> used{};
    for (DockedBox& box : boxes) {
      const auto [strip, slot] = indexOf(box);
      const Axis inner = other(outer_);
      const Point cell = cellOf(box);
      const auto lengthOf = [&, &cells = cells_[strip]](int at) { return coordinate(cells[at], inner); };
      const Interval free{lengthOf(0), coordinate(whole_, inner) - lengthOf(2) - lengthOf(1)};
      const double along = slot == 0   ? 0
                           : slot == 1 ? free.nearest((coordinate(whole_, inner) - lengthOf(1)) / 2)
                                       : free.high + lengthOf(1);
      const double down = (strip > 0 ? depths_[0] : 0) + (strip > 1 ? depths_[1] : 0) +
                          (depths_[strip] - coordinate(cell, outer_)) * strip / 2;
      const Axis run = runOf(box);
      const double share = (coordinate(directionOf(box.dock), other(run)) + 1) / 2;
      box.corner = pointAt(outer_, down, along) +
                   pointAt(run, used[strip][slot], share * coordinate(cell - roomOf(box), other(run)));
      used[strip][slot] += coordinate(roomOf(box), run);
    }
  }

 private:
  static Point roomOf(const DockedBox& box) {
    return isEmpty(box.size) && box.dock == Compass::Any
               ? Point{}
               : Point{box.size.width + kDockGap, box.size.height + kDockGap};
  }

  [[nodiscard]] std::pair<int, int> indexOf(const DockedBox& box) const {
    const Point way = directionOf(box.dock);
    return {static_cast<int>(coordinate(way, outer_)) + 1,
            static_cast<int>(coordinate(way, other(outer_))) + 1};
  }

  Point& cellOf(const DockedBox& box) {
    const auto [strip, slot] = indexOf(box);
    return cells_[strip][slot];
  }

  [[nodiscard]] Axis runOf(const DockedBox& box) const {
    const Point way = directionOf(box.dock);
    return stacks_ || way.y == 0 ? kY : way.x == 0 ? kX : other(outer_);
  }

  Axis outer_;
  bool stacks_;                                  // the boxes of every dock lie below each other
  std::array<std::array<Point, 3>, 3> cells_{};  // their sizes
  std::array<double, 3> depths_{};
  Point whole_;
};

}  // namespace

double widthOfSideDocks(std::span<const DockedBox> boxes) {
  Both<Horizontal, double> widths{};
  for (const DockedBox& box : boxes) {
    if (box.dock != Compass::W && box.dock != Compass::E) continue;
    double& most = widths[box.dock == Compass::W ? kLeft : kRight];
    most = std::max(most, box.size.width + kDockGap);
  }
  return widths[kLeft] + widths[kRight];
}

Size arrangeDocks(std::span<DockedBox> boxes, double widthLimit) {
  const auto costOf = [&](const DockGrid& grid) {
    const auto [width, height] = grid.size();
    return std::pair{widthLimit > 0 ? std::max(width, widthLimit) : 0, width * height};
  };
  DockGrid best(boxes, kY, false);
  if (const DockGrid columns(boxes, kX, false); costOf(columns) < costOf(best)) best = columns;
  if (const DockGrid stacked(boxes, kY, true); costOf(stacked).first < costOf(best).first) best = stacked;
  best.place(boxes);
  return best.size();
}

}  // namespace sugi::layout
