#include "layout/route/clearances.hpp"

#include <algorithm>

#include "layout/frame.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kEndStep = 3;           // between edges that pass there together
constexpr double kLeastClearance = 2.5;  // that rounding leaves
constexpr double kDeepestShare = 0.48;   // of the height between two layers
constexpr double kSideSwing = 16;        // more margin where edges turn sharply, for a wide curve
constexpr double kEndSwing = 10;
constexpr double kLeastSwingTurn = 0.4;  // sums of the sines before and after a passage
constexpr double kFullSwingTurn = 1.2;
constexpr double kTitleMargin = 5;
constexpr int kMostAtTitle = 4;    // edges that get a margin of their own there
constexpr int kMostObstacles = 5;  // on one side; the last stands for all behind it

// An edge that comes from far along the layers can start its turn early.
double swingDepth(double swing, double reach) {
  constexpr double kFullSwingReach = 100;
  return swing * kEndSwing * std::clamp(reach / kFullSwingReach, 0.0, 1.0);
}

// A cluster's side is an obstacle only from outside.
bool blocks(const Item& item, int side) {
  if (item.kind == SlotKind::Passage) return false;
  return !item.isWall() || (item.kind == SlotKind::RightWall) == (side == kLeft);
}

float reachOf(const Item& obstacle, int vertical) {
  return obstacle.along[vertical] - (obstacle.kind == SlotKind::Label ? static_cast<float>(kLabelInset) : 0);
}

}  // namespace

double freeHeight(const Grid& grid, int layer, int vertical) {
  const Layer& upper = grid.layers[vertical == kUpper ? layer - 1 : layer];
  const Layer& lower = grid.layers[vertical == kUpper ? layer : layer + 1];
  return std::max(0.0, lower.y - lower.extent[kUpper] - upper.y - upper.extent[kLower]);
}

Buckets itemsByLayer(const Grid& grid) {
  return {sizeOf(grid.layers), sizeOf(grid.items), [&](int item) { return grid.items[item].layer; }};
}

Clearances::Clearances(const Problem& problem, Grid& grid)
    : problem_(problem),
      grid_(grid),
      besides_(grid.items.size()),
      depths_(grid.steps.size()),
      ends_(grid.layers.size()) {
  for (const int vertical : {kUpper, kLower}) {
    for (int item = 0; item < sizeOf(grid.items); ++item) {
      const auto pieces = grid.pieces[vertical].edit(item);
      if (pieces.size() < 2) continue;
      std::stable_sort(pieces.begin(), pieces.end(), [&](int a, int b) {
        return std::pair{grid.farItem(a, vertical), a} < std::pair{grid.farItem(b, vertical), b};
      });
    }
  }
  const Buckets layerItems = itemsByLayer(grid);
  for (int layer = 0; layer < sizeOf(grid.layers); ++layer) {
    for (const int side : {kLeft, kRight}) findObstacles(layerItems[layer], side);
    for (const int vertical : {kUpper, kLower}) {
      if (layer == (vertical == kUpper ? 0 : sizeOf(grid.layers) - 1)) continue;
      ends_[layer][vertical] = std::min(kEndMargin, kDeepestShare * freeHeight(grid, layer, vertical));
      for (const int side : {kLeft, kRight}) nestPieces(layerItems[layer], side, vertical);
    }
  }
}

// The x of the obstacle's face that is seen by looking to `side`.
double Clearances::faceOf(int obstacle, int side) const {
  const Item& item = grid_.items[obstacle];
  return item.x - signOf(side) * item.across[1 - side];
}

double Clearances::swingRound(int passage, double face, int side) const {
  const Point beside{face - signOf(side) * kSideMargin, grid_.centreOf(passage).y};
  double turn = 0;
  for (const int vertical : {kUpper, kLower}) {
    const int piece = grid_.pieces[vertical][passage].front();
    turn += unit(grid_.centreOf(grid_.farItem(piece, vertical)) - beside).x * signOf(side);
  }
  return std::clamp((turn - kLeastSwingTurn) / (kFullSwingTurn - kLeastSwingTurn), 0.0, 1.0);
}

