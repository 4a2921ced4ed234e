#include "layout/drivers/given.hpp"

#include "layout/drivers/border_edges.hpp"
#include "layout/pipeline.hpp"
#include "layout/place/cluster_boxes.hpp"
#include "layout/route/direct.hpp"
#include "layout/support/lanes.hpp"
#include "layout/transform/direction.hpp"

namespace sugi::layout {
namespace {

constexpr double kWrittenRounding = 0.5;  // by which a node may seem to jut out of its given cluster

Box widenedAt(const Box& box, Side side, double by) { return united(box, moved(box, outwardOf(side) * by)); }

Box grownTo(const Box& box, Size least) { return united(box, boxAround(centre(box), least)); }

double depthOf(Size size, Side side) { return axisOf(side) == kX ? size.width : size.height; }

class ClusterFitter {
 public:
  explicit ClusterFitter(const Problem& problem)
      : problem_(problem),
        placed_(unplacedClusters(problem)),
        contents_(problem.clusters.size() + 1, kNoBox),
        children_(sizeOf(contents_), sizeOf(placed_),
                  [&](int at) { return problem.clusters[at].parent + 1; }) {}

  std::vector<PlacedCluster> run() {
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      Box& box = contents_[problem_.nodes[node].cluster + 1];
      box = united(box, boxAround(problem_.given->nodes[node].centre, problem_.nodes[node].size));
    }
    for (int scope = sizeOf(placed_) - 1; scope >= kNone; --scope) {
      for (const int child : children_[scope + 1]) fit(child);
      alignLanes(scope);
      for (const int child : children_[scope + 1]) {
        if (!placed_[child].drawn) continue;
        contents_[scope + 1] = united(contents_[scope + 1], placed_[child].box);
        placeTitle(child);
      }
    }
    return std::move(placed_);
  }

 private:
  // Null unless it still holds its contents.
  [[nodiscard]] const GivenCluster* givenOf(int cluster) const {
    if (problem_.given->clusters.empty() || !problem_.given->clusters[cluster].box) return nullptr;
    const GivenCluster& given = problem_.given->clusters[cluster];
    const Box loose = grown(*given.box, kWrittenRounding);
    const Box& held = contents_[cluster + 1];
    return contains(loose, {held.left, held.top}) && contains(loose, {held.right, held.bottom}) ? &given
                                                                                                : nullptr;
  }

  void fit(int cluster) {
    const Cluster& own = problem_.clusters[cluster];
    PlacedCluster& placed = placed_[cluster];
    placed.drawn = width(contents_[cluster + 1]) >= 0;
    if (!placed.drawn) return;
    if (const GivenCluster* given = givenOf(cluster)) {
      placed.box = *given->box;
      return;
    }
    Box box = grown(contents_[cluster + 1], own.margin);
    if (placed.header > 0) {
      box = widenedAt(box, placed.start, placed.header);
    } else if (!isEmpty(own.title)) {
      box = widenedAt(box, own.titleSide, depthOf(own.title, own.titleSide) + kTitlePad);
    }
    if (!isEmpty(own.title))
      box = grownTo(box, {own.title.width + 2 * kTitlePad, own.title.height + kTitlePad});
    placed.box = grownTo(box, own.least);
  }

  // Only fitted ones, and only if that makes none overlap.
  void alignLanes(int scope) {
    std::vector<int> lanes;
    for (const int child : children_[scope + 1]) {
      if (placed_[child].drawn && placed_[child].lane && givenOf(child) == nullptr) lanes.push_back(child);
    }
    if (lanes.empty()) return;
    const Axis flow = axisOf(placed_[lanes.front()].start);
    const Axis axis = isBand(problem_, lanes.front()) ? other(flow) : flow;
    const auto breadthOf = [&](int lane) { return extent(placed_[lane].box, other(axis)); };
    sortBy(lanes, [&](int lane) { return breadthOf(lane).low; });
    const auto meet = [&](int a, int b) { return breadthOf(a).high > breadthOf(b).low + kWrittenRounding; };
    if (std::adjacent_find(lanes.begin(), lanes.end(), meet) != lanes.end()) return;
    Box all = kNoBox;
    for (const int lane : lanes) all = united(all, placed_[lane].box);
    for (const int lane : lanes) placed_[lane].box = boxAt(axis, extent(all, axis), breadthOf(lane));
  }

  void placeTitle(int cluster) {
    PlacedCluster& placed = placed_[cluster];
    Cluster own = problem_.clusters[cluster];
    if (placed.header > 0) own.titleSide = placed.start;
    const GivenCluster* given = givenOf(cluster);
    placed.title =
        given != nullptr && given->title ? *given->title : centre(titleIn(placed.box, own, placed.header));
  }

  const Problem& problem_;
  std::vector<PlacedCluster> placed_;
  std::vector<Box> contents_;  // of each scope
  Buckets children_;
};

}  // namespace

std::vector<PlacedCluster> unplacedClusters(const Problem& problem) {
  std::vector<PlacedCluster> placed(problem.clusters.size());
  std::vector<Direction> flows{problem.settings.direction};  // in each scope
  std::vector<double> headers(placed.size() + 1, 0);
  for (int cluster = 0; cluster < sizeOf(placed); ++cluster) {
    const Cluster& own = problem.clusters[cluster];
    const Side start = placed[cluster].start = startOf(flows[own.parent + 1]);
    flows.push_back(own.direction.value_or(flows[own.parent + 1]));
    placed[cluster].lane = laneKindOf(problem, cluster) != Lanes::None;
    if (isSwimlane(problem, cluster))
      headers[own.parent + 1] = std::max(headers[own.parent + 1], headerFor(depthOf(own.title, start)));
  }
  for (int cluster = 0; cluster < sizeOf(placed); ++cluster) {
    if (isSwimlane(problem, cluster)) placed[cluster].header = headers[problem.clusters[cluster].parent + 1];
  }
  return placed;
}

std::vector<PlacedCluster> fitClusters(const Problem& problem) { return ClusterFitter(problem).run(); }

Result completeDrawing(Problem problem, std::vector<PlacedCluster> clusters, Context& context) {
  const std::size_t nodeCount = problem.nodes.size();
  State state(problem);
  Placement& placement = state.placement;
  placement.flow = axisOf(startOf(problem.settings.direction));
  placement.clusters = std::move(clusters);
  placement.labels.resize(problem.edges.size());
  for (const GivenNode& node : problem.given->nodes) placement.nodes.push_back(node.centre);
  state.routes.ofEdge.resize(problem.edges.size());
  attachBorderEdges(problem, placement, state.routes, context.cancellation);
  routeDirectly(problem, placement, state.routes, context.cancellation);
  state.passesDone = static_cast<int>(Pass::RouteFree);
  Result result = finish(std::move(state), context);
  result.nodes.resize(nodeCount);
  return result;
}

}  // namespace sugi::layout
