#include "layout/ortho/wiring.hpp"

#include "layout/attachment.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kCornerRoom = 5;       // kept free at each end of a flat side
constexpr double kRoundShare = 0.18;    // of a side that is not flat, likewise
constexpr double kPortDepthSlack = 10;  // a port that is no further in than its best side counts as on a side
constexpr double kBareStub = 10;
constexpr double kArrowShaft = 6;

Box pointBox(Point point) { return spanned(point, point); }

// Boxes with few corners cut off, such as notes and folders, are as good as boxes.
bool isFlatSided(const Node& node, const Problem& problem) {
  if (node.outline != Outline::Polygon) return node.outline == Outline::Box;
  double twiceArea = 0;
  for (int i = 0; i < node.cornerCount; ++i) {
    twiceArea += cross(problem.corners[node.firstCorner + i],
                       problem.corners[node.firstCorner + (i + 1) % node.cornerCount]);
  }
  return std::abs(twiceArea) / 2 > 0.9 * node.size.width * node.size.height;
}

Box windowIn(const Box& target, bool flatSided) {
  const auto inner = [&](Axis axis) {
    const Interval side = extent(target, axis);
    return side.widened(flatSided ? -std::min(kCornerRoom, side.size() / 4) : -side.size() * kRoundShare);
  };
  return boxAt(kX, inner(kX), inner(kY));
}

// Opens the sides of its table that a port lies on.
void openNear(Terminal& terminal, const Box& table) {
  const auto depth = [&](Side side) {
    return (borderOf(table, side) - borderOf(terminal.target, side)) * signOf(side);
  };
  double least = kFar;
  for (const Side side : kSides) least = std::min(least, depth(side));
  for (const Side side : kSides) terminal.open[side] = depth(side) <= least + kPortDepthSlack;
}

void pinToCompass(Terminal& terminal, Point way, Point tip) {
  const Box& target = terminal.target;
  const Point onBox = centre(target) + Point{way.x * width(target), way.y * height(target)} * 0.5;
  const bool diagonal = way.x != 0 && way.y != 0;
  terminal.window = pointBox(diagonal && !terminal.flatSided ? tip : onBox);
  for (const Side side : kSides) terminal.open[side] = coordinate(way, axisOf(side)) == signOf(side);
}

Terminal terminalOf(const End& end, const End& farEnd, Point tip, const Wiring& wiring) {
  const Node& node = wiring.problem.nodes[end.node];
  const Point middle = wiring.result.nodes[end.node].centre;
  Terminal terminal;
  terminal.stub = std::max(kBareStub, end.arrow + kArrowShaft);
  terminal.open.fill(true);
  if (end.cluster != kNone &&
      !contains(wiring.result.clusters[end.cluster].box, wiring.result.nodes[farEnd.node].centre)) {
    terminal.cluster = end.cluster;
    terminal.body = terminal.target = wiring.result.clusters[end.cluster].box;
    terminal.window = windowIn(terminal.target, true);
    return terminal;
  }
  terminal.body = boxAround(
      middle, {std::max(node.size.width, kThinnestBody), std::max(node.size.height, kThinnestBody)});
  terminal.target = end.port ? moved(*end.port, middle) : terminal.body;
  terminal.flatSided = end.port || isFlatSided(node, wiring.problem);
  terminal.window = windowIn(terminal.target, terminal.flatSided);
  if (end.port) openNear(terminal, node.table ? moved(*node.table, middle) : terminal.body);
  if (directionOf(end.compass) != Point{}) {
    pinToCompass(terminal, directionOf(end.compass), tip);
  } else if (!end.clip) {
    terminal.window = pointBox(centre(terminal.target));
  } else if (end.shared != kNone && !end.port) {
    // The ends have one tip, so they all choose the middle of the same side.
    const Point off = tip - middle;
    const Axis axis =
        std::abs(off.x) * height(terminal.body) > std::abs(off.y) * width(terminal.body) ? kX : kY;
    pinToCompass(terminal, pointAt(axis, coordinate(off, axis) > 0 ? 1 : -1, 0), tip);
  }
  return terminal;
}

}  // namespace

int Wire::carrierOf(const Box& label) const {
  int best = 0;
  double least = kFar;
  for (int i = 0; i < segmentCount(); ++i) {
    const Interval across = extent(label, other(runOf(i)));
    const double middle = extent(label, runOf(i)).middle();
    const double gap = std::max(across.low - levelOf(i), levelOf(i) - across.high);
    const double misfit = std::abs(gap - kLabelGap) + std::abs(spanOf(i).nearest(middle) - middle);
    if (misfit < least) {
      least = misfit;
      best = i;
    }
  }
  return best;
}

void extend(std::vector<Point>& corners, Point next) {
  while (corners.size() >= 2) {
    const Point before = corners[corners.size() - 2];
    const Point last = corners.back();
    if (!(before.x == last.x && last.x == next.x) && !(before.y == last.y && last.y == next.y)) break;
    corners.pop_back();
  }
  if (corners.empty() || corners.back() != next) corners.push_back(next);
}

void dropNeedlessCorners(Wire& wire) {
  bool needless = false;
  for (int i = 1; i + 1 < wire.segmentCount(); ++i) needless |= wire.corners[i] == wire.corners[i + 1];
  if (!needless) return;
  std::vector<Point> kept;
  for (const Point corner : wire.corners) extend(kept, corner);
  const auto leaves = [](const Terminal& terminal, Point end, Point next) {
    return coordinate(next - end, axisOf(terminal.side)) * signOf(terminal.side) > 0;
  };
  if (kept.size() >= 2 && leaves(wire.tail, kept[0], kept[1]) &&
      leaves(wire.head, kept.back(), kept[kept.size() - 2])) {
    wire.corners = std::move(kept);
  }
}

Wiring::Wiring(const Problem& asked, Result& drawing)
    : problem(asked),
      result(drawing),
      direction(drawing.direction == Direction::TopToBottom || drawing.direction == Direction::BottomToTop
                    ? kY
                    : kX),
      wires(asked.edges.size()) {
  for (int e = 0; e < count(); ++e) {
    const Edge& edge = problem.edges[e];
    wires[e].tail = terminalOf(edge.tail, edge.head, result.edges[e].tailTip, *this);
    wires[e].head = terminalOf(edge.head, edge.tail, result.edges[e].headTip, *this);
  }
}

bool Wiring::isForeign(int e, int cluster) const {
  const Box& box = result.clusters[cluster].box;
  const Edge& edge = problem.edges[e];
  return !contains(box, result.nodes[edge.tail.node].centre) &&
         !contains(box, result.nodes[edge.head.node].centre);
}

std::optional<Side> facingSide(const Box& from, const Box& to, Axis axis) {
  if (extent(from, axis).within(extent(to, axis)).size() >= 0) return std::nullopt;
  return towards(axis, extent(to, axis).low > extent(from, axis).low);
}

}  // namespace sugi::layout::ortho
