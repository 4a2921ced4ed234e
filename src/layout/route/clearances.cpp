#include "layout/route/clearances.hpp"

#include "base/sort.hpp"
#include "layout/frame.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kSideMargin = 6;        // of the edge nearest to an obstacle
constexpr double kSideStep = 11;         // between edges in one gap
constexpr double kEndMargin = 5;         // above and below an obstacle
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

}  // namespace

Clearances::Clearances(const Problem& problem, Grid& grid)
    : problem_(problem), grid_(grid), besides_(grid.items.size()), depths_(grid.steps.size()) {
  for (const int vertical : {kUpper, kLower}) {
    for (int item = 0; item < sizeOf(grid.items); ++item) {
      const auto pieces = grid.pieces[vertical].edit(item);
      if (pieces.size() < 2) continue;
      stableSort(pieces.begin(), pieces.end(), [&](int a, int b) {
        return std::pair{grid.farItem(a, vertical), a} < std::pair{grid.farItem(b, vertical), b};
      });
    }
  }
  const Buckets layerItems(sizeOf(grid.layers), sizeOf(grid.items),
                           [&](int item) { return grid.items[item].layer; });
  for (int layer = 0; layer < sizeOf(grid.layers); ++layer) {
    for (const int side : {kLeft, kRight}) {
      findObstacles(layerItems[layer], side);
      if (layer > 0) nestPieces(layerItems[layer], side, kUpper);
      if (layer + 1 < sizeOf(grid.layers)) nestPieces(layerItems[layer], side, kLower);
    }
  }
}

// The x of the obstacle's face that is seen by looking to `side`.
double Clearances::faceOf(int obstacle, int side) const {
  const Item& item = grid_.items[obstacle];
  return item.x - signOf(side) * item.across[1 - side];
}

double Clearances::freeHeight(int layer, int vertical) const {
  const Layer& upper = grid_.layers[vertical == kUpper ? layer - 1 : layer];
  const Layer& lower = grid_.layers[vertical == kUpper ? layer : layer + 1];
  return std::max(0.0, lower.y - lower.extent[kUpper] - upper.y - upper.extent[kLower]);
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
  int nearest = kNone;
  int passed = 0;
  float cut = 0;
  float swing = 0;
  for (int done = 0; done < sizeOf(layerItems); ++done) {
    const int index = layerItems[side == kLeft ? done : sizeOf(layerItems) - 1 - done];
    const Item& item = grid_.items[index];
    Beside& beside = besides_[index][side];
    beside.obstacle = nearest;
    if (nearest != kNone && !item.isWall()) {
      const double room = std::abs(faceOf(index, 1 - side) - faceOf(nearest, side));
      if (passed == 0)
        swing = item.kind == SlotKind::Passage
                    ? static_cast<float>(swingRound(index, faceOf(nearest, side), side))
                    : 0;
      beside.swing = swing;
      beside.margin =
          static_cast<float>(std::min(room, kSideMargin + swing * kSideSwing + passed * kSideStep));
      if (passed++ == 0) cut = std::max(0.0F, beside.margin - static_cast<float>(kLeastClearance));
      beside.cut = cut;
    }
    if (!blocks(item, side)) continue;
    const auto hides = [&](int other) {
      const Item& behind = grid_.items[other];
      return item.along[kUpper] >= behind.along[kUpper] && item.along[kLower] >= behind.along[kLower];
    };
    while (nearest != kNone && hides(nearest)) nearest = besides_[nearest][side].taller;
    beside.taller = nearest;
    nearest = index;
    passed = 0;
  }
}

// Pieces that head to `side` run above or below the obstacles there. Each stays a step further out than the
// one before it, less what it has gained by its slope when it gets to that one's corner.
void Clearances::nestPieces(std::span<const int> layerItems, int side, int vertical) {
  if (layerItems.empty()) return;
  const double height = freeHeight(grid_.items[layerItems.front()].layer, vertical);
  const double deepest = std::max(0.0, kDeepestShare * height - kEndMargin);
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
    if (beside.obstacle == kNone) continue;
    const double corner = faceOf(beside.obstacle, side) - outwards * beside.margin;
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
      for (const int side : {kLeft, kRight}) addObstacleGates(piece, vertical, side, gates);
      if (!grid_.clusters.empty()) addTitleGates(piece, vertical, gates);
      const Item& item = grid_.items[grid_.farItem(piece, 1 - vertical)];
      if (item.trunk == Trunk::None) continue;
      const Layer& layer = grid_.layers[item.layer];
      gates.push_back(Gate::pin({item.x, layer.y + signOf(vertical) * layer.band[vertical]}));
    }
  }
}

// At the corners that the piece passes as it leaves an item, upwards or downwards.
void Clearances::addObstacleGates(int piece, int vertical, int side, std::vector<Gate>& gates) const {
  const int index = grid_.farItem(piece, 1 - vertical);
  const Beside& beside = besides_[index][side];
  if (beside.obstacle == kNone) return;
  const Item& item = grid_.items[index];
  const double outwards = signOf(side);
  const double base = std::min(kEndMargin, kDeepestShare * freeHeight(item.layer, vertical));
  const bool heads = (grid_.items[grid_.farItem(piece, vertical)].x - item.x) * outwards > 0;
  const double clear = base + (heads ? depths_[piece][1 - vertical] : 0);
  const double swung = item.kind == SlotKind::Passage ? std::min(clear - base, beside.swing * kEndSwing) : 0;
  const Point cut{outwards * beside.cut, -signOf(vertical) * std::max(0.0, base + swung - kLeastClearance)};
  const Layer& layer = grid_.layers[item.layer];
  double covered = -1;
  for (int obstacle = beside.obstacle, seen = 1; obstacle != kNone;
       obstacle = besides_[obstacle][side].taller) {
    const bool last = seen++ == kMostObstacles;
    const double reach = last ? layer.extent[vertical] : grid_.items[obstacle].along[vertical];
    if (reach > covered) {
      const Point at{faceOf(obstacle, side) - outwards * beside.margin,
                     layer.y + signOf(vertical) * (reach + clear)};
      gates.push_back({at, at + cut, side == kLeft, side == kRight});
      covered = reach;
    }
    if (last) break;
  }
}

// An edge that enters a cluster through the end where its title is stays on its own side of the title.
void Clearances::addTitleGates(int piece, int vertical, std::vector<Gate>& gates) const {
  const Item& item = grid_.items[grid_.farItem(piece, 1 - vertical)];
  const Flow flow = problem_.settings.flow;
  for (int cluster = item.cluster; cluster != kNone && grid_.layerOfWalls(cluster, vertical) == item.layer;
       cluster = problem_.clusters[cluster].parent) {
    const Cluster& own = problem_.clusters[cluster];
    if (isEmpty(own.title) || titleSide(own, flow) == (vertical == kUpper ? Side::Bottom : Side::Top))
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
                       corner, onLeft, !onLeft});
    }
  }
}

}  // namespace sugi::layout::route
