#include "layout/pipeline.hpp"

#include "base/bezier.hpp"

namespace sugi::layout {

// Scaffolding until the layered phases land: nodes on a diagonal, joined by lines.
Result arrange(const Problem& problem, const Hooks& /*hooks*/) {
  Result result;
  result.flow = problem.settings.flow;
  result.clusters.assign(problem.clusters.size(), {false, kNoBox, {}});
  Point at{24, 24};
  for (const Node& node : problem.nodes) {
    const Point half{node.size.width / 2, node.size.height / 2};
    result.nodes.push_back({at + half, at});
    Box box = boxAround(at + half, node.size);
    for (int c = node.cluster; c != kNone; c = problem.clusters[c].parent) {
      box = united(result.clusters[c].box, grown(box, 8));
      result.clusters[c] = {true, box, {centre(box).x, box.top}};
    }
    at = at + half * 2 + Point{18, 36};
  }
  result.size = {at.x, at.y};
  for (const Edge& edge : problem.edges) {
    const Point a =
        result.nodes[edge.tail.node].centre + Point{0, problem.nodes[edge.tail.node].size.height / 2};
    const Point b =
        result.nodes[edge.head.node].centre - Point{0, problem.nodes[edge.head.node].size.height / 2};
    const Cubic line = Cubic::line(a + unit(b - a) * edge.tail.arrow, b - unit(b - a) * edge.head.arrow);
    result.edges.push_back(
        {static_cast<int>(result.points.size()), 4, a, b, line.at(0.5), line.at(0.5), a, b});
    result.points.insert(result.points.end(), {line.from, line.fromHandle, line.toHandle, line.to});
  }
  return result;
}

}  // namespace sugi::layout
