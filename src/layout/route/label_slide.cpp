#include "layout/route/label_slide.hpp"

#include "layout/frame.hpp"
#include "layout/place/pooling.hpp"
#include "layout/route/clearances.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kFlattestSlope = 3;    // a flatter edge bends rather than push its neighbours further
constexpr double kBesideBox = 10;       // from what slides to a node or a wall, and between labels
constexpr double kOverhang = 16;        // beyond the drawing's sides
constexpr double kLabelWeight = 1e-3;   // against about 1 for a passage
constexpr double kUprightSlope = 0.02;  // a bend shows most in an upright edge, so the flatter one gives way
constexpr double kMostSlants = 2;       // the room between a label and its edge, in what the slant needs

bool slides(const Item& item) { return item.kind == SlotKind::Passage || item.kind == SlotKind::Label; }

class LabelSlider {
 public:
  LabelSlider(const Problem& problem, Grid& grid, std::span<const Transit> transits)
      : problem_(problem), grid_(grid), transits_(transits) {
    const double overhang = problem.settings.maxWidth > 0 ? 0 : kOverhang;
    for (const Item& item : grid.items) {
      sides_[kLeft] = std::min(sides_[kLeft], item.x - item.across[kLeft] - overhang);
      sides_[kRight] = std::max(sides_[kRight], item.x + item.across[kRight] + overhang);
    }
  }

  void slideLayer(std::span<const int> items) {
    for (int first = 0, end = 0; first < sizeOf(items); first = ++end) {
      bool labelled = false;
      for (; end < sizeOf(items) && slides(grid_.items[items[end]]); ++end) {
        labelled = labelled || grid_.items[items[end]].kind == SlotKind::Label;
      }
      if (!labelled) continue;
      slideRun(items.subspan(first, end - first), limitOf(items, first, kLeft),
               limitOf(items, end - 1, kRight));
    }
  }

 private:
  struct Gap {  // between the x of two neighbours
    double least;
    double slant;  // what a slanting edge would like on top of that
  };

  // How far the item at one end of a run may go.
  [[nodiscard]] double limitOf(std::span<const int> items, int at, int side) const {
    const Item& item = grid_.items[items[at]];
    const double outwards = signOf(side);
    double limit = sides_[side];
    if (const int next = side == kLeft ? at - 1 : at + 1; next >= 0 && next < sizeOf(items)) {
      const Item& fixed = grid_.items[items[next]];
      limit = fixed.x - outwards * (fixed.across[1 - side] + kBesideBox);
      if (fixed.isWall() && fixed.owner == item.cluster && isSideways(problem_.settings.direction)) {
        limit -= outwards * problem_.clusters[fixed.owner].title.width;
      }
    }
    return item.x + outwards * std::max(0.0, (limit - item.x) * outwards - item.across[side]);
  }

  [[nodiscard]] Gap gapBetween(int left, int right) const {
    const Item& first = grid_.items[left];
    const Item& second = grid_.items[right];
    const double now = second.x - first.x;
    const double bodies = first.across[kRight] + second.across[kLeft];
    if (first.kind == second.kind) return {std::min(now, bodies + kSideStep), 0};
    const bool labelFirst = first.kind == SlotKind::Label;
    const double reach = (labelFirst ? first : second).along[kUpper] - kLabelInset + kEndMargin;
    const double slope = std::min(transits_[labelFirst ? right : left].slope, kFlattestSlope);
    const double wanted = bodies + (first.owner == second.owner ? kSideMargin : kBesideBox);
    const double least = std::min(now, wanted);
    return {least, wanted - least + slope * reach};
  }

  void slideRun(std::span<const int> run, double leftmost, double rightmost) {
    gaps_.assign(1, {0, 0});
    offsets_.assign(1, 0);
    for (int at = 1; at < sizeOf(run); ++at) {
      offsets_.push_back(offsets_.back() + gaps_.emplace_back(gapBetween(run[at - 1], run[at])).least);
    }
    const int toLabel = static_cast<int>(outerSign(problem_.settings.direction));
    const auto isLabel = [&](int at) { return grid_.items[run[at]].kind == SlotKind::Label; };
    pooling_.clear();
    for (int at = 0; at < sizeOf(run); ++at) {
      const int passage = isLabel(at) ? at - toLabel : at;
      const Transit& transit = transits_[run[passage]];
      const double weight = 1 / (kUprightSlope + std::min(transit.slope, kFlattestSlope));
      pooling_.add(transit.x - offsets_[passage], isLabel(at) ? kLabelWeight : weight);
    }
    pooling_.finish(leftmost, rightmost - offsets_.back(),
                    [&](int at, double shift) { grid_.items[run[at]].x = shift + offsets_[at]; });
    // Each label now lies against its passage. It shares the room beyond it with the next edge.
    for (int at = 0; at < sizeOf(run); ++at) {
      if (!isLabel(at)) continue;
      double& x = grid_.items[run[at]].x;
      const double own = gaps_[std::max(at, at - toLabel)].slant;
      const int next = at + toLabel;
      const bool isLast = next < 0 || next == sizeOf(run);
      const Gap beyond = isLast ? Gap{0, 0} : gaps_[std::max(at, next)];
      const double limit = !isLast ? grid_.items[run[next]].x : toLabel < 0 ? leftmost : rightmost;
      const double room = std::max(0.0, (limit - x) * toLabel - beyond.least);
      x += toLabel * own * std::min(kMostSlants, room / (own + beyond.slant + 1e-9));
    }
  }

  const Problem& problem_;
  Grid& grid_;
  std::span<const Transit> transits_;
  std::array<double, 2> sides_{kFar, -kFar};
  std::vector<Gap> gaps_;
  std::vector<double> offsets_;
  place::Pooling pooling_;
};

}  // namespace

void slideLabels(const Problem& problem, Grid& grid, std::span<const Transit> transits) {
  LabelSlider slider(problem, grid, transits);
  const Buckets layers = itemsByLayer(grid);
  for (int layer = 0; layer < sizeOf(grid.layers); ++layer) slider.slideLayer(layers[layer]);
}

}  // namespace sugi::layout::route
