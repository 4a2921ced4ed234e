#include "layout/route/routing.hpp"

#include "base/bezier.hpp"
#include "layout/frame.hpp"
#include "layout/route/clearances.hpp"
#include "layout/route/label_slide.hpp"
#include "layout/route/side_courses.hpp"

namespace sugi::layout {
namespace {

using route::Gate;

constexpr double kBetweenTwins = 14;
constexpr double kWidestBulge = 120;
constexpr double kLongestLeg = 400;
constexpr double kLabelHug = 3;  // from a label to its edge, once that is drawn
constexpr int kMostHugged = 24;  // edges between a label and the next box; with more, it stays where it is
constexpr int kHugSamples = 8;   // chords for each cubic

// The farthest that a curve gets to one side while it is between two heights, as its x times `side`.
double farthestBetween(std::span<const Point> curve, double side, double top, double bottom) {
  double farthest = -kFar;
  for (int first = 0; first + 3 < sizeOf(curve); first += 3) {
    const Cubic cubic = Cubic::of(&curve[first]);
    if (std::max(cubic.from.y, cubic.to.y) < top || std::min(cubic.from.y, cubic.to.y) > bottom) continue;
    Point from = cubic.from;
    for (int sample = 1; sample <= kHugSamples; ++sample) {
      const Point to = cubic.at(static_cast<double>(sample) / kHugSamples);
      for (const double limit : {top, bottom}) {
        const double share = from.y == to.y ? 0 : std::clamp((limit - from.y) / (to.y - from.y), 0.0, 1.0);
        const Point near = between(from, to, share);
        if (near.y > top - 1e-6 && near.y < bottom + 1e-6) farthest = std::max(farthest, near.x * side);
      }
      from = to;
    }
  }
  return farthest;
}

double slopeOf(Point upper, Point lower) { return (lower.x - upper.x) / std::max(lower.y - upper.y, 1.0); }

class Router {
 public:
  Router(const Problem& problem, Grid& grid, Result& result)
      : problem_(problem),
        grid_(grid),
        result_(result),
        clearances_(problem, grid),
        anchors_(route::spreadAnchors(problem, grid)),
        pen_(problem, grid, result) {}

  void run() {
    findBulges();
    for (int edge = 0; edge < sizeOf(grid_.edges); ++edge) {
      if (grid_.edges[edge].course == Course::Through) drawThrough(edge);
    }
    for (int edge = 0; edge < sizeOf(grid_.edges); ++edge) {
      if (grid_.edges[edge].labelItem != kNone) placeLabel(edge);
    }
    route::drawSideCourses(problem_, grid_, pen_, result_);
  }

  // For each passage, where its edge would go if it ran straight from the layer before to the layer after.
  std::vector<route::Transit> transits() {
    std::vector<route::Transit> transits(grid_.items.size());
    std::vector<Point> passed;
    for (int edge = 0; edge < sizeOf(grid_.edges); ++edge) {
      const EdgePlan& plan = grid_.edges[edge];
      if (plan.stepCount < 3) continue;
      auto [from, last] = pull(edge);
      const std::span<const int> passages(&grid_.steps[plan.firstStep + 1], plan.stepCount - 2);
      passed.assign(1, from);
      bends_.push_back(last);
      auto to = bends_.begin();
      for (const int passage : passages) {
        const double y = grid_.centreOf(passage).y;
        while (to->y < y && to + 1 != bends_.end()) from = *to++;
        passed.push_back({from.x + slopeOf(from, *to) * (y - from.y), y});
      }
      passed.push_back(last);
      for (int at = 0; at < sizeOf(passages); ++at) {
        const double slope = slopeOf(passed[at], passed[at + 2]);
        transits[passages[at]] = {passed[at].x + slope * (passed[at + 1].y - passed[at].y), std::abs(slope)};
      }
    }
    return transits;
  }

 private:
  // Parallel edges whose nodes are too small to hold them apart bulge out.
  void findBulges() {
    if (problem_.settings.concentrate || problem_.settings.routing == Routing::Line) return;
    const auto lowerEndOf = [&](int piece) {
      const EdgePlan& plan = grid_.edges[grid_.edgeOfStep[piece]];
      return grid_.steps[plan.firstStep + plan.stepCount - 1];
    };
    std::vector<int> twins;
    for (const int upper : grid_.itemOf) {
      const auto pieces = grid_.pieces[kLower][upper];
      for (int first = 0, last = 0; first < sizeOf(pieces); first = last) {
        const int lower = lowerEndOf(pieces[first]);
        while (last < sizeOf(pieces) && lowerEndOf(pieces[last]) == lower) ++last;
        if (last - first < 2) continue;
        twins.clear();
        for (const int piece : pieces.subspan(first, last - first)) {
          const int index = grid_.edgeOfStep[piece];
          const Edge& edge = problem_.edges[index];
          if (edge.visible && isEmpty(edge.label) && grid_.edges[index].plain) twins.push_back(index);
        }
        if (twins.size() > 1) bulge(twins, upper, lower);
      }
    }
  }

