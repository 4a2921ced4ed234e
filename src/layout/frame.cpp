#include "layout/frame.hpp"

#include <array>

#include "base/bezier.hpp"
#include "base/bounds.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {
namespace {

constexpr double kClusterClearance = 8;   // between a cluster and the drawing's border, as in dot
constexpr double kArrowHalfWidth = 0.35;  // as a share of the arrow's length

Point outOfFrame(Point p, Direction direction) {
  return direction == Direction::RightToLeft ? Point{-p.y, p.x} : intoFrame(p, direction);
}

Box intoFrame(const Box& box, Direction direction) {
  return spanned(intoFrame(Point{box.left, box.top}, direction),
                 intoFrame(Point{box.right, box.bottom}, direction));
}

Compass intoFrame(Compass compass, Direction direction) {
  if (compass == Compass::Any || compass == Compass::Centre) return compass;
  const int eighths = static_cast<int>(compass) - static_cast<int>(Compass::N);  // clockwise from north
  constexpr std::array<int, 4> kNorthBecomes{0, 4, 6, 6};
  const bool mirrored = direction == Direction::BottomToTop || direction == Direction::LeftToRight;
  const int turned = (kNorthBecomes[static_cast<int>(direction)] + (mirrored ? 8 - eighths : eighths)) % 8;
  return static_cast<Compass>(static_cast<int>(Compass::N) + turned);
}

template <class Move>
void moveAll(Result& result, Move move) {
  for (Point& point : result.points) point = move(point);
  for (PlacedNode& node : result.nodes) node = {move(node.centre), move(node.outerLabel)};
  for (RoutedEdge& edge : result.edges) {
    for (Point* point :
         {&edge.tailTip, &edge.headTip, &edge.label, &edge.outerLabel, &edge.tailLabel, &edge.headLabel}) {
      *point = move(*point);
    }
  }
  for (PlacedCluster& cluster : result.clusters) {
    if (!cluster.drawn) continue;
    const Box box = cluster.box;
    cluster.box = spanned(move({box.left, box.top}), move({box.right, box.bottom}));
    cluster.title = move(cluster.title);
  }
}

Box boundsOf(const Problem& problem, const Result& result) {
  Box bounds = kNoBox;
  const auto addLabel = [&](Point middle, Size size) {
    if (!isEmpty(size)) bounds = united(bounds, boxAround(middle, size));
  };
  for (int node = 0; node < sizeOf(problem.nodes); ++node) {
    bounds = united(bounds, boxAround(result.nodes[node].centre, problem.nodes[node].size));
    addLabel(result.nodes[node].outerLabel, problem.nodes[node].outerLabel);
  }
  for (const PlacedCluster& cluster : result.clusters) {
    if (cluster.drawn) bounds = united(bounds, grown(cluster.box, kClusterClearance));
  }
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    const RoutedEdge& routed = result.edges[index];
    addLabel(routed.label, edge.label);
    addLabel(routed.outerLabel, edge.outerLabel);
    addLabel(routed.tailLabel, edge.tail.label);
    addLabel(routed.headLabel, edge.head.label);
    const auto curve = result.curve(routed);
    if (curve.empty()) continue;
    bounds = united(united(bounds, routed.tailTip), routed.headTip);
    bounds = united(bounds, grown(united(kNoBox, curve.front()), kArrowHalfWidth * edge.tail.arrow));
    bounds = united(bounds, grown(united(kNoBox, curve.back()), kArrowHalfWidth * edge.head.arrow));
    for (int at = 0; at + 3 < sizeOf(curve); at += 3) {
      const Cubic cubic = Cubic::of(&curve[at]);
      if (contains(bounds, cubic.fromHandle) && contains(bounds, cubic.toHandle) &&
          contains(bounds, cubic.to)) {
        continue;
      }
      bounds = united(bounds, cubic.bounds());
    }
  }
  return bounds;
}

}  // namespace

Point intoFrame(Point p, Direction direction) {
  switch (direction) {
    case Direction::BottomToTop: return {p.x, -p.y};
    case Direction::LeftToRight: return {p.y, p.x};
    case Direction::RightToLeft: return {p.y, -p.x};
    default: return p;
  }
}

Problem turnedUpright(const Problem& problem) {
  Problem turned = problem;
  const Direction direction = problem.settings.direction;
  const auto turnSize = [&](Size& size) {
    if (isSideways(direction)) size = {size.height, size.width};
  };
  for (Point& corner : turned.corners) corner = intoFrame(corner, direction);
  for (Cluster& cluster : turned.clusters) turnSize(cluster.title);
  for (Node& node : turned.nodes) {
    turnSize(node.size);
    turnSize(node.outerLabel);
    if (node.table) node.table = intoFrame(*node.table, direction);
  }
  for (Edge& edge : turned.edges) {
    turnSize(edge.label);
    turnSize(edge.outerLabel);
    for (End* end : {&edge.tail, &edge.head}) {
      turnSize(end->label);
      end->compass = intoFrame(end->compass, direction);
      if (end->port) end->port = intoFrame(*end->port, direction);
    }
  }
  turnSize(turned.settings.stretchTo);
  if (isSideways(direction) && turned.settings.aspect > 0)
    turned.settings.aspect = 1 / turned.settings.aspect;
  return turned;
}

Side titleSide(const Cluster& cluster, Direction direction) {
  if (isSideways(direction)) return cluster.titleAtTop ? Side::Left : Side::Right;
  return cluster.titleAtTop == (direction == Direction::TopToBottom) ? Side::Top : Side::Bottom;
}

double titleShare(const Cluster& cluster, Direction direction) {
  const double share = static_cast<int>(cluster.titleAlign) / 2.0;
  return direction == Direction::RightToLeft ? 1 - share : share;
}

void turnBack(Result& result) {
  if (result.direction != Direction::TopToBottom)
    moveAll(result, [&](Point p) { return outOfFrame(p, result.direction); });
}

void fitBounds(const Problem& problem, Result& result) {
  if (problem.nodes.empty()) return;
  const Box bounds = boundsOf(problem, result);
  moveAll(result, [&](Point p) { return p - Point{bounds.left, bounds.top}; });
  result.size = {width(bounds), height(bounds)};
}

}  // namespace sugi::layout
