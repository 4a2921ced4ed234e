#include "layout/route/side_courses.hpp"

#include <algorithm>
#include <queue>

#include "layout/frame.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kLoopBulge = 1.35;  // a loop's widest over the distance between its ends
constexpr double kArchClearance = 3;
constexpr double kLaneStep = 6;
constexpr double kFirstLane = 18;

class SideCourses {
 public:
  SideCourses(const Problem& problem, const Grid& grid, Pen& pen, Result& result)
      : problem_(problem), grid_(grid), pen_(pen), result_(result) {}

  void draw() {
    std::vector<int> bypasses;
    for (int edge = 0; edge < sizeOf(grid_.edges); ++edge) {
      const Course course = grid_.edges[edge].course;
      if (course == Course::Through) continue;
      pen_.begin(edge);
      if (course == Course::Loop) drawLoop(edge);
      if (course == Course::Level) drawLevel(edge);
      if (course == Course::Arch) drawArch(edge);
      if (course == Course::Bypass) bypasses.push_back(edge);
    }
    if (!bypasses.empty()) drawBypasses(bypasses);
  }

 private:
  [[nodiscard]] int itemAt(int index) const { return grid_.itemOf[pen_.end(index).node]; }

  void drawLoop(int edge) {
    const EdgePlan& plan = pen_.plan();
    const double side = outerSign(problem_.settings.direction);
    const Node& node = pen_.node(0);
    const Point middle = pen_.centreOf(0);
    const double apex = side * (node.size.width / 2 + plan.offset);
    result_.edges[edge].label =
        middle + Point{apex + side * (kLabelGap + problem_.edges[edge].label.width) / 2, 0};
    if (plan.rings[0] > 0) {
      drawLoopRoundNode(side);
      return;
    }
    const double spread = plan.spread;
    bends_.clear();
    for (const int index : {0, 1}) {
      const double up = signOf(index);
      const Point inside{0, up * std::min(spread, 0.4 * node.size.height) / 2};
      const Point start = exitPoint(problem_, node, inside, {apex, up * spread * 1.2}).value_or(Point{});
      const Point leaving{start.x + (apex - start.x) * 0.55, up * spread * kLoopBulge};
      const std::array<Point, 3> half{start, leaving, Point{apex, up * spread}};
      for (int at = 0; at < 3; ++at) bends_.push_back(middle + half[index == 0 ? at : 2 - at]);
      if (index == 0) bends_.push_back(middle + Point{apex, 0});
    }
    pen_.finish(bends_);
  }

  // From port to port along a ring round the node, the shorter way; on the outer side if it has a label.
  void drawLoopRoundNode(double side) {
    const EdgePlan& plan = pen_.plan();
    const Point middle = pen_.centreOf(0);
    const Size size = pen_.node(0).size;
    Box ring = grown(boxAround(middle, size), plan.rings[0]);
    (side < 0 ? ring.left : ring.right) = middle.x + side * (size.width / 2 + plan.offset);
    std::array<Point, 2> onRing;
    std::array<Point, 2> escapes;
    for (const int index : {0, 1}) {
      const Point inside{0, signOf(index) * size.height / 4};
      escapes[index] = pen_.lead(index, {inside, false}, side);
      const bool outside = !contains(boxAround(middle, size), escapes[index]);
      onRing[index] = outside ? escapes[index] : Point{side < 0 ? ring.left : ring.right, escapes[index].y};
    }
    bends_.clear();
    if (onRing[0] != escapes[0]) bends_.push_back(onRing[0]);
    addWayRound(ring, boxAround(middle, size), onRing, side);
    if (onRing[1] != escapes[1]) bends_.push_back(onRing[1]);
    if (bends_.empty() && distance(onRing[0], onRing[1]) < 1) {
      const Point outward = unit(onRing[0] - middle);
      const Point across{-outward.y * plan.spread, outward.x * plan.spread};
      bends_ = {onRing[0] + across, onRing[0] + outward * (plan.spread / 2), onRing[0] - across};
    }
    pen_.draw(bends_, {});
  }

  // Appends the corners of the ring between two points outside the node.
  void addWayRound(const Box& ring, const Box& node, const std::array<Point, 2>& ends, double side) {
    const std::array<Point, 4> corners{
        {{ring.right, ring.top}, {ring.right, ring.bottom}, {ring.left, ring.bottom}, {ring.left, ring.top}}};
    const auto sideOf = [&](Point p) {  // side s lies before corner s, clockwise from the top
      const std::array<double, 4> beyond{node.top - p.y, p.x - node.right, p.y - node.bottom,
                                         node.left - p.x};
      return static_cast<int>(std::max_element(beyond.begin(), beyond.end()) - beyond.begin());
    };
    const int from = sideOf(ends[0]);
    const int turns = (sideOf(ends[1]) - from + 4) % 4;
    const double lean = ends[0].x + ends[1].x - 2 * centre(node).x;
    const bool viaRight = std::abs(lean) > 1 ? lean > 0 : side > 0;
    const bool clockwise =
        turns == 1 || (turns == 2 && (from % 2 == 1 ? from == 3 : viaRight == (from == 0)));
    for (int turn = 0; turn < (clockwise ? turns : (4 - turns) % 4); ++turn) {
      bends_.push_back(corners[(clockwise ? from + turn : from + 7 - turn) % 4]);
    }
  }

