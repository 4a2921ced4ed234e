#include "layout/place/placement.hpp"

#include "layout/place/heights.hpp"
#include "layout/place/wishes.hpp"

namespace sugi::layout {
namespace {

// Each part is placed alone, and then pushed against those before it.
void placeAcross(const Problem& problem, Grid& grid, const Room& room) {
  place::Wishes wishes(problem, grid, room.roominess);
  std::vector<int> lastInLayer(grid.layers.size(), kNone);
  for (int part = 0; part + 1 < sizeOf(grid.partStarts); ++part) {
    const auto rows = std::span(grid.rows).subspan(grid.partStarts[part],
                                                   grid.partStarts[part + 1] - grid.partStarts[part]);
    const int base = rows.front().first;
    place::Lineup lineup = wishes.ofPart(part);
    lineup.frame = room.frame;
    if (room.amendWishes) room.amendWishes(lineup, base);
    const std::vector<double> xs = place::positions(lineup);
    double shift = -kFar;
    for (const ItemRow& row : rows) {
      if (row.first == row.end) continue;
      if (const int before = lastInLayer[row.layer]; before != kNone) {
        const double least =
            grid.items[before].x + wishes.gapBetween(grid.items[before], grid.items[row.first]);
        shift = std::max(shift, least - xs[row.first - base]);
      }
      lastInLayer[row.layer] = row.end - 1;
    }
    if (shift == -kFar) shift = -xs.front();
    for (int item = 0; item < sizeOf(xs); ++item) grid.items[base + item].x = xs[item] + shift;
  }
}

// By how much to spread the drawing, across and along, to meet the aspect or size asked for.
Point stretchFactors(const Settings& settings, Size size) {
  Point factors{1, 1};
  if (size.width <= 0 || size.height <= 0) return factors;
  if (!isEmpty(settings.stretchTo)) {
    factors = {settings.stretchTo.width / size.width, settings.stretchTo.height / size.height};
    const double smaller = std::min(factors.x, factors.y);
    if (settings.stretchEvenly) factors = {smaller, smaller};
    if (smaller < 1 && smaller > 0) factors = factors * (1 / smaller);
  } else if (settings.aspect > 0) {
    const double lacking = settings.aspect * size.width / size.height;
    factors = {1 / lacking, lacking};
  }
  return {std::max(factors.x, 1.0), std::max(factors.y, 1.0)};
}

void stretch(const Problem& problem, Grid& grid) {
  Box middles = kNoBox;
  Box whole = kNoBox;
  for (const Item& item : grid.items) {
    const Layer& layer = grid.layers[item.layer];
    middles = united(middles, Point{item.x, layer.y});
    whole = united(whole, Box{item.x - item.across[kLeft], layer.y - layer.extent[kUpper],
                              item.x + item.across[kRight], layer.y + layer.extent[kLower]});
  }
  const Point factors = stretchFactors(problem.settings, {width(whole), height(whole)});
  // Only the distances between middles grow.
  const double across = width(middles) > 1 ? 1 + (factors.x - 1) * width(whole) / width(middles) : 1;
  const double along = height(middles) > 1 ? 1 + (factors.y - 1) * height(whole) / height(middles) : 1;
  for (Item& item : grid.items) item.x *= across;
  for (Layer& layer : grid.layers) layer.y *= along;
}

}  // namespace

void placeGrid(const Problem& problem, Grid& grid, const Room& room) {
  placeAcross(problem, grid, room);
  place::Heights heights(problem, grid);
  heights.spaceLayers();
  if (room.widenGaps) room.widenGaps();
  if (problem.settings.aspect > 0 || !isEmpty(problem.settings.stretchTo)) stretch(problem, grid);
  heights.finishClusters();
}

}  // namespace sugi::layout
