#include "layout/labels/candidates.hpp"

#include "base/trig.hpp"
#include "layout/support/sequences.hpp"

namespace sugi::layout {
namespace {

constexpr double kOwnerGap = 2;          // between a label and its owner
constexpr double kArrowHalfWidth = 0.3;  // as a share of the arrow's length
constexpr double kDefaultAngle = -25;    // degrees
constexpr double kDistanceUnit = 10;
constexpr double kFirstStride = 2.5;  // between candidates along an edge
constexpr double kStrideGrowth = 1.12;
constexpr int kMostStrides = 40;
constexpr double kOffMiddleCost = 0.3;  // for each point
constexpr double kOtherSideCost = 1;
constexpr double kWrongHalfCost = 130;  // an end label that is nearer the other end misleads
constexpr double kAsideCost = 4;        // for each point that a label stands off from its owner
constexpr std::array<double, 4> kStandOffs{0, 5, 12, 20};

// The centre of a box on the left (side 1) or right (side -1) of a line, `gap` away from it. Its nearest
// corner, not its centre, is abreast of the pose, so that a wide label stays close to a slanted line.
Point beside(Walk::Pose pose, double side, Size size, double gap) {
  const Point normal = Point{pose.heading.y, -pose.heading.x} * side;
  const auto lean = [](double share) { return std::clamp(share * 4, -1.0, 1.0); };
  const Point toCentre{lean(normal.x) * size.width / 2, lean(normal.y) * size.height / 2};
  const double reach = (std::abs(normal.x) * size.width + std::abs(normal.y) * size.height) / 2;
  return pose.at + toCentre + normal * (gap + reach - dot(toCentre, normal));
}

// Calls visit(0), then with distances that grow ever faster, up to `limit` or until it answers false.
template <typename Visit>
void stride(double limit, Visit visit) {
  double step = kFirstStride;
  double walked = 0;
  for (int i = 0; i < kMostStrides && walked <= limit && visit(walked); ++i) {
    walked += step;
    step *= kStrideGrowth;
  }
}

Walk walkOf(const Label& label, const Result& result) {
  std::vector<Point> line;
  flattenRoute(result, result.edges[label.owner], 0.5, line);
  if (label.kind == LabelKind::Head) std::reverse(line.begin(), line.end());
  return Walk(std::move(line));
}

void addEndCandidates(const Label& label, const Edge& edge, const Result& result,
                      std::vector<Candidate>& candidates) {
  const bool atHead = label.kind == LabelKind::Head;
  const Walk walk = walkOf(label, result);
  const double arrow = (atHead ? edge.head : edge.tail).arrow;
  const double angle = edge.labelAngle.value_or(kDefaultAngle) * (kPi / 180);
  const Walk::Pose tip = walk.after(0);
  const Point left{tip.heading.y, -tip.heading.x};
  const double askedSide = sine(angle) > 0 ? 1 : -1;
  const bool asked = edge.labelAngle || edge.labelDistance;
  const Point target = tip.at + (tip.heading * cosine(angle) + left * sine(angle)) *
                                    (kDistanceUnit * edge.labelDistance.value_or(1));
  if (asked) candidates.push_back({target, 0});

  stride(walk.total(), [&](double walked) {
    const double gap = kOwnerGap + (walked < arrow + label.size.height / 2 ? arrow * kArrowHalfWidth : 0);
    for (const double side : {askedSide, -askedSide}) {
      for (const double standOff : kStandOffs) {
        const Point centre = beside(walk.after(walked), side, label.size, gap + standOff);
        const double away =
            asked ? distance(centre, target) : walked + (side == askedSide ? 0 : kOtherSideCost);
        candidates.push_back(
            {centre, away + standOff * kAsideCost + (2 * walked > walk.total() ? kWrongHalfCost : 0)});
      }
    }
    return true;
  });
}

void addMiddleCandidates(const Label& label, const Result& result, std::vector<Candidate>& candidates) {
  visitAlong(walkOf(label, result), label.size, kOwnerGap, [&](Candidate near, Walk::Pose pose) {
    const Point left{pose.heading.y, -pose.heading.x};
    const double side = dot(near.centre - pose.at, left) > 0 ? 1 : -1;
    for (const double standOff : kStandOffs) {
      candidates.push_back({near.centre + left * (side * standOff),
                            near.cost + standOff * kAsideCost + (side > 0 ? 0 : kOtherSideCost)});
    }
    return true;
  });
}

void addNodeCandidates(Size size, const Box& node, std::vector<Candidate>& candidates) {
  // Round the node, in halves of the way from its centre to a corner. The top left comes first, as in dot.
  constexpr std::array<int, 16> kAcross{-2, 2, -2, 2, -2, 2, -2, 2, 0, 0, -1, 1, -2, 2, -1, 1};
  constexpr std::array<int, 16> kDownwards{-2, -2, 2, 2, -1, -1, 0, 0, -2, 2, -2, -2, 1, 1, 2, 2};
  for (const double standOff : kStandOffs) {
    const Box ring = grown(node, kOwnerGap / 2 + standOff);
    const Point half{(width(ring) + size.width) / 4, (height(ring) + size.height) / 4};
    for (int at = 0; at < sizeOf(kAcross); ++at) {
      candidates.push_back({centre(node) + Point{kAcross[at] * half.x, kDownwards[at] * half.y},
                            standOff * kAsideCost + at * kOtherSideCost / 4});
    }
  }
}

}  // namespace

void visitAlong(const Walk& line, Size size, double gap,
                const std::function<bool(Candidate, Walk::Pose)>& visit) {
  stride(line.total() / 2, [&](double off) {
    for (const double way : {-1.0, 1.0}) {
      const Walk::Pose pose = line.after(line.total() / 2 + way * off);
      for (const double side : {1.0, -1.0}) {
        if (!visit({beside(pose, side, size, gap), off * kOffMiddleCost}, pose)) return false;
      }
    }
    return true;
  });
}

std::vector<Candidate> candidatesFor(const Label& label, const Problem& problem, const Result& result) {
  std::vector<Candidate> candidates;
  if (label.kind == LabelKind::OfNode) {
    addNodeCandidates(
        label.size, boxAround(result.nodes[label.owner].centre, problem.nodes[label.owner].size), candidates);
  } else if (label.kind == LabelKind::OfEdge || label.kind == LabelKind::Main) {
    addMiddleCandidates(label, result, candidates);
  } else {
    addEndCandidates(label, problem.edges[label.owner], result, candidates);
  }
  sortBy(candidates, [](const Candidate& candidate) { return candidate.cost; });
  return candidates;
}

}  // namespace sugi::layout