void Clearances::findObstacles(std::span<const int> layerItems, int side) {
  const double outwards = signOf(side);
  Beside seen;  // from the next item
  double face = outwards * kFar;
  int passed = 0;
  for (int done = 0; done < sizeOf(layerItems); ++done) {
    const int index = layerItems[side == kLeft ? done : sizeOf(layerItems) - 1 - done];
    const Item& item = grid_.items[index];
    double margin = 0;
    if (seen.obstacle != kNone && !item.isWall()) {
      const bool swings = passed == 0 && item.kind == SlotKind::Passage;
      if (swings) seen.swing = static_cast<float>(swingRound(index, face, side));
      const double room = std::abs(faceOf(index, 1 - side) - face);
      margin = std::min(room, kSideMargin + seen.swing * kSideSwing + passed * kSideStep);
      if (passed++ == 0) seen.cut = static_cast<float>(std::max(0.0, margin - kLeastClearance));
    }
    Beside& beside = besides_[index][side];
    beside = seen;
    beside.post = face - outwards * margin;
    if (!blocks(item, side)) continue;
    const std::array<float, 2> reach{reachOf(item, kUpper), reachOf(item, kLower)};
    const auto hides = [&](int other) {
      return reach[kUpper] >= reachOf(grid_.items[other], kUpper) &&
             reach[kLower] >= reachOf(grid_.items[other], kLower);
    };
    int behind = seen.obstacle;
    while (behind != kNone && hides(behind)) behind = besides_[behind][side].taller;
    beside.taller = behind;
    seen = {0, index, behind, kNone, reach, 0, 0};
    face = faceOf(index, side);
    passed = 0;
  }
}

// Pieces that head to `side` run above or below the obstacles there. Each stays a step further out than the
// one before it, less what it has gained by its slope when it gets to that one's corner.
void Clearances::nestPieces(std::span<const int> layerItems, int side, int vertical) {
  if (layerItems.empty()) return;
  const int layer = grid_.items[layerItems.front()].layer;
  const double height = freeHeight(grid_, layer, vertical);
  const double deepest = std::max(0.0, kDeepestShare * height - ends_[layer][vertical]);
  const double outwards = signOf(side);
  std::vector<int>& run = scratch_;
  double runDepth = 0;
  const auto finishRun = [&] {
    for (const int piece : run) {
      if (runDepth > deepest) depths_[piece][1 - vertical] *= static_cast<float>(deepest / runDepth);
    }
    run.clear();
    runDepth = 0;
  };
  double cornerBefore = outwards * kFar;
  double depthBefore = 0;
  for (int done = 0; done < sizeOf(layerItems); ++done) {
    const int index = layerItems[side == kLeft ? done : sizeOf(layerItems) - 1 - done];
    const Beside& beside = besides_[index][side];
    const double corner = beside.post;
    const Item& item = grid_.items[index];
    const auto pieces = grid_.pieces[vertical][index];
    for (int at = 0, farBefore = kNone; at < sizeOf(pieces); ++at) {
      const int piece = pieces[side == kLeft ? at : sizeOf(pieces) - 1 - at];
      const int far = grid_.farItem(piece, vertical);
      const double reach = (grid_.items[far].x - corner) * outwards;
      if (reach <= 0) break;
      const bool sameTrunk = far == farBefore && grid_.items[far].trunk != Trunk::None;
      const double gained = (cornerBefore - corner) * outwards * (height - 2 * kEndMargin) / reach;
      const double pushed = sameTrunk ? depthBefore : gained < 0 ? 0 : depthBefore + kEndStep - gained;
      const double swung = item.kind == SlotKind::Passage ? swingDepth(beside.swing, reach) : 0;
      const double depth = std::max(pushed, swung);
      if (pushed <= 0) finishRun();
      run.push_back(piece);
      runDepth = std::max(runDepth, depth);
      depths_[piece][1 - vertical] = static_cast<float>(depth);
      cornerBefore = corner;
      depthBefore = depth;
      farBefore = far;
    }
  }
  finishRun();
}

void Clearances::addGates(const EdgePlan& plan, std::vector<Gate>& gates) const {
  for (int piece = plan.firstStep; piece + 1 < plan.firstStep + plan.stepCount; ++piece) {
    for (const int vertical : {kLower, kUpper}) {
      addObstacleGates(piece, vertical, gates);
      if (!grid_.clusters.empty()) addTitleGates(piece, vertical, gates);
      const Item& item = grid_.items[grid_.farItem(piece, 1 - vertical)];
      if (item.trunk == Trunk::None) continue;
      const Layer& layer = grid_.layers[item.layer];
      gates.push_back(Gate::pin({item.x, layer.y + signOf(vertical) * layer.band[vertical]}));
    }
  }
}

