#include "layout/route/anchors.hpp"

#include "base/sort.hpp"
#include "layout/attachment.hpp"
#include "layout/place/pooling.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kAnchorDepth = 0.15;  // of the node's height, from its centre towards the other end
constexpr double kAnchorLean = 0.1;    // of the distance across to the next item
constexpr double kBetweenArrows = 9;
constexpr double kBetweenTails = 4;
constexpr double kBetweenParallels = 12;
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

class Spreader {
 public:
  Spreader(const Problem& problem, const Grid& grid)
      : problem_(problem), grid_(grid), anchors_(grid.edges.size()) {}

  std::vector<std::array<Anchor, 2>> run() {
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      for (const int vertical : {kUpper, kLower}) {
        gather(node, vertical);
        spread(problem_.nodes[node], vertical);
        joinShared(problem_.nodes[node], vertical);
      }
    }
    return std::move(anchors_);
  }

 private:
  struct Spoke {
    int edge;
    int far;  // the next item
    const End* end;
    Point toward;  // from the node's centre
    Point direction;
    double offset;  // from the first anchor, if they are packed
  };

  void gather(int node, int vertical) {
    spokes_.clear();
    const int item = grid_.itemOf[node];
    for (const int piece : grid_.pieces[vertical][item]) {
      const int edge = grid_.edgeOfStep[piece];
      const End& end = endOf(problem_.edges[edge], grid_.edges[edge], 1 - vertical);
      if (!isFree(end) || !problem_.edges[edge].visible) continue;
      const int far = grid_.farItem(piece, vertical);
      const Point toward = grid_.centreOf(far) - grid_.centreOf(item);
      spokes_.push_back({edge, far, &end, toward, unit(toward), 0});
    }
  }

  // The distance that two neighbours need between their anchors, less what their angle gives them already.
  [[nodiscard]] double distanceBetween(const Spoke& left, const Spoke& right, Size size) const {
    const bool together = left.far == right.far;
    if (together && (problem_.settings.concentrate || grid_.items[left.far].trunk != Trunk::None)) return 0;
    const bool arrows = left.end->arrow > 0 || right.end->arrow > 0;
    const double needed = together ? kBetweenParallels : arrows ? kBetweenArrows : kBetweenTails;
    const Box box = boxAround({}, size);
    const double reach =
        std::min(length(exitPoint(box, {}, left.toward)), length(exitPoint(box, {}, right.toward)));
    const double had = distance(left.direction, right.direction) * (5 + reach);
    const double sine = std::max(std::abs(left.direction.y + right.direction.y) / 2, kFlattestSine);
    return std::max(needed - had, kLeastSpread) / sine;
  }

  void spread(const Node& node, int vertical) {
    if (spokes_.empty()) return;
    for (int at = 1; at < sizeOf(spokes_); ++at) {
      spokes_[at].offset = spokes_[at - 1].offset + distanceBetween(spokes_[at - 1], spokes_[at], node.size);
    }
    const double half = usableHalfWidth(node);
    const double scale = spokes_.back().offset > 2 * half ? 2 * half / spokes_.back().offset : 1;
    pooling_.clear();
    for (const Spoke& spoke : spokes_) {
      pooling_.add(kAnchorLean * std::clamp(spoke.toward.x, -2 * half, 2 * half) - scale * spoke.offset, 1);
    }
    const double y = signOf(vertical) * kAnchorDepth * node.size.height;
    pooling_.finish(-half, half - scale * spokes_.back().offset, [&](int at, double shift) {
      anchors_[spokes_[at].edge][1 - vertical].at = {shift + scale * spokes_[at].offset, y};
    });
  }

  // Ends that are to meet do so in their mean direction.
  void joinShared(const Node& node, int vertical) {
    std::erase_if(spokes_, [](const Spoke& spoke) { return spoke.end->shared == kNone; });
    stableSort(spokes_.begin(), spokes_.end(), [](const Spoke& a, const Spoke& b) {
      return std::pair{a.end->shared, a.edge} < std::pair{b.end->shared, b.edge};
    });
    for (int first = 0, last = 0; first < sizeOf(spokes_); first = last) {
      Point mean;
      for (; last < sizeOf(spokes_) && spokes_[last].end->shared == spokes_[first].end->shared; ++last) {
        mean = mean + spokes_[last].direction;
      }
      // Far to one side, some of the edges would have to cut through the node.
      const Point aim{std::clamp(mean.x, -std::abs(mean.y) / 2, std::abs(mean.y) / 2), mean.y};
      const Point meeting = exitPoint(problem_, node, {}, aim).value_or(Point{});
      for (int at = first; at < last; ++at) anchors_[spokes_[at].edge][1 - vertical] = {meeting, true};
    }
  }

  const Problem& problem_;
  const Grid& grid_;
  std::vector<std::array<Anchor, 2>> anchors_;
  std::vector<Spoke> spokes_;
  place::Pooling pooling_;
};

}  // namespace

std::vector<std::array<Anchor, 2>> spreadAnchors(const Problem& problem, const Grid& grid) {
  return Spreader(problem, grid).run();
}

}  // namespace sugi::layout::route
