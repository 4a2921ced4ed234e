#include "layout/drivers/pack.hpp"

#include "layout/drivers/rectangles.hpp"
#include "layout/drivers/subproblems.hpp"
#include "layout/place/y.hpp"
#include "layout/transform/direction.hpp"
#include "layout/transform/normalise.hpp"

namespace sugi::layout {
namespace {

constexpr double kPageAspect = 0.75;  // height over width, unless the author asks for another
constexpr double kOrderWorth = 1.2;   // input order is kept unless it makes the drawing this much taller

// The space between two components.
Size gapBetweenComponents(const Settings& settings) {
  if (settings.packing.enabled) return {2 * settings.packing.margin, 2 * settings.packing.margin};
  return {settings.nodeSeparation, settings.rankSeparation};
}

Packed packWithin(std::span<const Size> sizes, double widthLimit) {
  Packed inOrder = packInRows(sizes, widthLimit);
  Packed tight = packTightly(sizes, widthLimit);
  return std::move(inOrder.size.height <= tight.size.height * kOrderWorth ? inOrder : tight);
}

// Tries a few widths, and keeps the packing that fits the smallest page of the given proportions.
Packed packToAspect(std::span<const Size> sizes, double aspect, double widthLimit) {
  constexpr std::array<double, 5> kWidthFactors{1, 1.1, 1.25, 1.45, 1.7};
  double area = 0;
  double widest = 0;
  for (const Size size : sizes) {
    area += size.width * size.height;
    widest = std::max(widest, size.width);
  }
  const auto pageHeight = [&](Size size) { return std::max(size.height, size.width * aspect); };
  Packed best{{kFar, kFar}, {}};
  for (const double factor : kWidthFactors) {
    Packed packed =
        packWithin(sizes, std::min(widthLimit, std::max(widest, std::sqrt(area / aspect)) * factor));
    if (best.corners.empty() || pageHeight(packed.size) < pageHeight(best.size)) best = std::move(packed);
  }
  return best;
}

Packed packAsAsked(std::span<const Size> sizes, const Settings& settings, double widthLimit) {
  const Packing& packing = settings.packing;
  if (!packing.enabled) {
    // Components that flow sideways lie one below the other, as they do without a limit.
    return isSideways(settings.direction) ? packInRows(sizes, 0) : packWithin(sizes, widthLimit);
  }
  if (!packing.grid)
    return packToAspect(sizes, settings.aspect > 0 ? settings.aspect : kPageAspect, widthLimit);
  const int square = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(sizes.size()))));
  Packed grid = packInGrid(sizes, packing.gridSize > 0 ? packing.gridSize : square, packing.columnMajor);
  return grid.size.width <= widthLimit ? grid : packInRows(sizes, widthLimit);
}

// The size to which the author wants a drawing spread.
Size spreadSize(Size size, const Settings& settings) {
  const Point factors = stretchFactors(settings, size);
  Size wanted{size.width * factors.x, size.height * factors.y};
  if (settings.maxWidth > 0) wanted.width = std::min(wanted.width, settings.maxWidth);
  return {std::max(size.width, wanted.width), std::max(size.height, wanted.height)};
}

}  // namespace

Result arrangePacked(const Problem& problem, const std::function<Result(const Problem&)>& arrangeOne) {
  const Subproblems components(problem);
  if (components.count() <= 1) return arrangeOne(problem);
  const Settings& settings = problem.settings;
  Settings alone = settings;
  alone.packing.enabled = false;
  alone.aspect = 0;
  alone.stretchTo = {};
  const Size gap = gapBetweenComponents(settings);
  std::vector<Result> drawings;
  std::vector<Size> sizes;
  for (int i = 0; i < components.count(); ++i) {
    const Size size = drawings.emplace_back(arrangeOne(components.extract(i, alone))).size;
    sizes.push_back({size.width + gap.width, size.height + gap.height});
  }
  const Packed packed =
      packAsAsked(sizes, settings, settings.maxWidth > 0 ? settings.maxWidth + gap.width : kFar);
  const Size tight{packed.size.width - gap.width, packed.size.height - gap.height};

  Result whole;
  whole.size = spreadSize(tight, settings);
  whole.direction = settings.direction;
  whole.nodes.resize(problem.nodes.size());
  whole.edges.resize(problem.edges.size());
  whole.clusters.resize(problem.clusters.size());
  const Point spread{tight.width > 0 ? whole.size.width / tight.width : 1,
                     tight.height > 0 ? whole.size.height / tight.height : 1};
  for (int i = 0; i < components.count(); ++i) {
    Result& drawing = drawings[i];
    const Point half{drawing.size.width / 2, drawing.size.height / 2};
    const Point middle = packed.corners[i] + half;
    translate(drawing, Point{middle.x * spread.x, middle.y * spread.y} - half);
    components.insert(i, drawing, whole);
    whole.tooWide |= drawing.tooWide;
    if (drawing.direction != settings.direction) whole.direction = drawing.direction;
  }
  return whole;
}

}  // namespace sugi::layout
