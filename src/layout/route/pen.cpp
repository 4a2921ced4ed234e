#include "layout/route/pen.hpp"

#include "base/bezier.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kSquareStub = 9;  // beyond the arrowhead, where an edge must leave in a given direction
constexpr double kOwnClearance = 2;
constexpr double kDiagonalReach = 0.7;
constexpr double kMostArrowShare = 0.9;  // of a short edge

// The t at which `excess` changes from negative to positive, by regula falsi in the Illinois form.
template <class Excess>
double crossingOf(Excess excess) {
  constexpr double kTolerance = 0.004;
  std::array<double, 2> ts{0, 1};
  std::array<double, 2> values{excess(0.0), excess(1.0)};
  double t = 0;
  for (int step = 0, movedBefore = kNone; step < 24 && values[1] > values[0]; ++step) {
    t = std::clamp(ts[0] - values[0] * (ts[1] - ts[0]) / (values[1] - values[0]), 0.0, 1.0);
    const double value = excess(t);
    if (std::abs(value) < kTolerance) break;
    const int moved = value > 0 ? 1 : 0;
    ts[moved] = t;
    values[moved] = value;
    if (moved == movedBefore) values[1 - moved] /= 2;
    movedBefore = moved;
  }
  return t;
}

// Takes off the end of the curve for as long as `excess` of its points is negative, unless that is all of it.
template <class Excess>
void trimEnd(std::vector<Point>& curve, Excess excess) {
  std::size_t first = curve.size() - 4;
  while (first > 0 && excess(curve[first]) < 0) first -= 3;
  if (excess(curve[first]) < 0) return;
  const Cubic backwards = Cubic::of(&curve[first]).reversed();
  const Cubic kept =
      backwards.after(crossingOf([&](double t) { return excess(backwards.at(t)); })).reversed();
  curve.resize(first + 1);
  curve.insert(curve.end(), {kept.fromHandle, kept.toHandle, kept.to});
}

double distanceOutside(const Box& box, Point p) {
  return std::max({box.left - p.x, p.x - box.right, box.top - p.y, p.y - box.bottom});
}

}  // namespace

Pen::Pen(const Problem& problem, const Grid& grid, Result& result)
    : problem_(problem), grid_(grid), result_(result) {}

void Pen::begin(int edge) {
  edge_ = edge;
  corners_.clear();
}

Point Pen::leadFromAnchor(int index, Anchor anchor) {
  clips_[index] = anchor.onOutline || !end(index).clip ? Clip::None : Clip::AtOutline;
  leads_[index].assign(1, centreOf(index) + anchor.at);
  return leads_[index].back();
}

Point Pen::lead(int index, Anchor anchor, double toward) {
  const Attachment meeting = attachmentFor(problem_, problem_.edges[edge_], plan(), index, toward);
  if (!meeting.fixed) return leadFromAnchor(index, anchor);
  const Point middle = centreOf(index);
  const Point port = middle + meeting.at;
  const Box box = boxAround(middle, node(index).size);
  std::vector<Point>& points = leads_[index];
  points.assign(1, port);
  clips_[index] = meeting.outward == Point{} && end(index).clip ? Clip::AtPort : Clip::None;
  if (meeting.outward == Point{} || problem_.settings.routing == Routing::Line) return port;

  const double away = awayFrom(plan(), index);
  const double ring = plan().rings[index];
  const double diagonal = meeting.outward.x != 0 && meeting.outward.y != 0 ? kDiagonalReach : 1;
  const auto runOut = [&](double reach) {
    points.push_back(exitPoint(grown(box, reach * diagonal), port, port + meeting.outward));
  };
  if (ring == 0) {
    const double room =
        plan().course == Course::Level ? problem_.settings.nodeSeparation : problem_.settings.rankSeparation;
    if (meeting.square) runOut(std::min(end(index).arrow + kSquareStub, 0.45 * room));
    return points.back();
  }
  runOut(ring);
  const Box clear = grown(box, kOwnClearance);
  corners_.insert(corners_.end(), {{clear.left, clear.top},
                                   {clear.right, clear.top},
                                   {clear.left, clear.bottom},
                                   {clear.right, clear.bottom}});
  const Point out = points.back() - middle;
  const bool behind = out.y * away < 0 && std::abs(out.x) < width(clear) / 2 + kOwnClearance;
  if (behind && plan().course != Course::Loop) {
    const double side = meeting.outward.x != 0 ? meeting.outward.x : toward;
    points.push_back({middle.x + side * (width(box) / 2 + ring - end(index).arrow / 2), points.back().y});
  }
  return points.back();
}

