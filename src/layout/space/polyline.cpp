#include "layout/space/polyline.hpp"

#include "base/bezier.hpp"

namespace sugi::layout {
namespace {

constexpr double kMostPieces = 64;  // of one cubic

// Wang's bound, from the second differences of the control points.
int piecesFor(const Cubic& cubic, double tolerance) {
  const double bend = std::max(length(cubic.from - cubic.fromHandle * 2 + cubic.toHandle),
                               length(cubic.fromHandle - cubic.toHandle * 2 + cubic.to));
  return 1 + static_cast<int>(std::min(kMostPieces, std::sqrt(0.75 * bend / tolerance)));
}

}  // namespace

void flattenRoute(const Result& result, const RoutedEdge& edge, double tolerance, std::vector<Point>& line) {
  line.assign(1, edge.tailTip);
  const auto extend = [&](Point p) {
    if (p != line.back()) line.push_back(p);
  };
  const std::span<const Point> curve = result.curve(edge);
  if (!curve.empty()) extend(curve.front());
  for (std::size_t i = 0; i + 3 < curve.size(); i += 3) {
    const Cubic cubic = Cubic::of(&curve[i]);
    const int pieces = piecesFor(cubic, tolerance);
    for (int k = 1; k < pieces; ++k) extend(cubic.at(static_cast<double>(k) / pieces));
    extend(cubic.to);
  }
  extend(edge.headTip);
}

Walk::Walk(const Result& result, const RoutedEdge& edge, bool fromHead) {
  flattenRoute(result, edge, 0.5, points_);
  if (points_.size() == 1) points_.push_back(points_[0] + Point{0, 1});
  if (fromHead) std::reverse(points_.begin(), points_.end());
  reached_.reserve(points_.size());
  reached_.push_back(0);
  for (std::size_t i = 1; i < points_.size(); ++i) {
    reached_.push_back(reached_.back() + distance(points_[i - 1], points_[i]));
  }
}

Walk::Pose Walk::after(double walked) const {
  const auto piece =
      std::upper_bound(reached_.begin() + 1, reached_.end() - 1, walked) - reached_.begin() - 1;
  const Point heading = unit(points_[piece + 1] - points_[piece]);
  return {points_[piece] + heading * (walked - reached_[piece]), heading};
}

bool pieceMeets(Point a, Point b, const Box& box) {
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
