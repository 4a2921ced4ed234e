#include "layout/pack/components.hpp"

#include <array>

#include "layout/pack/parts.hpp"
#include "layout/pack/rectangles.hpp"

namespace sugi::layout {
namespace {

constexpr double kPageAspect = 0.75;  // height over width, unless the author asks for another
constexpr double kOrderWorth = 1.2;   // input order is kept unless it makes the drawing this much taller

// The space between two parts.
Size gapBetweenParts(const Settings& settings) {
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
    // Parts that flow sideways lie one below the other, as they do without a limit.
    const bool sideways =
        settings.direction == Direction::LeftToRight || settings.direction == Direction::RightToLeft;
    return sideways ? packInRows(sizes, 0) : packWithin(sizes, widthLimit);
  }
  if (!packing.grid)
    return packToAspect(sizes, settings.aspect > 0 ? settings.aspect : kPageAspect, widthLimit);
  const int square = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(sizes.size()))));
  Packed grid = packInGrid(sizes, packing.gridSize > 0 ? packing.gridSize : square, packing.columnMajor);
  return grid.size.width <= widthLimit ? grid : packInRows(sizes, widthLimit);
}

// The size to which the author wants a drawing spread.
Size spreadSize(Size size, const Settings& settings) {
  if (size.width <= 0 || size.height <= 0) return size;
  Size wanted = settings.stretchTo;
  if (isEmpty(wanted) && settings.aspect > 0) {
    wanted = {size.height / settings.aspect, size.width * settings.aspect};
  } else if (settings.stretchEvenly) {
    const double factor = std::min(wanted.width / size.width, wanted.height / size.height);
    wanted = {size.width * factor, size.height * factor};
  }
  if (settings.maxWidth > 0) wanted.width = std::min(wanted.width, settings.maxWidth);
  return {std::max(size.width, wanted.width), std::max(size.height, wanted.height)};
}

std::vector<Result> arrangeEach(const Parts& parts, const Settings& settings,
                                const std::function<Result(const Problem&)>& arrangeOne) {
  Problem part;
  part.settings = settings;
  part.settings.packing.enabled = false;
  part.settings.aspect = 0;
  part.settings.stretchTo = {};
  std::vector<Result> drawings;
  drawings.reserve(parts.count());
  for (int i = 0; i < parts.count(); ++i) {
    parts.extract(i, part);
    drawings.push_back(arrangeOne(part));
  }
  return drawings;
}

}  // namespace

Result arrangePacked(const Problem& problem, const std::function<Result(const Problem&)>& arrangeOne) {
  const Parts parts(problem);
  if (parts.count() <= 1) return arrangeOne(problem);
  const Settings& settings = problem.settings;
  const std::vector<Result> drawings = arrangeEach(parts, settings, arrangeOne);

  const Size gap = gapBetweenParts(settings);
  std::vector<Size> sizes;
  sizes.reserve(drawings.size());
  for (const Result& drawing : drawings) {
    sizes.push_back({drawing.size.width + gap.width, drawing.size.height + gap.height});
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
  for (int i = 0; i < parts.count(); ++i) {
    const Result& drawing = drawings[i];
    const Point half{drawing.size.width / 2, drawing.size.height / 2};
    const Point middle = packed.corners[i] + half;
    parts.insert(i, drawing, Point{middle.x * spread.x, middle.y * spread.y} - half, whole);
    whole.tooWide |= drawing.tooWide;
    if (drawing.direction != settings.direction) whole.direction = drawing.direction;
  }
  return whole;
}

}  // namespace sugi::layout
