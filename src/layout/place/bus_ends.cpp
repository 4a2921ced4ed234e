#include "layout/geometry/terminal.hpp"
#include "layout/place/ends.hpp"
#include "layout/support/isotonic.hpp"

namespace sugi::layout {
namespace {

constexpr double kEndPitch = 11;
constexpr double kEndInset = 7;  // from a box's corner
constexpr double kInLineWeight = 1e4;

class BusSpreader {
 public:
  BusSpreader(const Problem& problem, const LayeredGraph& graph, const Bundles& bundles)
      : problem_(problem), graph_(graph), bundles_(bundles), anchors_(problem.edges.size()) {}

  // Upper ends come first, so that lower ones can line up with them.
  Anchors run() {
    for (const Vertical end : {kUp, kDown}) {
      for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
        gatherEnds(node, end);
        if (!ends_.empty()) spread(node, end);
      }
    }
    return std::move(anchors_);
  }

 private:
  struct BusEnd {
    int key;  // ends with the same key share an anchor
    int edge;
    double toward;  // from the node's centre
    bool passes;    // it leads to a dummy
  };

  void gatherEnds(int node, Vertical side) {
    ends_.clear();
    const int vertex = graph_.vertexOf[node];
    for (const int segment : graph_.segments[opposite(side)][vertex]) {
      const int edge = graph_.edgeOfSegment[segment];
      const End& end = graph_.endOf(problem_, edge, endAt(side));
      anchors_[edge][side].at.x = portOffset(problem_.nodes[node], end);
      if (!isFree(end) || !problem_.edges[edge].visible) continue;
      const bool atHub = bundles_.hubOf(edge) == (side == kUp ? Hub::Upper : Hub::Lower);
      const int key = end.shared != kNone ? ~end.shared
                      : atHub             ? sizeOf(problem_.edges) + bundles_.ofEdge[edge]
                                          : edge;
      const LayerVertex& far = graph_.vertices[graph_.farVertex(segment, opposite(side))];
      const bool passes = far.kind == EntryKind::Dummy;
      const double x = far.x + (passes || side == kUp ? 0 : anchors_[edge][kUp].at.x);
      ends_.push_back({key, edge, x - graph_.vertices[vertex].x, passes});
    }
    sortBy(ends_, [](const BusEnd& end) { return std::tuple{end.key, !end.passes, end.toward}; });
  }

  [[nodiscard]] double reachOf(int node) const {
    const Node& own = problem_.nodes[node];
    const double half = own.size.width / 2;
    return own.outline == Outline::Box ? std::max(half - kEndInset, half / 2) : half / 2;
  }

  // An anchor leads to its bundle's column, or else to the middle of its branches.
  void spread(int node, Vertical side) {
    groups_.clear();
    forEachRun(ends_, std::mem_fn(&BusEnd::key), [&](std::span<const BusEnd> ends) {
      groups_.emplace_back((ends[0].toward + (ends[0].passes ? ends[0] : ends.back()).toward) / 2, ends);
    });
    sortBy(groups_, [](const auto& group) { return group.first; });
    const Interval range{-reachOf(node), reachOf(node)};
    for (const auto& [toward, ends] : groups_)
      spreader_.add(range.holds(toward) ? toward : 0, range.holds(toward) ? kInLineWeight : 1, kEndPitch);
    spreader_.finish(range, [&](int at, double x) {
      for (const BusEnd& end : groups_[at].second) anchors_[end.edge][side].at.x = x;
    });
  }

  const Problem& problem_;
  const LayeredGraph& graph_;
  const Bundles& bundles_;
  Anchors anchors_;
  std::vector<BusEnd> ends_;
  std::vector<std::pair<double, std::span<const BusEnd>>> groups_;  // what each anchor leads to, and its ends
  Spreader spreader_;
};

}  // namespace

Anchors busAnchors(const Problem& problem, const LayeredGraph& graph, const Bundles& bundles) {
  return BusSpreader(problem, graph, bundles).run();
}

}  // namespace sugi::layout
