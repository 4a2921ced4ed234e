#include "layout/place/ends.hpp"

#include "layout/geometry/terminal.hpp"
#include "layout/support/isotonic.hpp"

namespace sugi::layout {
namespace {

// Anchors lie off the node's centre towards the other end, by a share of its height. In a low box they lie
// deeper, which lets a flat edge pass the box's neighbours without a bend.
constexpr double kAnchorDepth = 0.15;
constexpr Both<Vertical, double> kBoxDepths{{0.4, 0.25}};  // at the top and at the bottom
constexpr double kDeepestInLowBox = 10;
constexpr double kFanDepth = -0.45;  // at the sides of a crowd, which spills round a box's corners

constexpr double kAnchorLean = 0.2;  // of the distance across to the next vertex
constexpr double kBetweenArrows = 9;
constexpr double kBetweenTails = 7;
constexpr double kBetweenParallels = 12;
constexpr double kBetweenLabelled = 20;
constexpr double kLeastSpread = 0.5;
constexpr double kFlattestSine = 0.15;

// Half the width in which anchors lie safely inside the outline.
double usableHalfWidth(const Node& node) {
  const double half = node.size.width / 2;
  switch (node.outline) {
    case Outline::Ellipse: return 0.75 * half;
    case Outline::Polygon: return 0.5 * half;
    default: return std::max(half - 4, 0.5 * half);
  }
}

double roomFor(const End& end) {
  if (!isEmpty(end.label)) return kBetweenLabelled;
  return end.arrow > 0 ? kBetweenArrows : kBetweenTails;
}

double depthOfAnchors(const Node& node, Vertical vertical) {
  const double usual = kAnchorDepth * node.size.height;
  if (node.outline != Outline::Box) return usual;
  return std::max(usual, std::min(kDeepestInLowBox, kBoxDepths[vertical] * node.size.height));
}

class FanSpreader {
 public:
  FanSpreader(const Problem& problem, const LayeredGraph& graph)
      : problem_(problem), graph_(graph), anchors_(graph.edges.size()), tips_(graph.edges.size()) {
    for (int index = 0; index < sizeOf(graph.edges); ++index) {
      const Edge& edge = problem.edges[index];
      for (const Vertical side : {kUp, kDown}) {
        const End& end = graph.endOf(problem, index, endAt(side));
        tips_[index][side] = {end.shared, isFree(end) && edge.visible, static_cast<float>(roomFor(end))};
      }
    }
  }

  Anchors run() {
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      for (const Vertical vertical : {kUp, kDown}) {
        gather(node, vertical);
        if (spokes_.empty()) continue;
        spread(problem_.nodes[node], vertical);
        joinShared(problem_.nodes[node], vertical);
      }
    }
    return std::move(anchors_);
  }

 private:
  struct Tip {  // what matters here of an End, which is far larger
    int shared;
    bool spreads;
    float room;  // that it needs from its neighbours
  };

  struct Spoke {
    int edge;
    int far;  // the next vertex
    Tip tip;
    Point toward;  // from the node's centre
    Point direction;
    double reach;  // from its anchor to the node's box, in that direction
  };

  void gather(int node, Vertical vertical) {
    spokes_.clear();
    const int vertex = graph_.vertexOf[node];
    for (const int segment : graph_.segments[vertical][vertex]) {
      const int edge = graph_.edgeOfSegment[segment];
      const Tip tip = tips_[edge][opposite(vertical)];
      if (!tip.spreads) continue;
      const int far = graph_.farVertex(segment, vertical);
      Point toward = graph_.centreOf(far) - graph_.centreOf(vertex);
      if (!graph_.edges[edge].plain && graph_.vertices[far].kind == EntryKind::Node)
        toward.x += portOffset(problem_.nodes[graph_.vertices[far].owner],
                               graph_.endOf(problem_, edge, endAt(vertical)));
      spokes_.push_back({edge, far, tip, toward, {}, 0});
    }
  }