void Pen::addOwnGate(int index, std::vector<Gate>& gates) const {
  if (plan().rings[index] == 0 || leads_[index].size() < 2) return;
  const double away = awayFrom(plan(), index);
  const Point out = leads_[index].back() - centreOf(index);
  const Size size = node(index).size;
  if (out.y * away >= size.height / 2) return;
  const double side = out.x < 0 ? -1 : 1;
  const Point corner = centreOf(index) + Point{side * size.width / 2, away * size.height / 2};
  const double margin = std::min(plan().rings[index] - end(index).arrow, std::abs(out.x) - size.width / 2);
  gates.push_back({corner + Point{side * margin, away * margin / 2}, corner, side > 0, side < 0});
}

Point Pen::clipped(int index, Point toward) const {
  const Point middle = centreOf(index);
  const Point start = leads_[index].front();
  if (clips_[index] == Clip::None) return start;
  if (const std::optional<Box>& port = end(index).port; port && clips_[index] == Clip::AtPort) {
    return exitPoint(moved(*port, middle), start, toward);
  }
  std::optional<Point> exit = exitPoint(problem_, node(index), start - middle, toward - middle);
  if (!exit) exit = exitPoint(problem_, node(index), {}, toward - middle);
  return middle + exit.value_or(Point{});
}

void Pen::draw(std::span<const Point> bends, std::span<const Gate> gates, double longestLeg) {
  line_.assign(leads_[0].begin(), leads_[0].end());
  line_.insert(line_.end(), bends.begin(), bends.end());
  line_.insert(line_.end(), leads_[1].rbegin(), leads_[1].rend());
  const Point first = clipped(0, line_[1]);
  line_.back() = clipped(1, line_[line_.size() - 2]);
  line_.front() = first;
  const Routing routing = problem_.settings.routing;
  const bool sharp = routing == Routing::Polyline || routing == Routing::Line;
  roundBends(line_, {gates, corners_, end(0).arrow, end(1).arrow, sharp ? 0 : longestLeg}, curve_);
  finish(curve_);
}

void Pen::finish(std::vector<Point>& curve) {
  std::array<Point, 2> tips;
  for (const int index : {1, 0}) {
    const int cluster = end(index).cluster;
    if (cluster == kNone || !grid_.clusters[cluster].isDrawn() ||
        contains(grid_.clusters[cluster].box, centreOf(1 - index))) {
      continue;
    }
    if (index == 0) std::reverse(curve.begin(), curve.end());
    trimEnd(curve, [&](Point p) { return distanceOutside(grid_.clusters[cluster].box, p); });
    if (index == 0) std::reverse(curve.begin(), curve.end());
  }
  tips = {curve.front(), curve.back()};
  const double arrows = end(0).arrow + end(1).arrow;
  const double fit = curve.size() > 4 || arrows == 0
                         ? 1
                         : std::min(1.0, kMostArrowShare * distance(tips[0], tips[1]) / arrows);
  bool backwards = false;
  for (const int index : {1, 0}) {
    if (end(index).arrow == 0) continue;
    if (index == 0) std::reverse(curve.begin(), curve.end());
    backwards = index == 0;
    trimEnd(curve, [&](Point p) { return distance(p, tips[index]) - fit * end(index).arrow; });
  }
  RoutedEdge& routed = result_.edges[edge_];
  routed.firstPoint = sizeOf(result_.points);
  routed.pointCount = sizeOf(curve);
  routed.tailTip = tips[plan().reversed ? 1 : 0];
  routed.headTip = tips[plan().reversed ? 0 : 1];
  if (backwards == plan().reversed) {
    result_.points.insert(result_.points.end(), curve.begin(), curve.end());
  } else {
    result_.points.insert(result_.points.end(), curve.rbegin(), curve.rend());
  }
}

}  // namespace sugi::layout::route