// At the corners that the piece passes as it leaves an item, upwards or downwards.
void Clearances::addObstacleGates(int piece, int vertical, std::vector<Gate>& gates) const {
  const int index = grid_.farItem(piece, 1 - vertical);
  const Item& item = grid_.items[index];
  const std::array<Beside, 2>& besides = besides_[index];
  const double away = signOf(vertical);
  const double base = ends_[item.layer][vertical];
  // The piece's depth counts on the side that it heads to.
  const int heading = grid_.items[grid_.farItem(piece, vertical)].x > item.x ? kRight : kLeft;
  const double depth = depths_[piece][1 - vertical];
  const auto gateAt = [&](int side, double more) {
    const Beside& beside = besides[side];
    const Point at{beside.post, grid_.layers[item.layer].y + away * (beside.reach[vertical] + base + more)};
    const double swung = std::min(more, beside.swing * kEndSwing);
    const double outwards = 2.0 * side - 1;
    return Gate{at, at + Point{outwards * beside.cut, -away * std::max(0.0, base + swung - kLeastClearance)},
                outwards};
  };
  const std::size_t first = gates.size();
  const auto add = [&](int side, double more) { gates.push_back(gateAt(side, more)); };
  if (vertical == kUpper) add(heading, depth);
  add(1 - heading, 0);
  if (vertical == kLower) add(heading, depth);
  if (std::max(besides[kLeft].behind, besides[kRight].behind) == kNone) return;
  for (const std::size_t at : {first, first + 1}) {
    const int side = gates[at].side < 0 ? kLeft : kRight;
    addTallerGates(besides[side], vertical, side, gates[at], gates);
  }
}

// The obstacles behind the nearest get the same margins, and room for a wide curve in front of them.
void Clearances::addTallerGates(const Beside& beside, int vertical, int side, Gate nearest,
                                std::vector<Gate>& gates) const {
  double covered = beside.reach[vertical];
  int obstacle = beside.behind;
  for (int seen = 2; obstacle != kNone && seen <= kMostObstacles; ++seen) {
    const Item& item = grid_.items[obstacle];
    const double reach =
        seen == kMostObstacles ? grid_.layers[item.layer].extent[vertical] : reachOf(item, vertical);
    if (reach > covered) {
      const Point shift{faceOf(obstacle, side) - faceOf(beside.obstacle, side),
                        signOf(vertical) * (reach - beside.reach[vertical])};
      const Point swing{-nearest.side * std::min(std::abs(shift.x), kSideSwing), 0};
      gates.push_back({nearest.at + shift + swing, nearest.corner + shift, nearest.side});
      covered = reach;
    }
    obstacle = besides_[obstacle][side].taller;
  }
}

// An edge that enters a cluster through the end where its title is stays on its own side of the title.
void Clearances::addTitleGates(int piece, int vertical, std::vector<Gate>& gates) const {
  const Item& item = grid_.items[grid_.farItem(piece, 1 - vertical)];
  const Direction direction = problem_.settings.direction;
  for (int cluster = item.cluster; cluster != kNone && grid_.layerOfWalls(cluster, vertical) == item.layer;
       cluster = problem_.clusters[cluster].parent) {
    const Cluster& own = problem_.clusters[cluster];
    if (isEmpty(own.title) || titleSide(own, direction) == (vertical == kUpper ? Side::Bottom : Side::Top))
      continue;
    const Box title = grid_.clusters[cluster].title;
    const bool onLeft = centre(title).x < item.x;
    const double outwards = onLeft ? -1 : 1;
    const double face = onLeft ? title.right : title.left;
    // Edges that pass the title together nest.
    const int index = grid_.farItem(piece, 1 - vertical);
    const auto fan = grid_.pieces[vertical][index];
    int inner = 0;
    while (inner < kMostAtTitle && fan[onLeft ? inner : sizeOf(fan) - 1 - inner] != piece) ++inner;
    const int step = onLeft ? -1 : 1;
    for (int other = index + step; std::abs(other - index) <= kMostAtTitle && !grid_.items[other].isWall() &&
                                   (grid_.items[other].x - face) * outwards < 0;
         other += step) {
      inner = std::min(inner + sizeOf(grid_.pieces[vertical][other]), kMostAtTitle);
    }
    const double margin =
        std::max(kTitleMargin, std::min(kTitleMargin * (1 + inner), std::abs(item.x - face)));
    for (const int end : {kUpper, kLower}) {
      const Point corner{face - outwards, (end == kUpper ? title.top : title.bottom) + signOf(end)};
      if ((corner.y - grid_.layers[item.layer].y) * signOf(vertical) <= 0) continue;
      gates.push_back({corner + Point{-outwards * margin,
                                      signOf(end) * (2 + (end == vertical ? inner * kEndStep / 2 : 0))},
                       corner, outwards});
    }
  }
}

}  // namespace sugi::layout::route