  void aim(Size size, double depth, bool vertical) {
    for (Spoke& spoke : spokes_) {
      const Point way = vertical ? Point{0, 1} : unit(spoke.toward);
      spoke.direction = way;
      spoke.reach = std::min(size.width / 2 / (std::abs(way.x) + 1e-9),
                             (size.height / 2 - depth) / (std::abs(way.y) + 1e-9));
    }
  }

  // The distance that two neighbours need between their anchors, less what their angle gives them already.
  [[nodiscard]] double distanceBetween(const Spoke& left, const Spoke& right) const {
    const bool together = left.far == right.far;
    if (together && (problem_.settings.concentrate || graph_.vertices[left.far].bundle != Hub::None))
      return 0;
    const double needed = std::max<double>({left.tip.room, right.tip.room, together ? kBetweenParallels : 0});
    const double reach = std::min(left.reach, right.reach);
    const double had = distance(left.direction, right.direction) * (5 + reach);
    const double sine = std::max(std::abs(left.direction.y + right.direction.y) / 2, kFlattestSine);
    return std::max(needed - had, kLeastSpread) / sine;
  }

  void spread(const Node& node, Vertical vertical) {
    const double depth = depthOfAnchors(node, vertical);
    if (spokes_.size() > 1)
      aim(node.size, depth, problem_.settings.routing == Routing::Curved && vertical == kUp);
    const double half = usableHalfWidth(node);
    for (int at = 0; at < sizeOf(spokes_); ++at) {
      spreader_.add(kAnchorLean * std::clamp(spokes_[at].toward.x, -2 * half, 2 * half), 1,
                    at == 0 ? 0 : distanceBetween(spokes_[at - 1], spokes_[at]));
    }
    const double crowding = node.outline == Outline::Box ? 1 - spreader_.scaleWithin({-half, half}) : 0;
    const double spill = crowding * (kFanDepth * node.size.height - depth);
    spreader_.finish({-half, half}, [&](int at, double x) {
      const double y = depth + spill * std::abs(x) / (half + 1e-9);
      anchors_[spokes_[at].edge][opposite(vertical)].at = {x, signOf(vertical) * y};
    });
  }

  // Ends that are to meet do so in their mean direction.
  void joinShared(const Node& node, Vertical vertical) {
    std::erase_if(spokes_, [](const Spoke& spoke) { return spoke.tip.shared == kNone; });
    sortBy(spokes_, [](const Spoke& spoke) { return std::pair{spoke.tip.shared, spoke.edge}; });
    const auto sharedOf = [](const Spoke& spoke) { return spoke.tip.shared; };
    forEachRun(spokes_, sharedOf, [&](std::span<const Spoke> spokes) {
      Point mean;
      Both<Horizontal, bool> leans{};
      for (const Spoke& spoke : spokes) {
        mean = mean + unit(spoke.toward);
        leans[spoke.toward.x < 0 ? kLeft : kRight] = true;
      }
      // Far to one side, some of the edges would have to cut through the node.
      const bool atTip = node.outline != Outline::Box && leans[kLeft] && leans[kRight];
      const double most =
          atTip ? 0 : std::abs(mean.y) / 2 * std::min(1.0, node.size.width / (node.size.height + 1e-9));
      const Point aim{std::clamp(mean.x, -most, most), mean.y};
      const Point meeting = exitPoint(problem_, node, {}, aim).value_or(Point{});
      for (const Spoke& spoke : spokes) anchors_[spoke.edge][opposite(vertical)] = {meeting, true};
    });
  }

  const Problem& problem_;
  const LayeredGraph& graph_;
  Anchors anchors_;
  std::vector<Both<Vertical, Tip>> tips_;
  std::vector<Spoke> spokes_;
  Spreader spreader_;
};

}  // namespace

Anchors fanAnchors(const Problem& problem, const LayeredGraph& graph) {
  return FanSpreader(problem, graph).run();
}

}  // namespace sugi::layout