  void bulge(std::span<const int> twins, int upper, int lower) {
    const Point from = grid_.centreOf(upper);
    const Point to = grid_.centreOf(lower);
    const auto anchorsAt = [&](int edge) {
      return (anchors_[edge][kUpper].at.x + anchors_[edge][kLower].at.x) / 2;
    };
    const double gaps = sizeOf(twins) - 1;
    const double wanted = std::min(gaps * kBetweenTwins / std::max(unit(to - from).y, 0.4), kWidestBulge);
    if (anchorsAt(twins.back()) - anchorsAt(twins.front()) > wanted / 2) return;
    bulges_.resize(grid_.edges.size());
    if (const int steps = grid_.edges[twins.front()].stepCount; steps > 2) {
      for (const int edge : twins)
        bulges_[edge] = grid_.centreOf(grid_.steps[grid_.edges[edge].firstStep + steps / 2]);
      return;
    }
    const double y = (from.y + grid_.layers[grid_.items[upper].layer].extent[kLower] + to.y -
                      grid_.layers[grid_.items[lower].layer].extent[kUpper]) /
                     2;
    const double x = between(from, to, (y - from.y) / (to.y - from.y)).x;

    for (int at = 0; at < sizeOf(twins); ++at) bulges_[twins[at]] = Point{x + wanted * (at / gaps - 0.5), y};
  }

  // Begins the edge, leaves its gates in gates_ and its string in bends_, and answers the string's ends.
  std::array<Point, 2> pull(int edge) {
    const EdgePlan& plan = grid_.edges[edge];
    const std::span<const int> steps(&grid_.steps[plan.firstStep], plan.stepCount);
    pen_.begin(edge);
    const Point from = pen_.leadToward(kUpper, anchors_[edge][kUpper], grid_.centreOf(steps[1]));
    const Point to = pen_.leadToward(kLower, anchors_[edge][kLower], grid_.centreOf(steps[steps.size() - 2]));
    gates_.clear();
    if (problem_.settings.routing != Routing::Line) {
      pen_.addOwnGates(kUpper, gates_);
      clearances_.addGates(plan, gates_);
      if (!bulges_.empty() && bulges_[edge]) gates_.push_back(Gate::pin(*bulges_[edge]));
      pen_.addOwnGates(kLower, gates_);
      route::keepGatesInReach(from, gates_, to);
    } else if (plan.labelItem != kNone) {
      gates_.push_back(Gate::pin(
          grid_.centreOf(plan.labelItem - static_cast<int>(outerSign(problem_.settings.direction)))));
    }
    bends_.clear();
    route::pullString(from, gates_, to, bends_);
    return {from, to};
  }

  void drawThrough(int edge) {
    pull(edge);
    pen_.draw(bends_, gates_, kLongestLeg);
  }

  // The same for all edges between a label and the next box on the side of its own, which they may cross
  // there.
  [[nodiscard]] double farthestBeside(int item, double side, const Box& label) const {
    double farthest = -kFar;
    int seen = 0;
    const int step = -static_cast<int>(side);
    for (int other = item + step; other >= 0 && other < sizeOf(grid_.items); other += step) {
      const Item& beside = grid_.items[other];
      if (beside.layer != grid_.items[item].layer || beside.kind == SlotKind::Label) break;
      for (const int vertical : {kUpper, kLower}) {
        if (vertical == kLower && beside.kind == SlotKind::Passage) continue;
        for (const int piece : grid_.pieces[vertical][other]) {
          const int edge = grid_.edgeOfStep[piece];
          if (++seen > kMostHugged) return kFar;
          if (!problem_.edges[edge].visible && other != item + step) continue;
          farthest = std::max(
              farthest, farthestBetween(result_.curve(result_.edges[edge]), side, label.top, label.bottom));
        }
      }
      if (beside.kind == SlotKind::Node) break;
    }
    return farthest;
  }

  // The string may have left the label's side; the label follows it, but not through a cluster's wall.
  void placeLabel(int edge) {
    const int item = grid_.edges[edge].labelItem;
    const double side = outerSign(problem_.settings.direction);
    const Size size = problem_.edges[edge].label;
    Point& label = result_.edges[edge].label;
    label = grid_.centreOf(item);
    const double curves = farthestBeside(item, side, boxAround(label, size));
    if (std::abs(curves) == kFar) return;
    double x = side * (curves + kLabelHug + size.width / 2);
    if (const int cluster = grid_.items[item].cluster; cluster != kNone) {
      const ClusterPlan& plan = grid_.clusters[cluster];
      x = side > 0 ? std::max(x, plan.box.left + size.width / 2)
                   : std::min(x, plan.box.right - size.width / 2);
    }
    if ((x - label.x) * side < 0) label.x = x;
  }

  const Problem& problem_;
  const Grid& grid_;
  Result& result_;
  route::Clearances clearances_;
  std::vector<std::array<route::Anchor, 2>> anchors_;
  route::Pen pen_;
  std::vector<std::optional<Point>> bulges_;  // for each edge; empty if there are none
  std::vector<Gate> gates_;
  std::vector<Point> bends_;
};

}  // namespace

Result unrouted(const Problem& problem, const Grid& grid) {
  Result result;
  result.direction = problem.settings.direction;
  result.nodes.reserve(problem.nodes.size());
  for (const int item : grid.itemOf) result.nodes.push_back({grid.centreOf(item), {}});
  for (const ClusterPlan& plan : grid.clusters)
    result.clusters.push_back({plan.isDrawn(), plan.box, centre(plan.title)});
  result.edges.resize(problem.edges.size());
  result.points.reserve(3 * grid.steps.size() + 4 * problem.edges.size());
  return result;
}

Result routeEdges(const Problem& problem, Grid& grid) {
  Result result = unrouted(problem, grid);
  const auto isLabelled = [](const EdgePlan& plan) { return plan.labelItem != kNone; };
  if (std::any_of(grid.edges.begin(), grid.edges.end(), isLabelled)) {
    route::slideLabels(problem, grid, Router(problem, grid, result).transits());
  }
  Router(problem, grid, result).run();
  return result;
}

}  // namespace sugi::layout
