#include <map>
#include <tuple>

#include "measure/steps.hpp"

namespace sugi::measure {
namespace {

// All that tells one end from another at the same node.
using EndKey = std::tuple<int, std::string_view, int, int, bool>;

EndKey keyOf(const layout::End& end, std::string_view port) {
  return {end.node, port, end.cluster, end.shared, end.clip};
}

// Edges share their styles, so each kind of change makes one copy of a style.
class StyleCopies {
 public:
  template <class Change>
  void restyle(MeasuredGraph& measured, int edge, Change change) {
    int& style = measured.edges[edge].style;
    const auto [copy, isNew] = copies_.try_emplace(style, sizeOf(measured.edgeStyles));
    if (isNew) {
      EdgeStyle changed = measured.edgeStyles[style];
      change(changed);
      measured.edgeStyles.push_back(changed);
    }
    style = copy->second;
  }

 private:
  std::map<int, int> copies_;
};

}  // namespace

void mergeEqualEdges(MeasuredGraph& measured) {
  constexpr int kHeaviest = 1'000'000;
  std::map<std::tuple<EndKey, EndKey, int, bool>, int> firsts;
  StyleCopies hidden;
  StyleCopies twoWay;
  for (int index = 0; index < sizeOf(measured.edges); ++index) {
    layout::Edge& edge = measured.problem.edges[index];
    // A label, a link or an id is the edge's own, and would be lost.
    if (!edge.visible || !measured.edges[index].selected || measured.edges[index].texts != kNone) continue;
    const EndKey tail = keyOf(edge.tail, measured.graph->edges[index].tailPort);
    const EndKey head = keyOf(edge.head, measured.graph->edges[index].headPort);
    const int first =
        firsts.try_emplace({std::min(tail, head), std::max(tail, head), edge.look, edge.constraint}, index)
            .first->second;
    if (first == index) continue;
    layout::Edge& kept = measured.problem.edges[first];
    if (keyOf(kept.tail, measured.graph->edges[first].tailPort) != tail) {
      twoWay.restyle(measured, first, [](EdgeStyle& style) {
        if (style.direction == Direction::Forward) style.tailArrow = style.headArrow;
        if (style.direction == Direction::Back) style.headArrow = style.tailArrow;
        if (style.direction != Direction::None) style.direction = Direction::Both;
      });
      kept.tail.arrow = measured.edgeStyles[measured.edges[first].style].tailArrow.length;
      kept.head.arrow = measured.edgeStyles[measured.edges[first].style].headArrow.length;
    }
    kept.weight = std::min(kept.weight + edge.weight, kHeaviest);
    kept.minLength = std::max(kept.minLength, edge.minLength);
    edge.visible = edge.constraint = false;
    hidden.restyle(measured, index, [](EdgeStyle& style) { style.visible = false; });
  }
}

}  // namespace sugi::measure
