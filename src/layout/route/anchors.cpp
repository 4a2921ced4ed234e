#include "layout/route/anchors.hpp"

#include <algorithm>

#include "layout/attachment.hpp"
#include "layout/place/pooling.hpp"

namespace sugi::layout::route {
namespace {

// Anchors lie off the node's centre towards the other end, by a share of its height. In a low box they lie
// deeper, which lets a flat edge pass the box's neighbours without a bend.
constexpr double kAnchorDepth = 0.15;
constexpr std::array<double, 2> kBoxDepths{0.4, 0.25};  // at the top and at the bottom
constexpr double kDeepestInLowBox = 10;
constexpr double kFanDepth = -0.45;  // at the sides of a crowd, which spills round a box's corners

constexpr double kAnchorLean = 0.15;  // of the distance across to the next item
constexpr double kBetweenArrows = 9;
constexpr double kBetweenTails = 4;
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

double depthOfAnchors(const Node& node, int vertical) {
  const double usual = kAnchorDepth * node.size.height;
  if (node.outline != Outline::Box) return usual;
  return std::max(usual, std::min(kDeepestInLowBox, kBoxDepths[vertical] * node.size.height));
}

class Spreader {
 public:
  Spreader(const Problem& problem, const Grid& grid)
      : problem_(problem), grid_(grid), anchors_(grid.edges.size()), tips_(grid.edges.size()) {
    for (int index = 0; index < sizeOf(grid.edges); ++index) {
      const Edge& edge = problem.edges[index];
      for (const int side : {kUpper, kLower}) {
        const End& end = endOf(edge, grid.edges[index], side);
        tips_[index][side] = {end.shared, isFree(end) && edge.visible, static_cast<float>(roomFor(end))};
      }
    }
  }

  std::vector<std::array<Anchor, 2>> run() {
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      for (const int vertical : {kUpper, kLower}) {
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
    int far;  // the next item
    Tip tip;
    Point toward;  // from the node's centre
    Point direction;
    double reach;   // from its anchor to the node's box, in that direction
    double offset;  // from the first anchor, if they are packed
  };

  void gather(int node, int vertical) {
    spokes_.clear();
    const int item = grid_.itemOf[node];
    for (const int piece : grid_.pieces[vertical][item]) {
      const int edge = grid_.edgeOfStep[piece];
      const Tip tip = tips_[edge][1 - vertical];
      if (!tip.spreads) continue;
      const int far = grid_.farItem(piece, vertical);
      spokes_.push_back({edge, far, tip, grid_.centreOf(far) - grid_.centreOf(item), {}, 0, 0});
    }
  }

  void aim(Size size, double depth, bool upright) {
    for (Spoke& spoke : spokes_) {
      const Point way = upright ? Point{0, 1} : unit(spoke.toward);
      spoke.direction = way;
      spoke.reach = std::min(size.width / 2 / (std::abs(way.x) + 1e-9),
                             (size.height / 2 - depth) / (std::abs(way.y) + 1e-9));
    }
  }

  // The distance that two neighbours need between their anchors, less what their angle gives them already.
  [[nodiscard]] double distanceBetween(const Spoke& left, const Spoke& right) const {
    const bool together = left.far == right.far;
    if (together && (problem_.settings.concentrate || grid_.items[left.far].trunk != Trunk::None)) return 0;
    const double needed = std::max<double>({left.tip.room, right.tip.room, together ? kBetweenParallels : 0});
    const double reach = std::min(left.reach, right.reach);
    const double had = distance(left.direction, right.direction) * (5 + reach);
    const double sine = std::max(std::abs(left.direction.y + right.direction.y) / 2, kFlattestSine);
    return std::max(needed - had, kLeastSpread) / sine;
  }

  void spread(const Node& node, int vertical) {
    const double depth = depthOfAnchors(node, vertical);
    if (spokes_.size() > 1)
      aim(node.size, depth, problem_.settings.routing == Routing::Curved && vertical == kUpper);
    for (int at = 1; at < sizeOf(spokes_); ++at) {
      spokes_[at].offset = spokes_[at - 1].offset + distanceBetween(spokes_[at - 1], spokes_[at]);
    }
    const double half = usableHalfWidth(node);
    const double scale = spokes_.back().offset > 2 * half ? 2 * half / spokes_.back().offset : 1;
    pooling_.clear();
    for (const Spoke& spoke : spokes_) {
      pooling_.add(kAnchorLean * std::clamp(spoke.toward.x, -2 * half, 2 * half) - scale * spoke.offset, 1);
    }
    const double spill =
        node.outline == Outline::Box ? (1 - scale) * (kFanDepth * node.size.height - depth) : 0;
    pooling_.finish(-half, half - scale * spokes_.back().offset, [&](int at, double shift) {
      const double x = shift + scale * spokes_[at].offset;
      const double y = depth + spill * std::abs(x) / (half + 1e-9);
      anchors_[spokes_[at].edge][1 - vertical].at = {x, signOf(vertical) * y};
    });
  }

  // Ends that are to meet do so in their mean direction.
  void joinShared(const Node& node, int vertical) {
    std::erase_if(spokes_, [](const Spoke& spoke) { return spoke.tip.shared == kNone; });
    std::stable_sort(spokes_.begin(), spokes_.end(), [](const Spoke& a, const Spoke& b) {
      return std::pair{a.tip.shared, a.edge} < std::pair{b.tip.shared, b.edge};
    });
    for (int first = 0, last = 0; first < sizeOf(spokes_); first = last) {
      Point mean;
      std::array<bool, 2> leans{};
      for (; last < sizeOf(spokes_) && spokes_[last].tip.shared == spokes_[first].tip.shared; ++last) {
        mean = mean + unit(spokes_[last].toward);
        leans[spokes_[last].toward.x < 0 ? kLeft : kRight] = true;
      }
      // Far to one side, some of the edges would have to cut through the node.
      const bool atTip = node.outline != Outline::Box && leans[kLeft] && leans[kRight];
      const double most =
          atTip ? 0 : std::abs(mean.y) / 2 * std::min(1.0, node.size.width / (node.size.height + 1e-9));
      const Point aim{std::clamp(mean.x, -most, most), mean.y};
      const Point meeting = exitPoint(problem_, node, {}, aim).value_or(Point{});
      for (int at = first; at < last; ++at) anchors_[spokes_[at].edge][1 - vertical] = {meeting, true};
    }
  }

  const Problem& problem_;
  const Grid& grid_;
  std::vector<std::array<Anchor, 2>> anchors_;
  std::vector<std::array<Tip, 2>> tips_;
  std::vector<Spoke> spokes_;
  place::Pooling pooling_;
};

}  // namespace

std::vector<std::array<Anchor, 2>> spreadAnchors(const Problem& problem, const Grid& grid) {
  return Spreader(problem, grid).run();
}

}  // namespace sugi::layout::route
