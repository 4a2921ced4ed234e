#include "layout/geometry/polyline.hpp"

#include "base/bezier.hpp"
#include "layout/support/sequences.hpp"

namespace sugi::layout {

void flattenRoute(const Result& result, const RoutedEdge& edge, double tolerance, std::vector<Point>& line) {
  line.assign(1, edge.tailTip);
  const std::span<const Point> curve = result.curve(edge);
  if (!curve.empty()) line.push_back(curve.front());
  for (std::size_t at = 0; at + 3 < curve.size(); at += 3) flatten(Cubic::of(&curve[at]), tolerance, line);
  line.push_back(edge.headTip);
  line.erase(std::unique(line.begin(), line.end()), line.end());
}

Walk::Walk(std::vector<Point> points) : points_(std::move(points)) {
  points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
  if (points_.size() == 1) points_.push_back(points_[0] + Point{0, 1});
  reached_.reserve(points_.size());
  reached_.push_back(0);
  for (std::size_t i = 1; i < points_.size(); ++i)
    reached_.push_back(reached_.back() + distance(points_[i - 1], points_[i]));
}

Walk::Pose Walk::after(double walked) const {
  const int segment = countWhile(sizeOf(points_) - 2, [&](int at) { return reached_[at + 1] <= walked; });
  const Point heading = unit(points_[segment + 1] - points_[segment]);
  return {points_[segment] + heading * (walked - reached_[segment]), heading};
}

bool segmentMeets(Point a, Point b, const Box& box) {
  double enter = 0;
  double leave = 1;
  const auto clip = [&](double from, double step, double low, double high) {
    if (step == 0) return from >= low && from <= high;
    const double atLow = (low - from) / step;
    const double atHigh = (high - from) / step;
    enter = std::max(enter, std::min(atLow, atHigh));
    leave = std::min(leave, std::max(atLow, atHigh));
    return enter <= leave;
  };
  return box.left <= box.right && box.top <= box.bottom && clip(a.x, b.x - a.x, box.left, box.right) &&
         clip(a.y, b.y - a.y, box.top, box.bottom);
}

}  // namespace sugi::layout
