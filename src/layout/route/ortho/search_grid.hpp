// Cheapest paths on a grid of horizontal and vertical lines, where steps and bends each have a cost.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "layout/sides.hpp"

namespace sugi::layout::ortho {

// A place where a path may start or finish, on the border of a box.
struct GridEnd {
  Point at;  // where two lines cross
  Side outwards;
  double cost;
};

struct GridPath {
  std::vector<Point> corners;
  Side tailSide;
  Side headSide;
  double cost;
};

class SearchGrid {
 public:
  // Lines are in rising order. Each step costs its length at first.
  void reset(const std::array<std::vector<double>, 2>& lines, double bendCost);

  [[nodiscard]] std::span<const double> linesIn(Axis axis, Interval range) const;

  // These charge the steps along `run` that meet `along`, on the lines within `across`.
  void chargeSteps(Axis run, Interval along, Interval across, double cost);
  void chargeLength(Axis run, Interval along, Interval across, double costOfPoint);

  // Charges the one step along `run` that passes `level`, on the lines within `across`.
  void chargePassing(Axis run, double level, Interval across, double cost);

  void chargeBends(const Box& area, double cost);

  // Of a path whose corners are on the grid.
  [[nodiscard]] double costOf(std::span<const Point> corners) const;

  // None if all cost `bound` or more.
  std::optional<GridPath> cheapestPath(std::span<const GridEnd> from, std::span<const GridEnd> to,
                                       double bound);

  // Vertices touched so far.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  struct Range {
    int begin;
    int end;
  };

  [[nodiscard]] int count(Axis axis) const { return static_cast<int>(lines_[axis].size()); }
  [[nodiscard]] int stride(Axis axis) const { return axis == kX ? 1 : count(kX); }
  [[nodiscard]] int stepTowards(Side side) const {
    return stride(axisOf(side)) * static_cast<int>(signOf(side));
  }
  [[nodiscard]] Range within(Axis axis, Interval range) const;
  [[nodiscard]] Range stepsIn(Axis axis, Interval range) const;
  [[nodiscard]] int lineAt(Axis axis, double level) const;  // the first that is not before it
  [[nodiscard]] int linesUpTo(Axis axis, double level) const;
  [[nodiscard]] int vertexAt(Point point) const {
    return lineAt(kX, point.x) + lineAt(kY, point.y) * count(kX);
  }
  [[nodiscard]] Point pointOf(int vertex) const;
  [[nodiscard]] double stepCost(int vertex, Side heading) const;
  template <typename CostOfStep>
  void charge(Axis run, Range steps, Interval across, CostOfStep cost);

  bool sweep(Side heading, double bound);
  bool sweepLine(Side heading, int line, double bound);
  [[nodiscard]] GridPath traceBack(const GridEnd& finish) const;

  std::array<std::vector<double>, 2> lines_;
  std::array<std::vector<double>, 2> steps_;  // by axis and vertex: the cost of going on to the next line
  std::vector<double> bends_;
  std::array<std::vector<double>, 2> remaining_;  // by axis and line: the least way on to the goal
  std::array<std::vector<double>, 4> reached_;    // by heading and vertex
  std::array<std::vector<int>, 4> stale_;         // by heading and line: whether a sweep along it may gain
  std::int64_t work_ = 0;
};

}  // namespace sugi::layout::ortho