  void drawLevel(int edge) {
    const Anchor anchor{{0, pen_.plan().offset}, false};
    const Point left = pen_.lead(0, anchor, 1);
    const Point right = pen_.lead(1, anchor, -1);
    pen_.draw({}, {});
    const int before = grid_.beforeLevelLabel(itemAt(0), itemAt(1));
    const Item& first = grid_.items[before];
    const Item& last = grid_.items[before + 1];
    result_.edges[edge].label = {
        (first.x + first.across[kRight] + last.x - last.across[kLeft]) / 2,
        std::min(left.y, right.y) - (kLabelGap + problem_.edges[edge].label.height) / 2};
  }

  // The higher an arch, the nearer to the far side of its nodes it starts, so that arches nest.
  void drawArch(int edge) {
    const EdgePlan& plan = pen_.plan();
    const double away = awayFrom(plan, 0);
    const double y = pen_.centreOf(0).y + away * plan.offset;
    const double run = pen_.centreOf(1).x - pen_.centreOf(0).x;
    bends_.clear();
    for (const int index : {0, 1}) {
      const double inwards = -signOf(index);
      const Size size = pen_.node(index).size;
      const double lean =
          std::min(size.width / 2, run / 4) * std::min(1.0, 30 / (plan.offset - size.height / 2 + 1e-3));
      const Point escape = pen_.lead(index, {{inwards * lean / 4, 0}, false}, inwards);
      const bool free = escape.y == pen_.centreOf(index).y && plan.rings[index] == 0;
      bends_.push_back({free ? pen_.centreOf(index).x + inwards * lean : escape.x, y});
    }
    for (int index = itemAt(0) + 1; index < itemAt(1); ++index) {
      const Item& item = grid_.items[index];
      if (item.kind != SlotKind::Node && item.kind != SlotKind::Label) continue;
      const double top =
          pen_.centreOf(0).y + away * (item.along[plan.under ? kLower : kUpper] + kArchClearance);
      for (const int side : {kLeft, kRight})
        pen_.avoid({item.x + signOf(side) * (item.across[side] + kArchClearance), top});
    }
    pen_.draw(bends_, {}, 3 * plan.offset);
    result_.edges[edge].label = {pen_.centreOf(0).x + run / 2,
                                 y + away * (kLabelGap / 2 + problem_.edges[edge].label.height) / 2};
  }

  [[nodiscard]] int layerAt(int edge, int index) const {
    return grid_.items[grid_.itemOf[endOf(problem_.edges[edge], grid_.edges[edge], index).node]].layer;
  }

  // The free height between a layer and the next.
  [[nodiscard]] std::pair<double, double> channelBelow(int layer) const {
    return {grid_.layers[layer].y + grid_.layers[layer].extent[kLower],
            grid_.layers[layer + 1].y - grid_.layers[layer + 1].extent[kUpper]};
  }

  // Each runs between two layers to a lane right of the drawing, and back. A lane is reused once it is free.
  void drawBypasses(std::vector<int>& edges) {
    std::stable_sort(edges.begin(), edges.end(), [&](int a, int b) {
      return std::pair{layerAt(a, 0), a} < std::pair{layerAt(b, 0), b};
    });
    double nextLane = -kFar;
    for (const Item& item : grid_.items)
      nextLane = std::max(nextLane, item.x + item.across[kRight] + kFirstLane);
    using Lane = std::pair<int, double>;  // the layer from which it is free, and its x
    std::priority_queue<Lane, std::vector<Lane>, std::greater<>> lanes;
    for (const int edge : edges) {
      const Size label = problem_.edges[edge].label;
      double lane = nextLane;
      if (isEmpty(label) && !lanes.empty() && lanes.top().first <= layerAt(edge, 0)) {
        lane = lanes.top().second;
        lanes.pop();
      } else {
        nextLane += kLaneStep + (isEmpty(label) ? 0 : label.width + kLabelGap);
      }
      lanes.emplace(layerAt(edge, 1), lane);
      pen_.begin(edge);
      const auto [top, belowTop] = channelBelow(layerAt(edge, 0));
      const auto [aboveBottom, bottom] = channelBelow(layerAt(edge, 1) - 1);
      const double out = (top + belowTop) / 2;
      const double back = (aboveBottom + bottom) / 2;
      bends_ = {{pen_.lead(0, {}, 1).x, out}, {lane, out}, {lane, back}, {pen_.lead(1, {}, 1).x, back}};
      pen_.draw(bends_, {}, std::min({out - top, bottom - back, kFirstLane}));
      result_.edges[edge].label = {lane + kLabelGap + label.width / 2, (out + back) / 2};
    }
  }

  const Problem& problem_;
  const Grid& grid_;
  Pen& pen_;
  Result& result_;
  std::vector<Point> bends_;
};

}  // namespace

void drawSideCourses(const Problem& problem, const Grid& grid, Pen& pen, Result& result) {
  SideCourses(problem, grid, pen, result).draw();
}

}  // namespace sugi::layout::route
