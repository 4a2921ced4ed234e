#include "layout/route/pen.hpp"

#include "base/bezier.hpp"
#include "layout/frame.hpp"
#include "layout/route/clearances.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kSquareStub = 9;  // beyond the arrowhead, where an edge must leave in a given direction
constexpr double kOwnClearance = 2;
constexpr double kDiagonalReach = 0.7;
constexpr double kTrimTolerance = 0.01;
constexpr double kSteepestAtPort = 0.7;  // the slope up to which an edge may meet a port as it comes
constexpr double kMostStubShare = 0.45;  // of the gap beside the node
constexpr double kMostArrowShare = 0.9;  // of a short edge

// The t at which `excess` changes sign, given its values at 0 and 1. Regula falsi in the Illinois form.
template <class Excess>
double crossingOf(Excess excess, std::array<double, 2> values) {
  std::array<double, 2> ts{0, 1};
  double t = 0;
  for (int step = 0, movedBefore = kNone; step < 24 && values[1] > values[0]; ++step) {
    t = std::clamp(ts[0] - values[0] * (ts[1] - ts[0]) / (values[1] - values[0]), 0.0, 1.0);
    const double value = excess(t);
    if (std::abs(value) < kTrimTolerance) break;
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
  std::array<double, 2> values{excess(curve.back()), excess(curve[first])};
  for (; first > 0 && values[1] < kTrimTolerance; first -= 3) values = {values[1], excess(curve[first - 3])};
  if (values[1] < 0) return;
  curve.resize(first + 4);
  if (values[0] > -kTrimTolerance) return;
  const Cubic whole = Cubic::of(&curve[first]);
  const Cubic kept = whole.before(1 - crossingOf([&](double t) { return excess(whole.at(1 - t)); }, values));
  curve[first + 1] = kept.fromHandle;
  curve[first + 2] = kept.toHandle;
  curve[first + 3] = kept.to;
}

bool isSharp(Routing routing) { return routing == Routing::Polyline || routing == Routing::Line; }

double distanceOutside(const Box& box, Point p) {
  return std::max({box.left - p.x, p.x - box.right, box.top - p.y, p.y - box.bottom});
}

}  // namespace

Pen::Pen(const Problem& problem, const Grid& grid, Result& result)
    : problem_(problem), grid_(grid), result_(result) {}

void Pen::begin(int edge) {
  edge_ = edge;
  corners_.clear();
  for (const int index : {0, 1}) ends_[index] = &endOf(problem_.edges[edge], plan(), index);
}

Point Pen::leadFromAnchor(int index, Anchor anchor) {
  clips_[index] = anchor.onOutline || !end(index).clip ? Clip::None : Clip::AtOutline;
  leads_[index].clear();
  leads_[index].push_back(centreOf(index) + anchor.at);
  return leads_[index].back();
}

Point Pen::lead(int index, Anchor anchor, double toward) {
  if (isPlain(end(index))) return leadFromAnchor(index, anchor);
  const Attachment meeting = attachmentFor(problem_, problem_.edges[edge_], plan(), index, toward);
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
    if (meeting.square) runOut(std::min(end(index).arrow + kSquareStub, kMostStubShare * room));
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

Point Pen::leadToward(int index, Anchor anchor, Point next) {
  const Routing routing = problem_.settings.routing;
  const bool arcs = routing == Routing::Curved && index == kLower;
  if (plan().plain && !arcs) return leadFromAnchor(index, anchor);
  const Point escape = lead(index, anchor, next.x < centreOf(index).x ? -1 : 1);
  if (leads_[index].size() > 1 || isSharp(routing)) return escape;
  const bool atPort = end(index).port && end(index).clip && clips_[index] == Clip::None;
  const bool slants = std::abs(next.x - escape.x) > kSteepestAtPort * std::abs(next.y - escape.y);
  if (!arcs && !(atPort && slants)) return escape;

  const int vertical = 1 - index;
  const double room = freeHeight(grid_, grid_.items[grid_.itemOf[end(index).node]].layer, vertical);
  // The other half of the room holds the gates of the layer beyond.
  const double stub = std::min(arcs ? kFar : end(index).arrow + kSquareStub, room / 2);
  const double y = centreOf(index).y + signOf(vertical) * (node(index).size.height / 2 + stub);
  return leads_[index].emplace_back(Point{escape.x, y});
}

void Pen::addLoopGate(int index, std::vector<Gate>& gates) const {
  const double labels = grid_.loopLabels.empty() ? 0 : grid_.loopLabels[end(index).node];
  if (labels == 0 || !isPlain(end(index))) return;
  const Point outwards{outerSign(problem_.settings.direction), awayFrom(plan(), index)};
  const Point corner = centreOf(index) +
                       Point{outwards.x * (node(index).size.width / 2 + kLoopReach), outwards.y * labels / 2};
  gates.push_back(
      {corner + Point{-outwards.x * kSideMargin, outwards.y * kOwnClearance}, corner, outwards.x});
}

void Pen::addOwnGates(int index, std::vector<Gate>& gates) const {
  addLoopGate(index, gates);
  if (plan().rings[index] == 0 || leads_[index].size() < 2) return;
  const double away = awayFrom(plan(), index);
  const Point out = leads_[index].back() - centreOf(index);
  const Size size = node(index).size;
  if (out.y * away >= size.height / 2) return;
  const double side = out.x < 0 ? -1 : 1;
  const Point corner = centreOf(index) + Point{side * size.width / 2, away * size.height / 2};
  const double margin = std::min(plan().rings[index] - end(index).arrow, std::abs(out.x) - size.width / 2);
  gates.push_back({corner + Point{side * margin, away * margin / 2}, corner, -side});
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
  line_.clear();
  for (const Point point : leads_[0]) line_.push_back(point);
  for (const Point point : bends) line_.push_back(point);
  for (int at = sizeOf(leads_[1]) - 1; at >= 0; --at) line_.push_back(leads_[1][at]);
  const Point first = clipped(0, line_[1]);
  line_.back() = clipped(1, line_[line_.size() - 2]);
  line_.front() = first;
  const Routing routing = problem_.settings.routing;
  roundBends(line_,
             {gates, corners_, end(0).arrow, end(1).arrow, isSharp(routing) ? 0 : longestLeg,
              routing == Routing::Curved},
             curve_);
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
