#include "layout/like/memory.hpp"

#include "base/bezier.hpp"
#include "layout/frame.hpp"
#include "layout/rank/constraints.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout::like {
namespace {

constexpr int kRouteBisections = 14;

// Today's flow, unless another explains the earlier places far better.
Direction earlierFlow(const Problem& problem) {
  const std::vector<Arc> arcs = rankConstraints(problem).arcs;
  const auto misfits = [&](Direction direction) {
    return std::count_if(arcs.begin(), arcs.end(), [&](const Arc& arc) {
      if (arc.length == 0) return false;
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

Memory::Memory(const Problem& problem) : problem_(problem), direction_(earlierFlow(problem)) {
  for (const Edge& edge : problem.edges) knowsRoutes_ = knowsRoutes_ || !edge.earlier.empty();
}

bool Memory::isAskedFor(const Problem& problem) {
  return std::any_of(problem.nodes.begin(), problem.nodes.end(),
                     [](const Node& node) { return node.earlier.has_value(); });
}

std::optional<Point> Memory::placeOf(int node) const {
  const std::optional<Point>& earlier = problem_.nodes[node].earlier;
  if (!earlier) return std::nullopt;
  return intoFrame(*earlier, direction_);
}

bool Memory::hasRoute(int edge) const { return !problem_.edges[edge].earlier.empty(); }

// A route that passes layers only descends, or only rises, so it can be bisected as a whole.
double Memory::routeX(int edge, double y) const {
  const std::span<const Point> route = problem_.edges[edge].earlier;
  const bool descends = intoFrame(route.back() - route.front(), direction_).y > 0;
  const auto isBefore = [&](Point point) { return (intoFrame(point, direction_).y < y) == descends; };
  int first = 0;
  for (int end = sizeOf(route) / 3; end - first > 1;) {
    const int middle = (first + end) / 2;
    (isBefore(route[3 * middle]) ? first : end) = middle;
  }
  const Cubic cubic = Cubic::of(&route[3 * first]);
  double t = 0.5;
  double step = 0.25;
  for (int done = 0; done < kRouteBisections; ++done, step /= 2) t += isBefore(cubic.at(t)) ? step : -step;
  return intoFrame(cubic.at(t), direction_).x;
}

}  // namespace sugi::layout::like
