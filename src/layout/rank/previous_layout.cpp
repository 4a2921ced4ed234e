#include "layout/rank/previous_layout.hpp"

#include "base/bezier.hpp"
#include "layout/rank/constraints.hpp"
#include "layout/support/sequences.hpp"
#include "layout/transform/direction.hpp"

namespace sugi::layout {
namespace {

constexpr int kRouteBisections = 14;

// Today's direction, unless another explains the earlier places far better.
Direction earlierDirection(const Problem& problem) {
  const std::vector<Arc> arcs = rankConstraints(problem).arcs;
  const auto misfits = [&](Direction direction) {
    return std::count_if(arcs.begin(), arcs.end(), [&](const Arc& arc) {
      if (arc.length == 0 || arc.penalty != kHard) return false;
      if (std::max(arc.tail, arc.head) >= sizeOf(problem.nodes)) return false;  // a cluster's border
      const std::optional<Point>& tail = problem.nodes[arc.tail].earlier;
      const std::optional<Point>& head = problem.nodes[arc.head].earlier;
      return tail && head && intoFrame(*head - *tail, direction).y < 1;
    });
  };
  Direction best = problem.settings.direction;
  auto least = misfits(best) / 2;
  for (const Direction direction :
       {Direction::TopToBottom, Direction::LeftToRight, Direction::BottomToTop, Direction::RightToLeft}) {
    if (least == 0 || misfits(direction) >= least) continue;
    least = misfits(direction);
    best = direction;
  }
  return best;
}

}  // namespace

PreviousLayout::PreviousLayout(const Problem& problem)
    : problem_(problem), direction_(earlierDirection(problem)) {
  for (const Edge& edge : problem.edges) knowsRoutes_ = knowsRoutes_ || !edge.earlier.empty();
}

std::shared_ptr<const PreviousLayout> PreviousLayout::of(const Problem& problem) {
  const auto isOld = [](const Node& node) { return node.earlier.has_value(); };
  if (std::none_of(problem.nodes.begin(), problem.nodes.end(), isOld)) return nullptr;
  return std::make_shared<const PreviousLayout>(problem);
}

std::optional<Point> PreviousLayout::placeOf(int node) const {
  const std::optional<Point>& earlier = problem_.nodes[node].earlier;
  if (!earlier) return std::nullopt;
  return intoFrame(*earlier, direction_);
}

// A route that passes layers only descends, or only rises, so it can be bisected as a whole.
double PreviousLayout::routeX(int edge, double y) const {
  const std::span<const Point> route = problem_.edges[edge].earlier;
  const bool descends = intoFrame(route.back() - route.front(), direction_).y > 0;
  const auto isBefore = [&](Point point) { return (intoFrame(point, direction_).y < y) == descends; };
  const int first = countWhile(sizeOf(route) / 3 - 1, [&](int at) { return isBefore(route[3 * at + 3]); });
  const Cubic cubic = Cubic::of(&route[3 * first]);
  double t = 0.5;
  double step = 0.25;
  for (int done = 0; done < kRouteBisections; ++done, step /= 2) t += isBefore(cubic.at(t)) ? step : -step;
  return intoFrame(cubic.at(t), direction_).x;
}

}  // namespace sugi::layout
