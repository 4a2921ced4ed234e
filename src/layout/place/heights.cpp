#include "layout/place/heights.hpp"

#include <algorithm>

#include "layout/frame.hpp"
#include "layout/support/cluster_tree.hpp"

namespace sugi::layout::place {
namespace {

constexpr double kBetweenClusters = 8;
constexpr double kBetweenJoinedClusters = 28;  // room for an edge that stops at both
constexpr double kLeastLayerGap = 2;
constexpr double kMostLabelRows = 3;  // of end labels at one node, that the gap makes room for

}  // namespace

Heights::Heights(const Problem& problem, Grid& grid) : problem_(problem), grid_(grid) {}

void Heights::spaceLayers() {
  measureBands();
  stackLayers();
  if (grid_.clusters.empty()) return;
  findWallCrossings();
  for (int cluster = sizeOf(grid_.clusters) - 1; cluster >= 0; --cluster) {
    if (grid_.clusters[cluster].isDrawn()) measureCluster(cluster);
  }
  stackLayers();
}

double Heights::reachOf(int item, int side) const {
  const float own = grid_.items[item].along[side];
  return grid_.archReach.empty() ? own : std::max(own, grid_.archReach[2 * item + side]);
}

void Heights::measureBands() {
  for (int item = 0; item < sizeOf(grid_.items); ++item) {
    Layer& layer = grid_.layers[grid_.items[item].layer];
    for (const int side : {kUpper, kLower}) {
      layer.band[side] = std::max<double>(layer.band[side], grid_.items[item].along[side]);
      layer.extent[side] = std::max(layer.extent[side], reachOf(item, side));
    }
  }
}

// For each layer, the height above and below it that the labels at the ends of edges fill, in rows.
std::vector<std::array<double, 2>> Heights::endLabelDepths() const {
  std::vector<std::array<double, 2>> depths(grid_.layers.size());
  const auto isLabelled = [](const Edge& edge) {
    return !isEmpty(edge.tail.label) || !isEmpty(edge.head.label);
  };
  if (std::none_of(problem_.edges.begin(), problem_.edges.end(), isLabelled)) return depths;
  for (const int index : grid_.itemOf) {
    const Item& item = grid_.items[index];
    for (const int side : {kUpper, kLower}) {
      Size all;
      int count = 0;
      for (const int piece : grid_.pieces[side][index]) {
        const int edge = grid_.edgeOfStep[piece];
        const Size label = endOf(problem_.edges[edge], grid_.edges[edge], 1 - side).label;
        if (isEmpty(label)) continue;
        all = {all.width + label.width + 2 * kLabelGap, std::max(all.height, label.height + kLabelGap)};
        ++count;
      }
      const double room = item.across[kLeft] + item.across[kRight] + problem_.settings.nodeSeparation;
      const double rows = std::min({std::ceil(all.width / (room + 1)), 1.0 * count, kMostLabelRows});
      depths[item.layer][side] = std::max(depths[item.layer][side], rows * all.height);
    }
  }
  return depths;
}

void Heights::stackLayers() {
  const std::vector<std::array<double, 2>> labelDepths = endLabelDepths();
  const bool joined = std::any_of(problem_.edges.begin(), problem_.edges.end(), [](const Edge& edge) {
    return edge.tail.cluster != kNone || edge.head.cluster != kNone;
  });
  const double separation = problem_.settings.rankSeparation;
  const double least =
      joined ? kBetweenJoinedClusters : std::clamp(separation, kLeastLayerGap, kBetweenClusters);
  std::vector<double> distances(grid_.layers.size(), 0);
  double widestStep = 0;
  for (int index = 1; index < sizeOf(grid_.layers); ++index) {
    const Layer& above = grid_.layers[index - 1];
    const Layer& layer = grid_.layers[index];
    const double gap =
        std::max(layer.steps * separation, labelDepths[index - 1][kLower] + labelDepths[index][kUpper]);
    distances[index] =
        std::max(above.band[kLower] + gap + layer.band[kUpper],
                 above.extent[kLower] + least * std::min(layer.steps, 1.0) + layer.extent[kUpper]);
    widestStep = std::max(widestStep, distances[index] / layer.steps);
  }
  for (int index = 1; index < sizeOf(grid_.layers); ++index) {
    Layer& layer = grid_.layers[index];
    layer.y = grid_.layers[index - 1].y +
              (problem_.settings.equalRanks ? widestStep * layer.steps : distances[index]);
  }
}

bool Heights::hasSideTitle(int cluster) const {
  return isSideways(problem_.settings.direction) && !isEmpty(problem_.clusters[cluster].title);
}

void Heights::findWallCrossings() {
  crossedBelow_.resize(grid_.clusters.size());
  if (!isSideways(problem_.settings.direction)) return;
  const ClusterTree tree(problem_.clusters);
  for (int index = 0; index < sizeOf(grid_.items); ++index) {
    const Item& item = grid_.items[index];
    for (const int side : {kUpper, kLower}) {
      for (const int piece : grid_.pieces[side][index]) {
        if (!problem_.edges[grid_.edgeOfStep[piece]].visible) continue;
        const Item& far = grid_.items[grid_.farItem(piece, side)];
        for (int left = item.cluster; !tree.holds(left, far.cluster); left = tree.parent(left)) {
          if (!hasSideTitle(left) || grid_.layerOfWalls(left, side) == item.layer) continue;
          const bool onLeft = far.x < grid_.items[grid_.clusters[left].walls[kUpper][kLeft]].x;
          if (onLeft == problem_.clusters[left].titleAtTop)
            crossedBelow_[left].push_back(std::min(item.layer, far.layer));
        }
      }
    }
  }
  for (std::vector<int>& layers : crossedBelow_) std::stable_sort(layers.begin(), layers.end());
}

// From the top. The first and the last reach the cluster's ends.
std::vector<Heights::Stretch> Heights::freeStretches(int cluster) const {
  const auto yOf = [&](int side) {
    return grid_.layers[grid_.layerOfWalls(cluster, side)].y +
           signOf(side) * grid_.clusters[cluster].along[side];
  };
  std::vector<Stretch> stretches{{yOf(kUpper), yOf(kLower)}};
  for (const int layer : crossedBelow_[cluster]) {
    if (grid_.layers[layer].y < stretches.back().top) continue;
    stretches.back().bottom = grid_.layers[layer].y;
    stretches.push_back({grid_.layers[layer + 1].y, yOf(kLower)});
  }
  return stretches;
}

// Inner clusters come first, and leave their reach in their walls.
void Heights::measureCluster(int cluster) {
  const Cluster& own = problem_.clusters[cluster];
  ClusterPlan& plan = grid_.clusters[cluster];
  for (const int side : {kUpper, kLower}) {
    for (int item = plan.walls[side][kLeft] + 1; item < plan.walls[side][kRight]; ++item) {
      plan.along[side] = std::max(plan.along[side], reachOf(item, side));
    }
    const bool titled = !isEmpty(own.title) && titleSide(own, problem_.settings.direction) ==
                                                   (side == kUpper ? Side::Top : Side::Bottom);
    plan.along[side] += own.margin + (titled ? own.title.height + kTitlePad : 0);
  }
  if (hasSideTitle(cluster)) {
    const std::vector<Stretch> stretches = freeStretches(cluster);
    const auto lacking = [&](const Stretch& free) {
      return own.title.height + 2 * kTitlePad - (free.bottom - free.top);
    };
    if (std::all_of(stretches.begin(), stretches.end(),
                    [&](const Stretch& free) { return lacking(free) > 0; })) {
      const double atTop = lacking(stretches.front());
      const double atBottom = lacking(stretches.back());
      plan.along[kUpper] += stretches.size() == 1 ? atTop / 2 : atTop <= atBottom ? atTop : 0;
      plan.along[kLower] += stretches.size() == 1 ? atTop / 2 : atTop <= atBottom ? 0 : atBottom;
    }
  }
  for (const int side : {kUpper, kLower}) {
    for (const int wall : plan.walls[side])
      grid_.items[wall].along[side] = static_cast<float>(plan.along[side]);
    double& extent = grid_.layers[grid_.layerOfWalls(cluster, side)].extent[side];
    extent = std::max(extent, plan.along[side]);
  }
}

void Heights::finishClusters() {
  if (grid_.clusters.empty()) return;
  for (Item& item : grid_.items) {
    for (const int side : {kUpper, kLower}) {
      if (!item.isWall() || grid_.layerOfWalls(item.owner, side) == item.layer) continue;
      item.along[side] = static_cast<float>(grid_.layers[item.layer].extent[side]);
    }
  }
  for (int cluster = 0; cluster < sizeOf(grid_.clusters); ++cluster) {
    ClusterPlan& plan = grid_.clusters[cluster];
    if (!plan.isDrawn()) continue;
    const Point topLeft = grid_.centreOf(plan.walls[kUpper][kLeft]);
    const Point bottomRight = grid_.centreOf(plan.walls[kLower][kRight]);
    plan.box = {topLeft.x, topLeft.y - plan.along[kUpper], bottomRight.x, bottomRight.y + plan.along[kLower]};
    placeTitle(cluster);
  }
}

// What the edges that enter on both sides of a title would leave it at the height y, if they ran straight.
std::array<double, 2> Heights::betweenEdges(int cluster, int side, double y) const {
  const ClusterPlan& plan = grid_.clusters[cluster];
  std::array<double, 2> free{plan.box.left, plan.box.right};
  for (int post = plan.walls[side][kLeft] + 1; post < plan.walls[side][kRight]; ++post) {
    const Point to = grid_.centreOf(post);
    for (const int piece : grid_.pieces[side][post]) {
      if (!problem_.edges[grid_.edgeOfStep[piece]].visible) continue;
      const Point from = grid_.centreOf(grid_.farItem(piece, side));
      const double x = between(from, to, (y - from.y) / (to.y - from.y)).x;
      if (post <= plan.titlePosts[kLeft]) free[kLeft] = std::max(free[kLeft], x);
      if (post >= plan.titlePosts[kRight]) free[kRight] = std::min(free[kRight], x);
    }
  }
  return free;
}

// As near to where the author wants it as the edges allow.
void Heights::placeTitle(int cluster) {
  const Cluster& own = problem_.clusters[cluster];
  ClusterPlan& plan = grid_.clusters[cluster];
  Point middle = centre(plan.box);
  const Side side = titleSide(own, problem_.settings.direction);
  const double share = titleShare(own, problem_.settings.direction);
  const auto nearestWithin = [](double wanted, double from, double to, double size) {
    return std::max(from + kTitlePad + size / 2, std::min(wanted, to - kTitlePad - size / 2));
  };
  if (hasSideTitle(cluster)) {
    const double inset = (kTitlePad + own.title.width) / 2;
    middle.x = side == Side::Left ? plan.box.left + inset : plan.box.right - inset;
    const double wanted = plan.box.top + share * height(plan.box);
    double least = kFar;
    for (const Stretch& free : freeStretches(cluster)) {
      if (free.bottom - free.top < own.title.height + kTitlePad) continue;
      const double y = nearestWithin(wanted, free.top, free.bottom, own.title.height);
      if (std::abs(y - wanted) >= least) continue;
      least = std::abs(y - wanted);
      middle.y = y;
    }
  } else if (!isEmpty(own.title)) {
    const double inset = (kTitlePad + own.title.height) / 2;
    middle.y = side == Side::Top ? plan.box.top + inset : plan.box.bottom - inset;
    const auto [left, right] = betweenEdges(cluster, side == Side::Top ? kUpper : kLower, middle.y);
    const double calm =
        right - left >= own.title.width + 2 * kTitlePad
            ? nearestWithin(plan.box.left + share * width(plan.box), left, right, own.title.width)
            : (left + right) / 2;
    middle.x = nearestWithin(calm, grid_.items[plan.titlePosts[kLeft]].x,
                             grid_.items[plan.titlePosts[kRight]].x, own.title.width);
  }
  plan.title = boxAround(middle, own.title);
}

}  // namespace sugi::layout::place
