#include "layout/labels/spots.hpp"

#include <algorithm>
#include <array>

#include "base/trig.hpp"
#include "layout/space/polyline.hpp"

namespace sugi::layout {
namespace {

constexpr double kOwnerGap = 2;          // between a label and its owner
constexpr double kArrowHalfWidth = 0.3;  // as a share of the arrow's length
constexpr double kDefaultAngle = -25;    // degrees
constexpr double kDistanceUnit = 10;
constexpr double kFirstStride = 2.5;  // between spots along an edge
constexpr double kStrideGrowth = 1.12;
constexpr int kMostStrides = 40;
constexpr double kFarthestFromEdge = 14;
constexpr double kOtherSideCost = 1;
constexpr double kWrongHalfCost = 40;  // an end label that is nearer the other end misleads
constexpr double kAsideCost = 4;       // for each point that a label stands off from its owner
constexpr std::array<double, 3> kStandOffs{0, 5, 12};

// The centre of a box on the left (side 1) or right (side -1) of a line, `gap` away from it. The box's
// nearest corner, rather than its centre, is abreast of the pose, so that a wide label stays close to a
// slanted line.
Point beside(Walk::Pose pose, double side, Size size, double gap) {
  const Point normal = Point{pose.heading.y, -pose.heading.x} * side;
  const auto lean = [](double share) { return std::clamp(share * 4, -1.0, 1.0); };
  const Point toCentre{lean(normal.x) * size.width / 2, lean(normal.y) * size.height / 2};
  const double reach = (std::abs(normal.x) * size.width + std::abs(normal.y) * size.height) / 2;
  return pose.at + toCentre + normal * (gap + reach - dot(toCentre, normal));
}

// Calls visit(0), then with distances that grow ever faster, up to `limit`.
template <typename Visit>
void stride(double limit, Visit visit) {
  double step = kFirstStride;
  double walked = 0;
  for (int i = 0; i < kMostStrides && walked <= limit; ++i) {
    visit(walked);
    walked += step;
    step *= kStrideGrowth;
  }
}

void addEndSpots(const LooseLabel& label, const Edge& edge, const Result& result, std::vector<Spot>& spots) {
  const bool atHead = label.kind == LabelKind::Head;
  const Walk walk(result, result.edges[label.owner], atHead);
  const double arrow = (atHead ? edge.head : edge.tail).arrow;
  const double angle = edge.labelAngle.value_or(kDefaultAngle) * (kPi / 180);
  const Walk::Pose tip = walk.after(0);
  const Point left{tip.heading.y, -tip.heading.x};
  const double wishedSide = sine(angle) > 0 ? 1 : -1;

  const bool wished = edge.labelAngle || edge.labelDistance;
  const Point wish = tip.at + (tip.heading * cosine(angle) + left * sine(angle)) *
                                  (kDistanceUnit * edge.labelDistance.value_or(1));
  if (wished) spots.push_back({wish, 0});

  stride(walk.total(), [&](double walked) {
    const double gap = kOwnerGap + (walked < arrow + label.size.height / 2 ? arrow * kArrowHalfWidth : 0);
    for (const double side : {wishedSide, -wishedSide}) {
      for (const double standOff : kStandOffs) {
        const Point centre = beside(walk.after(walked), side, label.size, gap + standOff);
        const double away =
            wished ? distance(centre, wish) : walked + (side == wishedSide ? 0 : kOtherSideCost);
        spots.push_back(
            {centre, away + standOff * kAsideCost + (2 * walked > walk.total() ? kWrongHalfCost : 0)});
      }
    }
  });
}

void addMiddleSpots(const LooseLabel& label, const Result& result, std::vector<Spot>& spots) {
  constexpr double kOffMiddleCost = 0.3;  // for each point
  const Walk walk(result, result.edges[label.owner], false);
  stride(walk.total() / 2, [&](double off) {
    for (const double way : {-1.0, 1.0}) {
      const Walk::Pose pose = walk.after(walk.total() / 2 + way * off);
      for (const double side : {1.0, -1.0}) {
        for (const double standOff : kStandOffs) {
          spots.push_back({beside(pose, side, label.size, kOwnerGap + standOff),
                           off * kOffMiddleCost + standOff * kAsideCost + (side > 0 ? 0 : kOtherSideCost)});
        }
      }
    }
  });
}

void addNodeSpots(Size size, const Box& node, std::vector<Spot>& spots) {
  // Round the node, in halves of the way from its centre to a corner. The top left comes first, as in dot.
  constexpr std::array<Point, 16> kWays{{{-2, -2},
                                         {2, -2},
                                         {-2, 2},
                                         {2, 2},
                                         {-2, -1},
                                         {2, -1},
                                         {-2, 0},
                                         {2, 0},
                                         {0, -2},
                                         {0, 2},
                                         {-1, -2},
                                         {1, -2},
                                         {-2, 1},
                                         {2, 1},
                                         {-1, 2},
                                         {1, 2}}};
  for (const double standOff : kStandOffs) {
    const Box ring = grown(node, kOwnerGap / 2 + standOff);
    const Point half{(width(ring) + size.width) / 4, (height(ring) + size.height) / 4};
    double cost = standOff * kAsideCost;
    for (const Point way : kWays) {
      spots.push_back({centre(node) + Point{way.x * half.x, way.y * half.y}, cost});
      cost += kOtherSideCost / 4;
    }
  }
}

}  // namespace

bool liesByItsEdge(const LooseLabel& label, const Result& result) {
  const RoutedEdge& edge = result.edges[label.owner];
  const Box surroundings = grown(boxAround(edge.label, label.size), kFarthestFromEdge);
  std::vector<Point> line;
  flattenRoute(result, edge, 1, line);
  return std::adjacent_find(line.begin(), line.end(),
                            [&](Point a, Point b) { return pieceMeets(a, b, surroundings); }) != line.end();
}

std::vector<Spot> spotsFor(const LooseLabel& label, const Problem& problem, const Result& result) {
  std::vector<Spot> spots;
  if (label.kind == LabelKind::OfNode) {
    addNodeSpots(label.size, boxAround(result.nodes[label.owner].centre, problem.nodes[label.owner].size),
                 spots);
  } else if (label.kind == LabelKind::OfEdge || label.kind == LabelKind::Main) {
    addMiddleSpots(label, result, spots);
  } else {
    addEndSpots(label, problem.edges[label.owner], result, spots);
  }
  if (label.kind == LabelKind::Main && liesByItsEdge(label, result))
    spots.insert(spots.begin(), {result.edges[label.owner].label, 0});
  std::stable_sort(spots.begin(), spots.end(), [](const Spot& a, const Spot& b) { return a.cost < b.cost; });
  return spots;
}

}  // namespace sugi::layout
